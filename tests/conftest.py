"""Fixtures for every Python test."""

import os
from contextlib import ExitStack

import pytest

from harness import running_server

# The twin's matrices are small, and BLAS threads would only spin against the server's.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


@pytest.fixture(scope="session")
def server():
    """The base URL of a server with default settings, shared by all tests."""
    with running_server() as running:
        yield running.url


@pytest.fixture
def start_server():
    """start_server(*flags) gives the base URL of a server that lasts for this test."""
    with ExitStack() as stack:
        yield lambda *flags: stack.enter_context(running_server(*flags)).url
