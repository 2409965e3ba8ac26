"""Mixed good and bad requests from several clients. A leak would grow with their number."""

import os
import statistics
import time

from harness import running_server
from traffic import clients, mix, mixed_client, resident_mib, wait_until_idle

REQUESTS = int(os.environ.get("SOAK_REQUESTS", 4000))


def test_mixed_load_is_answered_and_memory_stays_flat():
    mix()
    fifths = [[] for _ in range(5)]
    with running_server("--threads", "2") as server, server.log.open() as log:
        with clients(4, mixed_client(server.url)) as (outcomes, stop):
            logged = 0
            for number, samples in enumerate(fifths, 1):
                while logged < REQUESTS * number / 5 and not stop.is_set():
                    time.sleep(0.02)
                    samples.append(resident_mib(server))
                    logged += log.read().count("\n")
        wait_until_idle(server.url)
    medians = [statistics.median(samples) for samples in fifths]
    print(f"{logged} requests: {dict(outcomes)}")
    print("median resident MiB in each fifth:", *(f"{median:.0f}" for median in medians))
    assert outcomes[200] > 0
    assert medians[-1] < 1.15 * medians[1]
