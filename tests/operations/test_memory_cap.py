"""The limits, at their defaults, in a process that the kernel holds to 512 MiB."""

import gzip
import resource
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import pytest

from harness import connect, running_server
from traffic import (FULL, MIB, SMALL, Request, metric, resident_mib, wait_until_idle, wrapped,
                     z_body)

CAP_MIB = 512
BULK = (200 if FULL else 8) * MIB


@pytest.fixture
def capped(tmp_path):
    binary = wrapped(tmp_path, f"prlimit --data={CAP_MIB * MIB} --stack={8 * MIB}")
    with running_server("--threads", "2", binary=binary) as server:
        assert metric(server.url, "memory_limit_bytes") == CAP_MIB * MIB / 2
        yield server
        wait_until_idle(server.url)
        assert SMALL.ask(server.url).status == 200
        print(f" peak {resident_mib(server, 'VmHWM'):.0f} MiB")


def verdict(url, request):
    reply = request.ask(url)
    return reply.status, reply.json()["code"] if reply.status != 200 else "ok"


def gzip_bomb(start, filler):
    """Members one after another are one gzip stream."""
    member = gzip.compress(filler * (8 * MIB // len(filler)))
    return gzip.compress(start) + member * (256 if FULL else 1)


WASTEFUL = {
    "empty records": lambda: b"[" + b"{}," * (BULK // 3) + b"{}]",
    "nesting": lambda: b'{"z":' + b"[" * BULK,
    "one long id": lambda: b'{"z":[1],"id":["' + b"x" * BULK + b'"]}',
    "one long option": lambda: b'{"z":[1],"locations":[' + b"0," * (BULK // 2) + b"0]}",
    "one long line": lambda: b"a," * (BULK // 2),
    "gzip of zeros": lambda: gzip_bomb(b'{"z":[', b"0,"),
    "gzip of spaces": lambda: gzip_bomb(b'{"z":[', b" "),
}


@pytest.mark.parametrize("name", WASTEFUL)
def test_a_wasteful_body_is_refused(capped, name):
    headers = {"Content-Encoding": "gzip"} if name.startswith("gzip") else {}
    status, code = verdict(capped.url, Request("/v1/lfdr", WASTEFUL[name](), headers=headers))
    print(f"{name}: {status} {code}", end=",")
    assert status in (400, 413, 422)


@pytest.mark.skipif(not FULL, reason="make check-memory-cap runs it")
def test_twenty_million_rows_can_never_fit(capped):
    assert verdict(capped.url, Request("/v1/lfdr", z_body(20_000_000))) == (413, "memory_exceeded")


@pytest.mark.skipif(not FULL, reason="make check-memory-cap runs it")
def test_a_crowd_is_served_or_told_to_retry(capped):
    request = Request("/v1/lfdr?fields=lfdr", z_body(2_000_000))
    with ThreadPoolExecutor(16) as threads:
        verdicts = Counter(threads.map(lambda _: verdict(capped.url, request), range(32)))
    print(dict(verdicts), end=",")
    assert set(verdicts) == {(200, "ok"), (503, "memory_busy")}


def test_idle_connections_do_no_harm(capped):
    count = 5000 if FULL else 500
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    with ExitStack() as stack:
        idle = [stack.enter_context(closing(connect(capped.url))) for _ in range(count)]
        assert all(SMALL.ask_on(connection).status == 200 for connection in idle)
        print(f"{count} idle connections: {resident_mib(capped):.0f} MiB", end=",")
        assert metric(capped.url, "connections") > count
        assert Request("/v1/lfdr", z_body(200_000)).ask(capped.url).status == 200
        assert SMALL.ask_on(idle[0]).status == 200
