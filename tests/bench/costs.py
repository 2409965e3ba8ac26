"""Fiducia on its own: the routes, peak memory, and the floor that a request's bytes set."""

import json
import multiprocessing
import os
import socket
import subprocess
from functools import partial
from pathlib import Path

from cases import CSV_WITH_DF, INPUTS, MAIN, ROUTES, WITH_DF, Case
from harness import BINARY, post, running_server
from report import MEMORY_TARGET, MILLION, Plan, mb, ms, row, table, times, verdict
from timing import Connection, Request

ROUTE_CASES = [*map(Case, ROUTES), Case(form="CSV", output="CSV"), Case(columns="t df:equal"),
               WITH_DF]


def reply_to(request: Request) -> bytes:
    with running_server() as server:
        return post(server.url + request.target, request.body, request.headers).body


def python_json_time(plan: Plan, request: Request) -> float:
    reply = json.loads(reply_to(request))
    return plan.stopwatch.median(lambda: (json.loads(request.body), json.dumps(reply)))


def routes(plan: Plan) -> None:
    table("The routes", "Request", "Rows", "Round trip", "Peak memory",
          "Python's `json.loads` and `json.dumps`", "Ratio", "Target")
    for rows in plan.sizes or [8, 6000, MILLION]:
        for case in filter(plan.wants, ROUTE_CASES):
            request = case.request(rows, plan.seed)
            seconds, peak = plan.stopwatch.time_and_memory(request)
            comparison = ["", "", ""]
            if case.form == "columns":
                python = python_json_time(plan, request)
                comparison[:2] = ms(python), times(python / seconds)
            if (case, rows) == (MAIN, MILLION):
                comparison[2] = verdict("4×, 150 MB", python >= 4 * seconds
                                        and peak <= MEMORY_TARGET)
            row(case, f"{rows:,}", ms(seconds), mb(peak), *comparison)


def baseline(plan: Plan) -> None:
    """The routes again, taking turns with the build that BASELINE names."""
    table("The routes against another build", "Request", "Rows", "That build", "This one", "Ratio")
    with running_server(binary=Path(os.environ["BASELINE"]).resolve()) as other, \
            running_server() as ours:
        for rows in plan.sizes or [8, 6000, MILLION]:
            for case in filter(plan.wants, ROUTE_CASES):
                message = case.request(rows, plan.seed).on_the_wire()
                theirs, mine = plan.stopwatch.medians(
                    [partial(Connection(each.url).round_trip, message) for each in (other, ours)])
                row(case, f"{rows:,}", ms(theirs), ms(mine), times(mine / theirs))


def memory(plan: Plan) -> None:
    table("Peak memory at 1,000,000 rows", "Request", "Body", "Peak memory", "Target")
    cases = [Case(columns=columns, form=form, options="fields=all")
             for columns in (MAIN.columns, CSV_WITH_DF.columns) for form in INPUTS]
    for case in filter(plan.wants, cases):
        request = case.request(MILLION, plan.seed)
        _, peak = plan.stopwatch.time_and_memory(request)
        row(case, mb(len(request.body)), mb(peak), verdict("150 MB", peak <= MEMORY_TARGET))


def answer_without_looking(listener: socket.socket, request_size: int, reply: bytes) -> None:
    message = b"HTTP/1.1 200 OK\r\nContent-Length: %d\r\n\r\n%s" % (len(reply), reply)
    connection, buffer, received = listener.accept()[0], bytearray(1 << 20), 0
    while length := connection.recv_into(buffer):
        received = (received + length) % request_size
        if received == 0:
            connection.sendall(message)


def transfer_time(plan: Plan, request: Request, reply: bytes) -> float:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        multiprocessing.Process(target=answer_without_looking, daemon=True,
                                args=(listener, len(request.on_the_wire()), reply)).start()
        return plan.stopwatch.round_trip(f"http://127.0.0.1:{listener.getsockname()[1]}", request)


def conversion_times(text: bytes) -> list[float]:
    """Seconds to read all the numbers in the text, and to write them."""
    output = subprocess.check_output([BINARY.parent / "tests/bench/floor"], input=text)
    return [float(word) for word in output.split()]


def floor_time(plan: Plan, request: Request) -> float:
    """Converting the numbers on one thread, and moving the bytes."""
    reply = reply_to(request)
    return (conversion_times(request.body)[0] + conversion_times(reply)[1]
            + transfer_time(plan, request, reply))
