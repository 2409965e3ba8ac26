"""Starts the real server on a free port and talks to it, for the tests and the benchmark."""

import http.client
import json
import os
import ssl
import subprocess
import tempfile
import time
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import dataclass
from email.message import Message
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

ROOT = Path(__file__).resolve().parent.parent
BINARY = Path(os.environ.get("FIDUCIA_BINARY", ROOT / "build" / "fiducia"))
PATIENCE_SECONDS = 120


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
        text = process.stdout.readline() if process.stdout else log.read_bytes()
        line, newline, _ = text.partition(b"\n")
        if newline:
            return json.loads(line)["url"]
        time.sleep(0.005)
    raise RuntimeError(f"the server did not start; its exit status is {process.returncode}")


@contextmanager
def running_server(*flags: str, binary: Path = BINARY, stdout: int | None = None
                   ) -> Iterator[Server]:
    """A server outside the checkout, which must still be up at the end, and then stop cleanly.

    Its log goes to a file, or with stdout=subprocess.PIPE to `process.stdout`.
    """
    with tempfile.NamedTemporaryFile(prefix="fiducia-", suffix=".log") as output:
        log = Path(output.name)
        with subprocess.Popen([str(binary), "--port", "0", *flags], stdout=stdout or output,
                              cwd=log.parent) as process:
            try:
                yield Server(_announced_url(process, log), process, log)
                process.terminate()
                if process.wait(PATIENCE_SECONDS) != 0:
                    raise RuntimeError(f"the server ended with status {process.returncode}")
            finally:
                process.kill()


def connect(url: str, trust: ssl.SSLContext | None = None) -> http.client.HTTPConnection:
    """A connection to the URL's host, with TLS if `trust` is given. No proxy comes between."""
    host = urlsplit(url).netloc
    connection = (http.client.HTTPSConnection(host, timeout=PATIENCE_SECONDS, context=trust)
                  if trust else http.client.HTTPConnection(host, timeout=PATIENCE_SECONDS))
    connection.connect()
    return connection


def begin(connection: http.client.HTTPConnection, target: str, body: Any = None,
          headers: Mapping[str, str] = {}) -> None:
    """GET if there is no body. Bytes are posted as they are, and anything else as JSON."""
    data = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
    connection.request("GET" if body is None else "POST", target, data, dict(headers))


def receive(connection: http.client.HTTPConnection) -> Reply:
    """An error status is a reply like any."""
    response = connection.getresponse()
    return Reply(response.status, response.headers, response.read())


def send(connection: http.client.HTTPConnection, target: str, body: Any = None,
         headers: Mapping[str, str] = {}) -> Reply:
    begin(connection, target, body, headers)
    return receive(connection)


def post(url: str, body: Any, headers: Mapping[str, str] = {}) -> Reply:
    with closing(connect(url)) as connection:
        return send(connection, urlsplit(url)._replace(scheme="", netloc="").geturl(), body,
                    headers)


def get(url: str, headers: Mapping[str, str] = {}) -> Reply:
    return post(url, None, headers)
