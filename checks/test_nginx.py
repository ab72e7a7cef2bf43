"""deploy/nginx.conf itself, with only its addresses and paths changed, in front of the real server."""

import json
import socket
import ssl
import subprocess
import time
from contextlib import closing, contextmanager
from http.client import HTTPConnection, HTTPSConnection
from pathlib import Path

import pytest

from postgres import free_port
from servers import call, serve

ROOT = Path(__file__).parent.parent
CONFIGURATION = (ROOT / "deploy/nginx.conf").read_text()
NAME = "games.example.com"
FLAGS = CONFIGURATION.split("#   fourinarow ")[1].splitlines()[0].split()


class Proxy:
    def __init__(self, folder, server):
        self.server, self.http_port, self.https_port = server, free_port(), free_port()
        self.trust = ssl.create_default_context(cafile=folder / "fullchain.pem")

    @contextmanager
    def send(self, method, path, body=None, *, source="127.0.0.2", **headers):
        """A client's request, from an address of its own on loopback."""
        with closing(HTTPSConnection("127.0.0.1", self.https_port, timeout=20, context=self.trust)) as connection:
            connection.source_address = (source, 0)
            connection.request(method, path, body and json.dumps(body), {"Host": NAME} | headers)
            yield connection.getresponse()

    def status(self, *request, **options):
        with self.send(*request, **options) as response:
            return response.status


@contextmanager
def behind_nginx(folder, rate_limit=0):
    certificate = "req -x509 -newkey rsa:2048 -nodes -keyout privkey.pem -out fullchain.pem -subj /CN=proxy"
    command = ["openssl", *certificate.split(), "-addext", "subjectAltName=IP:127.0.0.1"]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    with serve(*FLAGS, rate_limit=rate_limit) as server:
        proxy, text = Proxy(folder, server), CONFIGURATION
        paths = "".join(f"{kind}_temp_path {folder};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
        for old, new in {
            "127.0.0.1:8080": server.address,
            "listen 80": f"listen 127.0.0.1:{proxy.http_port}",
            "listen 443": f"listen 127.0.0.1:{proxy.https_port}",
            "/etc/ssl/fourinarow": str(folder),
            "http {": f"http {{ access_log off; {paths}",
        }.items():
            assert old in text
            text = text.replace(old, new)
        (folder / "nginx.conf").write_text(text)
        settings = f"daemon off; master_process off; pid {folder}/pid;"
        with subprocess.Popen(["nginx", "-e", folder / "log", "-c", folder / "nginx.conf", "-g", settings]) as nginx:
            try:
                while not is_listening(proxy.https_port):
                    assert nginx.poll() is None, (folder / "log").read_text()
                    time.sleep(0.05)
                yield proxy
            finally:
                nginx.terminate()


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@pytest.fixture(scope="module")
def proxy(tmp_path_factory):
    with behind_nginx(tmp_path_factory.mktemp("nginx")) as proxy:
        yield proxy


def new_match(server):
    for player in ("one", "two"):
        call(server.address, f"PUT /v1/players/chat:{player}", name=player)
    return "/v1/matches/" + call(server.address, "POST /v1/matches", red="chat:one", blue="chat:two")[1]["id"]


def test_the_docs_show_this_very_file():
    assert CONFIGURATION in (ROOT / "docs/deployment.md").read_text()


def test_plain_http_is_sent_on_to_https(proxy):
    with closing(HTTPConnection("127.0.0.1", proxy.http_port)) as connection:
        connection.request("GET", "/docs?a=1", headers={"Host": NAME})
        assert connection.getresponse().getheader("Location") == f"https://{NAME}/docs?a=1"


def test_each_client_has_its_own_limit_and_cannot_choose_its_address(tmp_path):
    with behind_nginx(tmp_path, rate_limit=1) as proxy:
        statuses = [proxy.status("GET", "/v1/levels", **{"X-Forwarded-For": f"192.0.2.{n}"}) for n in range(20)]
        assert statuses[0] == 200 and 429 in statuses
        assert proxy.status("GET", "/v1/levels", source="127.0.0.3") == 200


def test_events_arrive_as_they_happen(proxy):
    match = new_match(proxy.server)
    with proxy.send("GET", f"{match}/events") as stream:
        events = (json.loads(line.removeprefix(b"data:")) for line in stream if line.startswith(b"data:"))
        assert next(events)["game"]["moves"] == ""
        call(proxy.server.address, f"PUT {match}/moves/1", play=4, player="chat:one")
        assert next(events)["game"]["moves"] == "4"


def test_a_head_request_for_a_stream_does_not_hold_up_the_next_client(proxy):
    assert proxy.status("HEAD", f"{new_match(proxy.server)}/events") == 200
    assert [proxy.status("GET", "/v1/levels", source="127.0.0.3") for _ in range(3)] == [200] * 3


def test_the_page_stays_compressed_and_cached(proxy):
    with proxy.send("GET", "/page/main.js", **{"Accept-Encoding": "gzip"}) as response:
        assert response.getheader("Content-Encoding") == "gzip"
        assert proxy.status("GET", "/page/main.js", **{"If-None-Match": response.getheader("ETag")}) == 304


def test_mcp_answers_under_the_public_name_only(proxy):
    message = {"jsonrpc": "2.0", "id": 1, "method": "tools/list"}
    headers = {"Accept": "application/json, text/event-stream", "Content-Type": "application/json"}
    assert proxy.status("POST", "/mcp", message, **headers) == 200
    assert proxy.status("POST", "/mcp", message, **headers, Host="other.example.com") == 403
