"""Starts the binary that FOURINAROW_BINARY names, and talks to it."""

import json
import os
import re
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from http.client import HTTPConnection
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

BINARY = Path(os.environ.get("FOURINAROW_BINARY", Path(__file__).parent / "../target/release/fourinarow")).resolve()
KEY = "an-operator-key-for-the-checks"


def call(address: str, line: str, **fields: Any) -> tuple[int, Any]:
    """Sends a method and a path with the operator's key, and returns the status and the JSON."""
    connection = HTTPConnection(address, timeout=30)
    try:
        method, path = line.split()
        connection.request(method, path, json.dumps(fields), {"Authorization": f"Bearer {KEY}"})
        response = connection.getresponse()
        return response.status, json.load(response) if "json" in response.getheader("Content-Type", "") else None
    finally:
        connection.close()


@dataclass
class Server:
    process: subprocess.Popen[str]
    address: str

    @property
    def url(self) -> str:
        return f"http://{self.address}"


@contextmanager
def serve(*flags: str, log: int | None = None, rate_limit: int = 0, binary: Path = BINARY) -> Iterator[Server]:
    """A server in an empty folder, with the operator's key and by default no rate limit."""
    command = [str(binary), "--listen", "0", "--rate-limit", str(rate_limit), "--api-key", KEY, *flags]
    # Python ignores SIGXFSZ, and so must the server if a limit on file size is to act as a full disk does.
    with (
        TemporaryDirectory() as folder,
        subprocess.Popen(
            command, cwd=folder, stdout=subprocess.PIPE, stderr=log, text=True, restore_signals=False
        ) as process,
    ):
        try:
            address = re.search(r"http://([^/]+)", process.stdout.readline() if process.stdout else "")
            if not address:
                raise RuntimeError("the server did not start")
            yield Server(process, address[1])
        finally:
            process.kill()
