"""Mixed good and bad requests from several clients, for seconds or for five minutes."""

import os
import statistics
import time

from harness import running_server
from traffic import FULL, clients, mix, mixed_client, resident_mib, wait_until_idle

SECONDS = int(os.environ.get("SOAK_SECONDS", 3))


def test_mixed_load_is_answered_and_memory_stays_flat():
    mix()
    with running_server() as server:
        with clients(4, mixed_client(server.url)) as outcomes:
            samples = [time.sleep(0.2) or resident_mib(server) for _ in range(5 * SECONDS)]
        wait_until_idle(server.url)
    fifth = len(samples) // 5
    medians = [statistics.median(samples[i * fifth:(i + 1) * fifth]) for i in range(5)]
    print(f"{outcomes.total()} requests in {SECONDS} s: {dict(outcomes)}")
    print("median resident MiB in each fifth:", *(f"{median:.0f}" for median in medians))
    assert outcomes[200] > 0
    if FULL:
        assert medians[-1] < 1.15 * medians[1]
