"""A stopwatch, and an HTTP client that adds next to nothing to what it times."""

import re
import socket
import statistics
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urlsplit

from harness import running_server

PATIENCE_SECONDS = 600
LONG_SECONDS = 10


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


@dataclass
class Stopwatch:
    budget: float  # seconds to spend on each figure

    def median(self, work: Callable[[], object]) -> float:
        """The first run only warms up, unless it is so long that warming up cannot matter."""
        def once() -> float:
            start = time.perf_counter()
            work()
            return time.perf_counter() - start

        if (first := once()) > LONG_SECONDS:
            return first
        times, end = [once() for _ in range(3)], time.perf_counter() + self.budget
        while time.perf_counter() < end - times[-1]:
            times.append(once())
        return statistics.median(times)

    def round_trip(self, url: str, request: Request) -> float:
        connection, message = Connection(url), request.on_the_wire()
        with connection.socket:
            return self.median(lambda: connection.round_trip(message))

    def time_and_memory(self, request: Request) -> tuple[float, float]:
        """Seconds, and the peak resident bytes of a server that does nothing else."""
        with running_server() as server:
            seconds = self.round_trip(server.url, request)
            status = Path(f"/proc/{server.process.pid}/status").read_text()
        return seconds, 1024 * int(re.findall(r"VmHWM:\s*(\d+) kB", status)[0])
