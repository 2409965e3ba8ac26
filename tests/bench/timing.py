"""A stopwatch, and an HTTP client that adds next to nothing to what it times."""

import ctypes
import os
import re
import socket
import statistics
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from urllib.parse import urlsplit

from harness import Server, running_server

PATIENCE_SECONDS = 600
LONG_SECONDS = 3  # work that takes longer is timed once

Clock = Callable[[], float]


class Refused(Exception):
    """The reply's status was not 200; the argument is its error code, or its status line."""


@dataclass
class Request:
    target: str
    body: bytes
    headers: dict[str, str] = field(default_factory=dict)

    def on_the_wire(self) -> bytes:
        headers = {"Host": "localhost", "Content-Length": len(self.body), **self.headers}
        lines = [f"POST {self.target} HTTP/1.1", *(f"{k}: {v}" for k, v in headers.items())]
        return "\r\n".join(lines).encode() + b"\r\n\r\n" + self.body


class Connection:
    """Sends bytes made beforehand and discards the reply, looking only for its status and end."""

    def __init__(self, url: str):
        self.socket = socket.create_connection(("127.0.0.1", urlsplit(url).port or 80),
                                               PATIENCE_SECONDS)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.buffer = memoryview(bytearray(1 << 20))

    def receive(self) -> memoryview:
        if not (length := self.socket.recv_into(self.buffer)):
            raise ConnectionError("the server closed the connection before the reply's end")
        return self.buffer[:length]

    def round_trip(self, message: bytes) -> None:
        self.socket.sendall(message)
        start = b""
        while b"\r\n\r\n" not in start:
            start += self.receive()
        head, _, body = start.partition(b"\r\n\r\n")
        if not head.startswith(b"HTTP/1.1 200"):
            code = re.search(rb'"code": ?"(\w+)"', body or self.receive())
            raise Refused((code[1] if code else head.splitlines()[0]).decode())
        if length := re.search(rb"(?i)\ncontent-length: (\d+)", head):
            remaining = int(length[1]) - len(body)
            while remaining:
                remaining -= len(self.receive())
        else:
            while not body.endswith(b"\r\n0\r\n\r\n"):
                body = body[-7:] + self.receive()[-7:]


def cpu_clock(pid: int) -> Clock:
    """The CPU time of another process, over all its threads."""
    clock = ctypes.c_int()
    if error := ctypes.CDLL(None).clock_getcpuclockid(pid, ctypes.byref(clock)):
        raise OSError(error, os.strerror(error))
    return lambda: time.clock_gettime(clock.value)


@dataclass
class Stopwatch:
    budget: float  # seconds to spend on each figure
    by_cpu: bool = False  # whether side_by_side counts the server's CPU time
    fewest_runs: int = 3  # with three, the median is never the first, cold run

    def medians(self, works: Sequence[Callable[[], object]], clock: Clock = time.perf_counter
                ) -> list[float]:
        """The works take turns, so that a drift in the machine's speed falls on them alike."""
        def once(work: Callable[[], object]) -> float:
            start = clock()
            work()
            return clock() - start

        rounds: list[list[float]] = []
        end = time.perf_counter() + self.budget * len(works)
        while len(rounds) < self.fewest_runs or time.perf_counter() < end:
            rounds.append([once(work) for work in works])
            if sum(rounds[0]) > LONG_SECONDS:
                break
        return [statistics.median(times) for times in zip(*rounds)]

    def median(self, work: Callable[[], object]) -> float:
        return self.medians([work])[0]

    def round_trips(self, url: str, requests: Sequence[Request], clock: Clock = time.perf_counter
                    ) -> list[float]:
        connection = Connection(url)
        with connection.socket:
            return self.medians([partial(connection.round_trip, request.on_the_wire())
                                 for request in requests], clock)

    def round_trip(self, url: str, request: Request) -> float:
        return self.round_trips(url, [request])[0]

    def side_by_side(self, server: Server, *requests: Request) -> list[float]:
        clock = cpu_clock(server.process.pid) if self.by_cpu else time.perf_counter
        return self.round_trips(server.url, requests, clock)

    def time_and_memory(self, request: Request) -> tuple[float, float]:
        """Seconds, and the peak resident bytes of a server that does nothing else."""
        with running_server() as server:
            seconds = self.round_trip(server.url, request)
            status = Path(f"/proc/{server.process.pid}/status").read_text()
        return seconds, 1024 * int(re.findall(r"VmHWM:\s*(\d+) kB", status)[0])
