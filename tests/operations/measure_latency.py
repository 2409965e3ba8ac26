"""Times small requests on an idle server, and beside sixteen others of each size."""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, contextmanager

from harness import running_server
from traffic import Request, eventually, metric, z_body

SECONDS = 6
CROWD = 16
GROUPED = Request("/v1/intervals", b'{"estimate":[28,8,-3,7,-1,1,18,12],"group":[1,1,1,1,2,2,2,2],'
                                   b'"se":[15,10,16,11,9,11,10,18]}')

# Each with its target for p99, in milliseconds.
TIMED = {
    "/readyz": (Request("/readyz"), 25),
    "8 rows in 2 groups": (GROUPED, 25),
    "6,000 rows": (Request("/v1/lfdr", z_body(6000)), 250),
}


def crowds():
    draws = json.dumps({"z": [1] * 1000, "group": list(range(1000)), "draws": 10**6}).encode()
    return {
        "Alone": [],
        "1,000 groups, a million draws": [draws] * CROWD,
        "A million rows each": [z_body(1_000_000)] * CROWD,
        "From 6,000 rows to a million draws": [z_body(6000), z_body(30_000), z_body(200_000),
                                               draws] * (CROWD // 4),
    }


@contextmanager
def repeating(url, body):
    """One client that posts the body again and again. curl leaves this process free to time."""
    with tempfile.NamedTemporaryFile() as file:
        file.write(body)
        file.flush()
        command = ["curl", "--fail", "--fail-early", "--no-progress-meter", "--noproxy", "*",
                   "--data-binary", f"@{file.name}", f"{url}/v1/intervals#[1-9999]"]
        with subprocess.Popen(command, stdout=subprocess.DEVNULL) as client:
            try:
                os.setpriority(os.PRIO_PROCESS, client.pid, os.nice(0) + 5)
                yield
                assert client.poll() is None, "a request of the crowd was not admitted"
            finally:
                client.kill()


def time_requests(url):
    times = {name: [] for name in TIMED}
    end = time.monotonic() + SECONDS
    while time.monotonic() < end:
        for name, (request, _) in TIMED.items():
            start = time.perf_counter()
            assert request.ask(url).status == 200
            times[name].append(1000 * (time.perf_counter() - start))
            time.sleep(0.001)
    return times


def main():
    missed = []
    print(f"| Beside {CROWD} requests of |", " | ".join(TIMED), "|\n|---|---|---|---|")
    for crowd, bodies in crowds().items():
        with running_server() as server, ExitStack() as stack:
            for body in bodies:
                stack.enter_context(repeating(server.url, body))
            eventually(lambda: metric(server.url, "connections") > len(bodies))
            times = time_requests(server.url)
        p99 = {name: statistics.quantiles(each, n=100, method="inclusive")[-1]
               for name, each in times.items()}
        cells = [f"{statistics.median(times[name]):.1f} / {p99[name]:.1f}" for name in TIMED]
        print(f"| {crowd} |", " | ".join(cells), "|", flush=True)
        missed += [f"{name} beside {crowd}" for name in TIMED if p99[name] > TIMED[name][1]]
    if missed:
        sys.exit("Past the target: " + "; ".join(missed))


if __name__ == "__main__":
    main()
