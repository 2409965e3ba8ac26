"""Fails each allocation of a request in turn: the first, then the second, until none is left."""

import ctypes
import http.client
import itertools
import json
import mmap
import subprocess
import time
from collections import Counter
from pathlib import Path

from harness import running_server
from traffic import (FULL, SMALL, Request, eventually, mix, send, table, wait_until_idle, wrapped,
                     z_body)


class Counters(ctypes.Structure):
    _fields_ = [("countdown", ctypes.c_longlong), ("alive", ctypes.c_longlong)]


def preload(folder):
    """The command prefix that loads failing_malloc.c, and the counters that it obeys."""
    library, shared = folder / "failing_malloc.so", folder / "counters"
    source = Path(__file__).with_name("failing_malloc.c")
    subprocess.run(["cc", "-O2", "-shared", "-fPIC", source, "-o", library], check=True)
    shared.write_bytes(bytes(ctypes.sizeof(Counters)))
    with shared.open("r+b") as file:
        counters = Counters.from_buffer(mmap.mmap(file.fileno(), 0))
    return f"env MALLOC_PERTURB_=85 FAILING_MALLOC={shared} LD_PRELOAD={library}", counters


def requests_to_fail(url):
    if not FULL:
        return [SMALL, Request("/v1/lfdr", z_body(60_000)), Request("/nowhere", status=404)]
    fit = json.loads(send(url, Request("/v1/fit", z_body(500)))[1])["fit"]
    options = ["method=histogram", "null_model=empirical", "n_components=3", "family=t",
               "draws=50&seed=1", "pi0_uncertainty=bootstrap&seed=1",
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
        status, body = send(url, request)
    except (ConnectionError, http.client.HTTPException):
        return "closed"
    if status == 503:
        assert json.loads(body)["code"] == "memory_busy"
        return "503"
    assert status == request.status, body[:500]
    assert body == usual or request.path == "/metrics"
    return "answered"


def blocks_at_rest(url, counters):
    """The lowest of several counts, as the last connection takes a moment to be freed."""
    wait_until_idle(url)
    return min(time.sleep(0.01) or counters.alive for _ in range(20))


def test_a_failed_allocation_fails_one_request_and_leaks_nothing(tmp_path):
    prefix, counters = preload(tmp_path)
    outcomes = Counter()
    with running_server(binary=wrapped(tmp_path, prefix)) as server:
        requests = requests_to_fail(server.url)
        usual = [send(server.url, request)[1] for request in requests]
        alive = blocks_at_rest(server.url, counters)
        for request, body in zip(requests, usual):
            for position in itertools.count(1):
                counters.countdown = position
                result = outcome(server.url, request, body)
                unreached, counters.countdown = counters.countdown > 0, 0
                if unreached:
                    assert result == "answered"
                    break
                outcomes[result] += 1
        eventually(lambda: blocks_at_rest(server.url, counters) <= alive)
    print(f"{outcomes.total()} allocations failed in {len(requests)} requests: {dict(outcomes)}")
    assert outcomes["503"] > 0
