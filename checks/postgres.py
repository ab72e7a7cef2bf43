"""A real PostgreSQL server on loopback, with a password and TLS."""

import os
import shutil
import socket
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

PASSWORD = "the-database-password"


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


@dataclass
class Postgres:
    folder: Path
    port: int

    def url(self, settings: str = "sslmode=require") -> str:
        return f"postgres://fourinarow:{PASSWORD}@localhost:{self.port}/postgres?{settings}"

    def run(self, program: str, *arguments: str) -> str:
        """PostgreSQL refuses to run as root, and Debian keeps its programs off the PATH."""
        path = shutil.which(program) or max(Path("/usr/lib/postgresql").glob(f"*/bin/{program}"))
        user = "postgres" if os.getuid() == 0 else None
        environment = os.environ | {"HOME": str(self.folder)}
        return subprocess.check_output([path, *arguments], cwd=self.folder, env=environment, user=user, text=True)

    def control(self, action: str, more: str = "") -> None:
        """A stop, or a restart, is as abrupt as a crash."""
        settings = f"-p {self.port} -h 127.0.0.1 -k '' -c ssl=on -c ssl_cert_file=../cert -c ssl_key_file=../key"
        self.run("pg_ctl", action, "-D", "data", "-l", "log", "-m", "immediate", "-o", f"{settings} {more}")

    def query(self, statement: str) -> list[str]:
        return self.run("psql", self.url(), "-AtX", f"--command={statement}").split()


@contextmanager
def postgres() -> Iterator[Postgres]:
    with TemporaryDirectory() as name:
        server = Postgres(Path(name), free_port())
        if os.getuid() == 0:
            shutil.chown(name, "postgres")
        (server.folder / "password").write_text(PASSWORD)
        certificate = "req -x509 -newkey rsa:2048 -nodes -keyout key -out cert -subj /CN=localhost"
        extensions = "-addext subjectAltName=DNS:localhost -addext basicConstraints=critical,CA:FALSE"
        server.run("openssl", *certificate.split(), *extensions.split())
        server.run("initdb", "-D", "data", "-U", "fourinarow", "--pwfile=password", "-A", "scram-sha-256", "-E", "UTF8")
        server.control("start")
        try:
            yield server
        finally:
            server.control("stop")
