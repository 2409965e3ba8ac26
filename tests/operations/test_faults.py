"""Fails each use of a function in turn: the first, then the second, until none is left."""

import ctypes
import http.client
import itertools
import json
import mmap
import subprocess
import time
from collections import Counter
from pathlib import Path

import pytest

from harness import PATIENCE_SECONDS, running_server
from traffic import (FORM, FULL, SMALL, Request, eventually, mix, table, wait_until_idle, wrapped,
                     z_body)


class Faults(ctypes.Structure):
    _fields_ = [("countdown", ctypes.c_longlong), ("alive", ctypes.c_longlong),
                ("function", ctypes.c_char * 16)]


@pytest.fixture
def faulty(tmp_path):
    """A stand-in for the binary that loads faults.c, and the settings that it obeys."""
    library, shared = tmp_path / "faults.so", tmp_path / "faults"
    source = Path(__file__).with_name("faults.c")
    subprocess.run(["cc", "-O2", "-D_GNU_SOURCE", "-shared", "-fPIC", source, "-o", library],
                   check=True)
    shared.write_bytes(bytes(ctypes.sizeof(Faults)))
    with shared.open("r+b") as file:
        faults = Faults.from_buffer(mmap.mmap(file.fileno(), 0))
    prefix = f"env MALLOC_PERTURB_=85 FAULTS={shared} LD_PRELOAD={library}"
    return wrapped(tmp_path, prefix), faults


def requests_to_fail(url, function):
    paths = [SMALL, FORM, Request("/v1/lfdr", z_body(60_000)), Request("/nowhere", status=404),
             Request("/nowhere", b"answered early", 404)]
    if not FULL or function != "malloc":
        return paths
    fit = Request("/v1/fit", z_body(500)).ask(url).json()["fit"]
    options = ["method=propagated", "method=histogram", "null_model=empirical", "n_components=3",
               "family=t", "draws=50&seed=1", "pi0_uncertainty=bootstrap&seed=1",
               "shape=highest-density&fields=all&threshold=1"]
    vectors = {"estimate": [[1, 2], [0, 3]], "covariance": [[[1, 0], [0, 1]]] * 2}
    return [
        *mix(),
        *(Request(f"/v1/intervals?{option}", table(1000)) for option in options),
        Request("/v1/intervals", json.dumps(vectors).encode()),
        Request("/v1/lfdr", json.dumps({"z": [1, 4], "fit": fit}).encode()),
        Request("/v1/lfdr?fields=lfdr", z_body(400_000)),
    ]


def outcome(url, request, usual):
    try:
        reply = request.ask(url)
    except (ConnectionError, http.client.HTTPException):
        return "closed"
    if reply.status == 503:
        assert reply.json()["code"] == "memory_busy"
        return "503"
    assert reply.status == request.status, reply.body[:500]
    assert reply.body == usual or request.path == "/metrics"
    return "answered"


def held_at_rest(server, faults):
    """Blocks and files: the fewest of several counts, as a connection takes a moment to go."""
    wait_until_idle(server.url)
    files = Path(f"/proc/{server.process.pid}/fd")
    return min(time.sleep(0.01) or faults.alive + len(list(files.iterdir())) for _ in range(20))


@pytest.mark.parametrize("function", ["malloc", "accept", "recv", "send", "epoll_ctl"])
def test_a_failure_costs_at_most_one_request_and_leaks_nothing(faulty, function):
    binary, faults = faulty
    faults.function = function.encode()
    outcomes = Counter()
    with running_server(binary=binary) as server:
        requests = requests_to_fail(server.url, function)
        usual = [request.ask(server.url).body for request in requests]
        held = held_at_rest(server, faults)
        for request, body in zip(requests, usual):
            for position in itertools.count(1):
                faults.countdown = position
                result = outcome(server.url, request, body)
                unreached, faults.countdown = faults.countdown > 0, 0
                if unreached:
                    assert result == "answered"
                    break
                outcomes[result] += 1
        eventually(lambda: held_at_rest(server, faults) <= held)
    print(f"{function}: {outcomes.total()} failures in {len(requests)} requests: {dict(outcomes)}")
    assert outcomes[{"malloc": "503", "accept": "answered"}.get(function, "closed")] > 0


def test_a_thread_that_cannot_start_is_reported(faulty, capfd):
    binary, faults = faulty
    faults.function = b"pthread_create"
    for position in itertools.count(1):
        faults.countdown = position
        try:
            with running_server("--threads", "2", binary=binary):
                break
        except RuntimeError as error:
            assert str(error).endswith("status is 1")
            assert "cannot start" in capfd.readouterr().err
    assert faults.countdown > 0 and position > 2


@pytest.mark.parametrize("function", ["malloc", "pthread_create"])
def test_the_command_succeeds_whole_or_says_that_it_failed(faulty, function):
    binary, faults = faulty
    faults.function = function.encode()

    def run():
        return subprocess.run([binary, "lfdr", "-", "--threads", "3"], input=b"z\n1\nNA\n3\n",
                              capture_output=True, timeout=PATIENCE_SECONDS)

    usual = run()
    assert usual.returncode == 0 and b"rows_skipped" in usual.stderr
    for position in itertools.count(1):
        faults.countdown = position
        result = run()
        if faults.countdown > 0:
            break
        if result.returncode == 0:
            assert result.stdout == usual.stdout and b"warning" in result.stderr
        else:
            assert result.returncode == 1 and b"memory" in result.stderr and not result.stdout
    assert position > 2
