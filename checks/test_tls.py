"""Each case is tried with libpq too, which is the standard to meet."""

import os
import subprocess

import pytest

from postgres import PASSWORD, postgres
from servers import BINARY


def openssl(database, command):
    database.run("openssl", *command.split())


def issue(database, name, subject, root):
    """As in PostgreSQL's manual. With no extensions, the certificate is of version 1."""
    openssl(database, f"req -new -nodes -keyout {name}.key -out {name}.csr -subj /CN={subject}")
    openssl(database, f"x509 -req -in {name}.csr -CA {root}.crt -CAkey {root}.key -CAcreateserial -out {name}.crt")


@pytest.fixture(scope="module")
def database():
    with postgres() as server:
        for name, subject in [("root", "root"), ("impostor", "root"), ("own", "localhost")]:
            openssl(server, f"req -x509 -newkey rsa:2048 -nodes -keyout {name}.key -out {name}.crt -subj /CN={subject}")
        issue(server, "issued", "localhost", "root")
        issue(server, "elsewhere", "db.example.com", "root")
        issue(server, "client", "fourinarow", "root")
        yield server


def connects(database, url, environment):
    """Whether we do, after checking that libpq agrees."""
    environment = os.environ | environment | {"HOME": str(database.folder)}
    options = {"cwd": database.folder, "env": environment, "text": True, "user": database.folder.owner()}
    libpq = subprocess.run(["psql", url, "-wc", ""], capture_output=True, check=False, **options)
    command = [BINARY, "--listen", "0", "--database", url]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, **options | {"user": None}) as ours:
        has_started = bool(ours.stdout.readline())
        ours.kill()
        assert has_started == (libpq.returncode == 0), (url, libpq.stderr, ours.stderr.read())
    return has_started


@pytest.mark.parametrize("protocol", ["TLSv1.2", "TLSv1.3"])
@pytest.mark.parametrize(
    ("certificate", "accepted", "refused"),
    [
        ("issued", ["", "sslmode=allow", "sslmode=require", "verify-full root"], ["verify-ca impostor"]),
        ("elsewhere", ["verify-ca root", "require root"], ["verify-full root", "require impostor"]),
        ("own", ["verify-full own"], ["verify-ca root"]),
    ],
)
def test_certificates_are_judged_as_libpq_judges_them(database, protocol, certificate, accepted, refused):
    files = f"-c ssl_cert_file=../{certificate}.crt -c ssl_key_file=../{certificate}.key"
    database.control("restart", f"{files} -c ssl_max_protocol_version={protocol}")
    for case in accepted + refused:
        settings = "sslmode={}&sslrootcert={}.crt".format(*case.split()) if " " in case else case
        assert connects(database, database.url(settings), {}) == (case in accepted), case


def test_the_environment_gives_the_password_and_the_mode(database):
    database.control("restart", "-c ssl_cert_file=../elsewhere.crt -c ssl_key_file=../elsewhere.key")
    url = f"postgres://fourinarow@localhost:{database.port}/postgres"
    given = {"PGPASSWORD": PASSWORD, "PGSSLROOTCERT": "root.crt"}
    assert not connects(database, url, {})
    assert connects(database, url, given | {"PGSSLMODE": "verify-ca"})
    assert not connects(database, url, given | {"PGSSLMODE": "verify-full"})


def test_a_client_certificate_is_shown_to_a_server_that_asks(database):
    (database.folder / "certificates.conf").write_text("hostssl all all 127.0.0.1/32 cert\n")
    database.control("restart", f"-c ssl_ca_file=../root.crt -c hba_file={database.folder}/certificates.conf")
    assert not connects(database, database.url("sslmode=require"), {})
    assert connects(database, database.url("sslmode=require&sslcert=client.crt&sslkey=client.key"), {})
