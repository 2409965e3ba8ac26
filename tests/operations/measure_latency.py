"""Times small requests and probes on an idle server, and beside requests of ten million rows."""

import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import closing

from harness import running_server
from traffic import SMALL, Request, connect, exchange, z_body

TARGET_MS = 25
CHEAP = {"8 rows": SMALL, "/readyz": Request("/readyz")}
TIMED = CHEAP | {"6,000 rows": Request("/v1/lfdr", z_body(6000))}


def time_requests(url, keep_going):
    times = {name: [] for name in TIMED}
    while keep_going():
        for name, request in TIMED.items():
            start = time.perf_counter()
            with closing(connect(url)) as connection:
                assert exchange(connection, request)[0] == 200
            times[name].append(1000 * (time.perf_counter() - start))
            time.sleep(0.001)
    return times


def report(title, times):
    """Prints a table, and returns the worst p99 among the cheap requests."""
    print(title)
    p99 = {name: statistics.quantiles(each, n=100)[-1] for name, each in times.items()}
    for name, each in times.items():
        print(f"  {name:11} {len(each):5} requests, median {statistics.median(each):.2f} ms, "
              f"p99 {p99[name]:.2f} ms")
    return max(p99[name] for name in CHEAP)


def main():
    with running_server() as server, tempfile.NamedTemporaryFile() as huge:
        huge.write(z_body(10_000_000))
        huge.flush()
        end = time.monotonic() + 3
        report("Alone", time_requests(server.url, lambda: time.monotonic() < end))
        command = ["curl", "--fail", "--no-progress-meter", "--noproxy", "*", "--data-binary",
                   f"@{huge.name}", *[f"{server.url}/v1/intervals"] * 5]
        with subprocess.Popen(command, stdout=subprocess.DEVNULL) as load:
            times = time_requests(server.url, lambda: load.poll() is None)
        assert load.returncode == 0
    if report("Beside ten million rows", times) > TARGET_MS:
        sys.exit(f"Cheap requests missed the target of {TARGET_MS} ms.")


if __name__ == "__main__":
    main()
