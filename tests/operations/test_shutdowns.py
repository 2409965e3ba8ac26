"""SIGTERM at a random moment, while clients send as fast as they can."""

import json
import random
import time
from collections import Counter
from contextlib import closing

from harness import connect, running_server
from traffic import FULL, SMALL, Request, clients, z_body

REQUESTS = [SMALL, Request("/v1/fit", z_body(6000)), Request("/v1/lfdr", z_body(60_000))]


def until_told_to_close(connections):
    """Every request on an accepted connection must get its whole reply."""
    def run(index, _):
        answered = 0
        with closing(connections[index]) as connection:
            while connection.sock:
                reply = REQUESTS[index].ask_on(connection)
                assert reply.status == 200 and reply.body.rstrip().endswith(b"}")
                answered += 1
        return Counter(answered=answered)
    return run


def shut_down_once(delay):
    with running_server() as server:
        connections = [connect(server.url) for _ in REQUESTS]
        with clients(len(REQUESTS), until_told_to_close(connections)) as (total, _):
            time.sleep(delay)
            server.process.terminate()
        assert server.process.wait() == 0
        lines = [json.loads(line) for line in server.log.read_text().splitlines()]
    assert sum(line["event"] == "request" for line in lines) == total["answered"]
    return total["answered"]


def test_no_accepted_request_is_lost():
    draw, count = random.Random(1), 500 if FULL else 15
    answered = sum(shut_down_once(draw.uniform(0, 0.04)) for _ in range(count))
    print(f"{count} shutdowns, all with status 0; {answered} requests, all answered and logged")
