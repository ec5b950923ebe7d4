"""A dashboard of our own, on loopback."""

import os
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO


@contextmanager
def dashboard(*arguments: object, log: IO[bytes] | None = None) -> Iterator[tuple[str, int]]:
    """Starts `fof app`, and gives its address and its process id."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = [
        sys.executable,
        "-m",
        "fof_core",
        "app",
        *arguments,
        "--host=127.0.0.1",
        f"--port={port}",
    ]
    environment = os.environ | {"STREAMLIT_SERVER_HEADLESS": "true"}
    server = subprocess.Popen(
        list(map(str, command)), env=environment, stdout=subprocess.DEVNULL, stderr=log
    )
    try:
        while not _answers(port):
            if server.poll() is not None:
                raise RuntimeError("The dashboard did not start.")
            time.sleep(0.1)
        yield f"http://127.0.0.1:{port}", server.pid
    finally:
        server.terminate()
        server.wait()


def _answers(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
