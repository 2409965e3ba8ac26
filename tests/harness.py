"""Starts the real server on a free port and talks to it, for the tests and the benchmark."""

import json
import os
import subprocess
import tempfile
import time
import urllib.error
import urllib.request
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from email.message import Message
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
BINARY = Path(os.environ.get("FIDUCIA_BINARY", ROOT / "build" / "fiducia"))
PATIENCE_SECONDS = 120

_opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))


@dataclass
class Server:
    url: str
    process: subprocess.Popen[bytes]
    log: Path


@dataclass
class Reply:
    status: int
    headers: Message
    body: bytes

    def json(self) -> Any:
        return json.loads(self.body)


def _announced_url(process: subprocess.Popen[bytes], log: Path) -> str:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while process.poll() is None and time.monotonic() < deadline:
        line, newline, _ = log.read_text().partition("\n")
        if newline:
            return json.loads(line)["url"]
        time.sleep(0.005)
    raise RuntimeError(f"the server did not start; its exit status is {process.returncode}")


@contextmanager
def running_server(*flags: str, binary: Path = BINARY) -> Iterator[Server]:
    """A server outside the checkout, which must still be up at the end, and then stop cleanly."""
    with tempfile.NamedTemporaryFile(prefix="fiducia-", suffix=".log") as output:
        log = Path(output.name)
        process = subprocess.Popen([str(binary), "--port", "0", *flags], stdout=output,
                                   cwd=log.parent)
        try:
            yield Server(_announced_url(process, log), process, log)
            process.terminate()
            if process.wait(PATIENCE_SECONDS) != 0:
                raise RuntimeError(f"the server ended with status {process.returncode}")
        finally:
            process.kill()
            process.wait()


def post(url: str, body: Any, headers: Mapping[str, str] = {}) -> Reply:
    """Sends bytes as they are and anything else as JSON. An error status is a reply like any."""
    data = body if isinstance(body, bytes) else json.dumps(body).encode()
    try:
        response = _opener.open(urllib.request.Request(url, data, dict(headers)),
                                timeout=PATIENCE_SECONDS)
    except urllib.error.HTTPError as error:
        response = error
    with response:
        return Reply(response.status, response.headers, response.read())
