"""Requests of every kind, clients that keep sending them, and gauges to watch the server by."""

import gzip
import json
import os
import random
import re
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from threading import Event

from harness import BINARY, PATIENCE_SECONDS, begin, connect, get, post, send

# The make targets set this. Without it, each test runs a quick slice.
FULL = bool(os.environ.get("FULL"))
MIB = 1 << 20


@dataclass(frozen=True)
class Request:
    path: str
    body: bytes | None = None
    status: int = 200
    headers: dict = field(default_factory=dict)

    def ask(self, url):
        return post(url + self.path, self.body, self.headers)

    def ask_on(self, connection):
        return send(connection, self.path, self.body, self.headers)


def numbers(rows, seed=1):
    """z values of which a tenth are real effects, as text."""
    draw = random.Random(seed)
    return [repr(draw.gauss(3 * (row % 10 == 0), 1)) for row in range(rows)]


def z_body(rows):
    """Long bodies repeat their first 200,000 values, which is far quicker to make."""
    block = min(rows, 200_000)
    return b'{"z":[' + b",".join([",".join(numbers(block)).encode()] * (rows // block)) + b"]}"


def table(rows):
    lines = (f"r{row},{z},1,{5 + row % 9},g{row % 7}\n" for row, z in enumerate(numbers(rows)))
    return ("id,estimate,se,df,metric\n" + "".join(lines)).encode()


SMALL = Request("/v1/intervals",
                b'{"estimate":[28,8,-3,7,-1,1,18,12],"se":[15,10,16,11,9,11,10,18]}')
FORM = Request("/v1/lfdr",
               b'--edge\r\nContent-Disposition: form-data; name="table"; filename="t.csv"\r\n'
               b'Content-Type: text/csv\r\n\r\nz\n1\n3\n\r\n'
               b'--edge\r\nContent-Disposition: form-data; name="fields"\r\n\r\nz\r\n--edge--\r\n',
               headers={"Content-Type": "multipart/form-data; boundary=edge"})


@cache
def mix():
    """Inline, pooled and streamed requests, good and bad."""
    records = json.dumps([{"id": f"r{i}", "z": float(z)} for i, z in enumerate(numbers(2000))])
    large = z_body(120_000)
    return [
        SMALL,
        FORM,
        Request("/readyz"),
        Request("/metrics"),
        Request("/"),
        Request("/v1/fit", z_body(6000)),
        Request("/v1/lfdr", records.encode()),
        Request("/v1/lfdr", large),
        Request("/v1/intervals?group_column=metric", table(3000), headers={"Accept": "text/csv"}),
        Request("/v1/intervals?layout=columns", gzip.compress(table(20_000), 1),
                headers={"Content-Encoding": "gzip"}),
        Request("/nowhere", status=404),
        Request("/v1/lfdr", b'{"p":[0.5,2]}', 422),
        Request("/v1/lfdr", large[:-1], 400),
        Request("/v1/lfdr", large.replace(b",", b"?", 1), 400),
    ]


def walk_away(url, request, after_reply_begins):
    with closing(connect(url)) as connection:
        begin(connection, request.path, request.body, request.headers)
        if after_reply_begins:
            connection.getresponse().close()


def mixed_client(url):
    """A client for `clients` that checks every status, and now and then hangs up."""
    def run(seed, stop):
        draw, outcomes = random.Random(seed), Counter()
        with closing(connect(url)) as connection:
            while not stop.is_set():
                request = draw.choice(mix())
                if draw.random() < 0.1:
                    walk_away(url, request, draw.random() < 0.5)
                    outcomes["hung up"] += 1
                    continue
                reply = request.ask_on(connection)
                assert reply.status == request.status, reply.body[:500]
                outcomes[reply.status] += 1
        return outcomes
    return run


@contextmanager
def clients(count, run):
    """Runs run(index, stop) on threads, until the block or any of them ends.

    It yields a counter, which ends up holding the sum of theirs, and `stop`.
    """
    stop, total = Event(), Counter()
    with ThreadPoolExecutor(count) as threads:
        futures = [threads.submit(run, index, stop) for index in range(count)]
        for future in futures:
            future.add_done_callback(lambda _: stop.set())
        try:
            yield total, stop
        finally:
            stop.set()
        for future in futures:
            total.update(future.result())


def metric(url, series):
    text = get(f"{url}/metrics").body.decode()
    return float(re.search(rf"^fiducia_{re.escape(series)} (\S+)$", text, re.MULTILINE)[1])


def eventually(condition):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not condition():
        assert time.monotonic() < deadline, "it never came true"
        time.sleep(0.002)


def wait_until_idle(url):
    eventually(lambda: metric(url, "requests_in_flight") == 0)
    assert metric(url, "memory_used_bytes") == 0


def resident_mib(server, which="VmRSS"):
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    return int(re.search(rf"{which}:\s+(\d+)", status)[1]) / 1024


def wrapped(folder, prefix):
    """A stand-in for the binary that runs it behind a command such as env or prlimit."""
    script = folder / "fiducia"
    script.write_text(f'#!/bin/sh\nexec {prefix} "{BINARY}" "$@"\n')
    script.chmod(0o755)
    return script
