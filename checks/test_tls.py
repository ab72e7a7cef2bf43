"""Connecting to a real PostgreSQL. Wherever we connect, psql is tried too, to show that the case is a fair one."""

import os
import subprocess

import pytest

from postgres import PASSWORD, postgres
from servers import BINARY

KEYS = {
    "p521": "ec -pkeyopt ec_paramgen_curve:P-521",
    "pss": "rsa-pss -pkeyopt rsa_keygen_bits:2048",
}


def openssl(database, command):
    database.run("openssl", *command.split())


def issue(database, name, host, issuer, *, key="rsa:2048", days=30, extensions="subjectAltName=DNS:{host}"):
    """Without extensions, as in PostgreSQL's manual, the certificate is of version 1."""
    openssl(database, f"req -new -newkey {key} -nodes -keyout {name}.key -out {name}.csr -subj /CN={host}")
    (database.folder / "extensions").write_text(extensions.format(host=host))
    signer = f"-CA {issuer}.crt -CAkey {issuer}.key -CAcreateserial" if issuer else f"-key {name}.key"
    more = "-extfile extensions" if extensions else ""
    openssl(database, f"x509 -req -in {name}.csr -out {name}.crt -days {days} {signer} {more}")


@pytest.fixture(scope="module")
def database():
    with postgres() as server:
        authority = "basicConstraints=critical,CA:TRUE"
        issue(server, "root", "root", None, extensions=authority)
        issue(server, "impostor", "root", None, extensions=authority)
        issue(server, "expired", "expired", None, extensions=authority, days=-1)
        issue(server, "own", "localhost", None, extensions=f"{authority}\nsubjectAltName=DNS:localhost")
        issue(server, "issued", "localhost", "root")
        issue(server, "elsewhere", "db.example.com", "root")
        issue(server, "lapsed", "localhost", "root", days=-1)
        issue(server, "orphan", "localhost", "expired")
        issue(server, "version1", "localhost", "root", extensions="")
        issue(server, "orphan1", "localhost", "expired", extensions="")
        issue(server, "client", "fourinarow", "root", extensions="")
        for name, key in KEYS.items():
            issue(server, name, "localhost", "root", key=key)
        yield server


def present(database, certificate, more=""):
    database.control("restart", f"-c ssl_cert_file=../{certificate}.crt -c ssl_key_file=../{certificate}.key {more}")


def admit(database, rule, more=""):
    (database.folder / "rules.conf").write_text(f"{rule}\n")
    database.control("restart", f"-c hba_file={database.folder}/rules.conf {more}")


def refusal(database, url, **variables):
    """Why the server does not start, or an empty string if it does."""
    options = {"cwd": database.folder, "env": os.environ | variables | {"HOME": str(database.folder)}, "text": True}
    command = [BINARY, "--listen", "0", "--database", url]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, **options) as server:
        if not server.stdout.readline():
            return server.stderr.read() or "no reason"
        server.kill()
    subprocess.run(["psql", url, "-wc", ""], check=True, user=database.folder.owner(), **options)
    return ""


@pytest.mark.parametrize("protocol", ["TLSv1.2", "TLSv1.3"])
@pytest.mark.parametrize("certificate", ["version1", "own", "lapsed", *KEYS])
def test_any_certificate_will_do_where_none_is_verified(database, protocol, certificate):
    if (protocol, certificate) == ("TLSv1.2", "pss"):
        pytest.skip("rustls has no TLS 1.2 cipher suite for an RSA-PSS key")
    files = f"-c ssl_cert_file=../{certificate}.crt -c ssl_key_file=../{certificate}.key"
    admit(database, "hostssl all all 127.0.0.1/32 scram-sha-256", f"{files} -c ssl_max_protocol_version={protocol}")
    for settings in ["", "sslmode=allow", "sslmode=require"]:
        assert refusal(database, database.url(settings)) == "", settings


@pytest.mark.parametrize("protocol", ["TLSv1.2", "TLSv1.3"])
@pytest.mark.parametrize(
    ("certificate", "cases"),
    [
        ("issued", {"verify-full root": "", "verify-ca impostor": "TLS failed", "prefer impostor": "TLS failed"}),
        ("elsewhere", {"verify-ca root": "", "require root": "", "verify-full root": "not valid for name"}),
        ("lapsed", {"verify-ca root": "expired"}),
        ("orphan", {"verify-full expired": "expired or invalid"}),
        ("orphan1", {"verify-full expired": "expired or invalid"}),
        ("version1", {"verify-full root": "version 3", "require root": "version 3"}),
        ("own", {"verify-full own": "not be an authority itself"}),
        ("p521", {"verify-full root": "P-256, P-384"}),
    ],
)
def test_a_certificate_is_verified_or_refused_with_the_reason(database, protocol, certificate, cases):
    present(database, certificate, f"-c ssl_max_protocol_version={protocol}")
    for case, reason in cases.items():
        said = refusal(database, database.url("sslmode={}&sslrootcert={}.crt".format(*case.split())))
        assert reason.lower() in said.lower() if reason else said == "", case


def test_channel_binding_is_not_trusted_without_the_servers_signature(database):
    url = database.url("sslmode=require&channel_binding=require")
    present(database, "issued")
    assert refusal(database, url) == ""
    present(database, "p521")
    assert "TLS failed" in refusal(database, url)


def test_prefer_goes_without_tls_where_the_server_refuses_it(database):
    admit(database, "hostnossl all all 127.0.0.1/32 scram-sha-256")
    assert refusal(database, database.url("")) == ""
    assert "pg_hba.conf" in refusal(database, database.url("sslmode=require"))
    assert "password authentication failed" in refusal(database, database.url("").replace(PASSWORD, "wrong"))


@pytest.mark.parametrize("mode", ["prefer", "require"])
def test_a_server_is_reached_by_its_address_or_its_socket(database, mode):
    database.control("restart", f"-k {database.folder}")
    user, socket = f"postgres://fourinarow:{PASSWORD}@", str(database.folder).replace("/", "%2F")
    for url in [
        f"{user}/postgres?hostaddr=127.0.0.1&port={database.port}&",
        f"{user}db.invalid:{database.port}/postgres?hostaddr=127.0.0.1&",
        f"{user}/postgres?host={database.folder}&port={database.port}&",
        f"{user}{socket}:{database.port}/postgres?",
    ]:
        assert refusal(database, f"{url}sslmode={mode}") == "", url


def test_the_environment_gives_the_password_and_the_mode(database):
    present(database, "elsewhere")
    url = f"postgres://fourinarow@localhost:{database.port}/postgres"
    given = {"PGPASSWORD": PASSWORD, "PGSSLROOTCERT": "root.crt"}
    assert "password missing" in refusal(database, url)
    assert refusal(database, url, **given, PGSSLMODE="verify-ca") == ""
    assert "not valid for name" in refusal(database, url, **given, PGSSLMODE="verify-full")
    assert "PGSSLCRLDIR" in refusal(database, url, **given, PGSSLCRLDIR="revoked")


def test_a_client_certificate_is_shown_to_a_server_that_asks(database):
    admit(database, "hostssl all all 127.0.0.1/32 cert", "-c ssl_ca_file=../root.crt")
    assert "client certificate" in refusal(database, database.url("sslmode=require"))
    assert refusal(database, database.url("sslmode=require&sslcert=client.crt&sslkey=client.key")) == ""
