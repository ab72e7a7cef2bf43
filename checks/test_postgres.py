import itertools
import json
import os
import re
import select
import socket
import socketserver
import sqlite3
import subprocess
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from urllib.request import Request, urlopen

import pytest

from postgres import PASSWORD, free_port, postgres
from servers import BINARY, call, serve

ROOT = Path(__file__).parent.parent

# The Rust tests that run on either database.
SUITE = [
    "accounts::",
    "database::tests::",
    "erasure::",
    "events::",
    "matches::",
    "online::",
    "progress::",
    "rankings::",
    "records::",
]


@pytest.fixture
def database():
    with postgres() as server:
        yield server


def eventually(holds):
    deadline = time.monotonic() + 60
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def answer(address, line, **fields):
    """Retries as the docs tell a client to."""
    for _ in range(600):
        try:
            status, reply = call(address, line, **fields)
        except OSError:
            status = 502
        if status < 500:
            assert status < 300, reply
            return reply
        assert status in (502, 503, 504)
        time.sleep(0.05)
    raise AssertionError(f"{line} was never answered")


@contextmanager
def nginx(folder, replicas):
    address, upstreams = f"127.0.0.1:{free_port()}", "".join(f"server {it.address} max_fails=0;" for it in replicas)
    paths = "".join(f"{kind}_temp_path {folder};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    (folder / "nginx.conf").write_text(f"""
        daemon off; master_process off; pid {folder}/pid; events {{}}
        http {{ access_log off; {paths} upstream replicas {{ {upstreams} }}
                server {{ listen {address}; location / {{ proxy_pass http://replicas; }} }} }}""")
    with subprocess.Popen(["nginx", "-e", folder / "log", "-c", folder / "nginx.conf"]) as process:
        try:
            yield address
        finally:
            process.terminate()


@contextmanager
def pgbouncer(database):
    """In transaction mode, with far fewer connections to the database than it has clients."""
    port = free_port()
    (database.folder / "users").write_text(f'"fourinarow" "{PASSWORD}"')
    (database.folder / "pgbouncer.ini").write_text(
        f"[databases]\n* = host=127.0.0.1 port={database.port}\n[pgbouncer]\nlisten_addr = 127.0.0.1\n"
        f"listen_port = {port}\nunix_socket_dir =\nauth_type = md5\nauth_file = users\n"
        "pool_mode = transaction\ndefault_pool_size = 3\nserver_round_robin = 1\n"
    )
    command = ["pgbouncer", "--quiet", "pgbouncer.ini"]
    with subprocess.Popen(command, cwd=database.folder, user=database.folder.owner()) as process:
        try:
            probe = ["pg_isready", "--quiet", "--host=127.0.0.1", f"--port={port}"]
            eventually(lambda: subprocess.run(probe, check=False).returncode == 0)
            yield replace(database, port=port).url("sslmode=disable")
        finally:
            process.terminate()


@contextmanager
def firewall(port):
    """Forwards to a port. The function that it gives silently drops every connection that is open by then."""
    forget = [threading.Event()]

    class Forward(socketserver.BaseRequestHandler):
        def handle(self):
            forgotten = forget[0]
            with socket.create_connection(("127.0.0.1", port)) as server:
                other = {self.request: server, server: self.request}
                while data := (source := select.select(list(other), [], [])[0][0]).recv(65536):
                    if not forgotten.is_set():
                        other[source].sendall(data)

    def drop_all():
        forget[0].set()
        forget[0] = threading.Event()

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Forward) as proxy:
        proxy.daemon_threads = True
        threading.Thread(target=proxy.serve_forever, daemon=True).start()
        yield proxy.server_address[1], drop_all
        proxy.shutdown()


def test_no_request_fails_after_a_firewall_drops_the_idle_connections(database):
    with firewall(database.port) as (port, drop_all), serve("--database", replace(database, port=port).url()) as server:

        def put(number):
            return call(server.address, f"PUT /v1/players/p{number}", name="P")[0]

        with ThreadPoolExecutor(8) as pool:
            assert set(pool.map(put, range(64))) == {201}
        drop_all()
        assert [put(number) for number in range(8)] == [200] * 8


def test_a_database_that_cannot_hold_the_names_is_refused_at_start(database):
    database.query("CREATE DATABASE latin TEMPLATE template0 ENCODING 'LATIN1' LOCALE 'C'")
    command = [BINARY, "--listen", "0", "--database", database.url("dbname=latin")]
    refused = subprocess.run(command, text=True, capture_output=True, check=False, timeout=30)
    assert refused.returncode == 1 and "LATIN1" in refused.stderr and "UTF8" in refused.stderr


def test_a_database_of_the_first_release_opens_whole(database):
    database.query((ROOT / "migrations/postgres/0001_records.sql").read_text())
    database.query("""
        CREATE TABLE fourinarow_migrations (version BIGINT PRIMARY KEY); INSERT INTO fourinarow_migrations VALUES (1);
        INSERT INTO players VALUES ('a', 'A', 1, encode(sha256('token'), 'hex'), 2);
        INSERT INTO games VALUES ('a', 'g', '7x6', 'easy', 'red', '4343434', 0, 'win', 1, NULL, NULL, '1', 0, 1),
                                 ('a', 'h', '7x6', 'easy', 'red', '4545454', 0, 'win', 1, NULL, NULL, '1', 2000000, 2);
        INSERT INTO records VALUES ('a', '7x6', 'easy', 2, 0, 0, 2, 2, 2000000, 2, 1)""")
    with serve("--database", database.url()) as server:
        game = answer(server.address, "GET /v1/players/a/games")["games"][1]
        assert (game["moves"], game["outcome"], game.get("first")) == ("4343434", "win", None)
        assert answer(server.address, "GET /v1/leaderboard?difficulty=easy")["entries"][0]["wins"] == 1
        between = {"moves": "4343434", "difficulty": "easy", "side": "blue", "played_at": "1970-01-01T00:00:01Z"}
        answer(server.address, "PUT /v1/players/a/games/late", **between)
        with urlopen(Request(f"{server.url}/v1/me", headers={"Authorization": "Bearer token"})) as me:
            (record,) = json.load(me)["records"]
        assert [record[name] for name in ("wins", "losses", "current_streak", "best_streak")] == [2, 1, 1, 1]


def test_a_database_of_schema_9_opens_whole(database):
    for migration in sorted((ROOT / "migrations/postgres").iterdir())[:9]:
        database.query(migration.read_text())
    database.query("""CREATE TABLE fourinarow_migrations (version BIGINT PRIMARY KEY);
        INSERT INTO fourinarow_migrations SELECT generate_series(1, 9)""")
    fixture = sqlite3.connect(f"file:{ROOT}/tests/fixtures/schema-9.db?immutable=1", uri=True)
    for table in ("players", "tokens", "games", "records", "standings", "matches", "seats", "tallies", "ratings"):
        cursor = fixture.execute(f"SELECT * FROM {table}")
        rows = [dict(zip([column[0] for column in cursor.description], row, strict=True)) for row in cursor]
        database.query(
            f"INSERT INTO {table} SELECT * FROM json_populate_recordset(NULL::{table}, $${json.dumps(rows)}$$)"
        )
    copy = database.folder / "copy.db"
    fixture.backup(sqlite3.connect(copy))
    with serve("--database", database.url()) as upgraded, serve("--database", str(copy)) as expected:
        for (player,) in fixture.execute("SELECT id FROM players"):
            exports = [answer(it.address, f"GET /v1/players/{player}/export") for it in (upgraded, expected)]
            # Each database has been down for a different time, which moves its deadlines.
            for match in exports[0]["matches"] + exports[1]["matches"]:
                match.pop("deadline", None)
            assert exports[0] == exports[1] and exports[0]["player"]["id"] == player


def test_replicas_that_start_together_migrate_once_and_refuse_a_newer_schema(database):
    with ExitStack() as stack, ThreadPoolExecutor(6) as pool:
        replicas = pool.map(lambda _: stack.enter_context(serve("--database", database.url())), range(6))
        assert [answer(it.address, "GET /readyz")["store"] for it in replicas] == ["ok"] * 6
    database.query("INSERT INTO fourinarow_migrations VALUES (99)")
    command = [BINARY, "--listen", "0", "--database", database.url()]
    refused = subprocess.run(command, text=True, capture_output=True, check=False, timeout=30)
    assert refused.returncode == 1 and "version 99" in refused.stderr


def test_a_role_that_cannot_create_tables_serves_a_current_schema(database):
    with serve("--database", database.url()):
        database.query(f"""CREATE ROLE clerk LOGIN PASSWORD '{PASSWORD}'; REVOKE CREATE ON SCHEMA public FROM PUBLIC;
            GRANT SELECT, INSERT, UPDATE, DELETE ON ALL TABLES IN SCHEMA public TO clerk""")
    with serve("--database", database.url().replace("//fourinarow:", "//clerk:")) as server:
        for player in "ab":
            answer(server.address, f"PUT /v1/players/{player}", name=player)
        answer(server.address, "POST /v1/matches", red="a", blue="b", moves="44", seconds_per_move=5)
        eventually(lambda: answer(server.address, "GET /v1/players/b")["matches"]["wins"] == 1)


def test_the_stores_whole_suite_passes_on_postgresql(database):
    # Unoptimised, SCRAM takes so long that the suite's many new connections would wait past the server's limit.
    (database.folder / "rules.conf").write_text("hostssl all all 127.0.0.1/32 password\n")
    database.control("restart", f"-c hba_file={database.folder}/rules.conf")
    run_the_suite(database.url())


def test_the_stores_whole_suite_passes_through_pgbouncer(database):
    with pgbouncer(database) as url:
        run_the_suite(url)


def run_the_suite(url):
    environment = os.environ | {"FOURINAROW_TEST_POSTGRES": url}
    command = ["cargo", "test", "--locked", "--workspace", "--lib", "--test", "server", "--", *SUITE]
    output = subprocess.run(command, cwd=ROOT, env=environment, text=True, stdout=subprocess.PIPE, check=False)
    assert output.returncode == 0 and all(name in output.stdout for name in SUITE), output.stdout


def test_no_acknowledged_game_is_lost_or_doubled_when_a_replica_dies_and_the_database_crashes(database, tmp_path):
    with ExitStack() as stack, ThreadPoolExecutor(8) as pool:
        start = lambda _: stack.enter_context(serve("--database", database.url(), "--log-level", "off"))  # noqa: E731
        replicas = list(pool.map(start, range(2)))
        address = stack.enter_context(nginx(tmp_path, replicas))
        acknowledged, done = [], threading.Event()

        def play(player):
            home = f"/v1/players/p{player % 3}"
            answer(address, f"PUT {home}", name="P")
            for number in itertools.takewhile(lambda _: not done.is_set(), itertools.count()):
                game = {"moves": "", "status": "in_progress"}
                while game["status"] == "in_progress":
                    game = answer(address, "POST /v1/move", moves=game["moves"], difficulty="easy")["game"]
                line = f"PUT {home}/games/{player}-{number}"
                acknowledged.append(answer(address, line, moves=game["moves"], difficulty="easy", side="red")["id"])

        def fifty_more_games():
            wanted = len(acknowledged) + 50
            eventually(lambda: len(acknowledged) >= wanted)

        players = [pool.submit(play, player) for player in range(8)]
        try:
            fifty_more_games()
            replicas[0].process.kill()
            fifty_more_games()
            database.control("stop")
            assert answer(address, "GET /readyz")["store"] == "unavailable"
            assert call(address, "GET /v1/leaderboard")[1]["code"] == "store_unavailable"
            assert "column" in answer(address, "GET /v1/move")
            database.control("start")
            fifty_more_games()
            database.control("restart")
            fifty_more_games()
        finally:
            done.set()
        for player in players:
            player.result()

    assert sorted(database.query("SELECT id FROM games")) == sorted(acknowledged)
    assert database.query("SELECT sum(wins + losses + draws) FROM records") == [str(len(acknowledged))]


def test_replicas_behind_nginx_and_pgbouncer_race_for_seats_and_plies_and_each_watcher_hears_all(database, tmp_path):
    with ExitStack() as stack, ThreadPoolExecutor(8) as pool:
        url = stack.enter_context(pgbouncer(database))
        replicas = [stack.enter_context(serve("--database", url, "--log-level", "warn")) for _ in range(2)]
        address = stack.enter_context(nginx(tmp_path, replicas))

        def race(line, attempts):
            """The one attempt that won, of several that go to both replicas at once."""
            statuses = list(pool.map(lambda n: call(replicas[n % 2].address, line, **attempts[n])[0], range(4)))
            assert sorted(statuses) == [200, 409, 409, 409]
            return attempts[statuses.index(200)]

        for player in "abcde":
            answer(address, f"PUT /v1/players/{player}", name=player)
        for _ in range(3):
            match = answer(address, "POST /v1/matches", red="a", rated=True)
            home, moves = f"/v1/matches/{match['id']}", ""
            # nginx takes the replicas in turn.
            streams = [stack.enter_context(urlopen(f"http://{address}{home}/events", timeout=30)) for _ in replicas]
            events = [(json.loads(line[6:]) for line in stream if line.startswith(b"data: ")) for stream in streams]
            assert [next(heard)["state"] for heard in events] == ["waiting"] * 2
            blue = race(f"POST {home}/join", [{"invite": match["invite"], "player": it} for it in "bcde"])["player"]
            for ply in range(1, 7):
                attempts = [{"play": column, "player": "a" if ply % 2 else blue} for column in "1357"]
                moves += race(f"PUT {home}/moves/{ply}", attempts)["play"]
            answer(address, f"POST {home}/resign", player=blue)
            for heard in events:
                assert [it["game"]["moves"] for it in heard] == [moves[:ply] for ply in range(7)] + [moves]

        assert answer(address, "GET /v1/players/a")["matches"] == {"wins": 3, "losses": 0, "draws": 0}
        assert answer(address, "GET /v1/ratings")["entries"][0]["wins"] == 3


def test_tls_is_used_and_verified_as_the_url_asks_and_the_password_is_never_shown(database):
    encrypted = "SELECT DISTINCT ssl FROM pg_stat_ssl JOIN pg_stat_activity USING (pid) WHERE application_name = '{}'"
    trusting = f"sslmode=verify-full&sslrootcert={database.folder}/cert"
    for name, settings, expected in [
        ("a", "sslmode=disable", "f"),
        ("b", "sslmode=require", "t"),
        ("c", trusting, "t"),
    ]:
        with serve("--database", database.url(f"{settings}&application_name={name}"), log=subprocess.PIPE) as server:
            assert database.query(encrypted.format(name)) == [expected]
            server.process.terminate()
            log = server.process.stderr.read()
            assert "postgres://localhost" in log and PASSWORD not in log

    wrong_password = database.url().replace(PASSWORD, PASSWORD + "x")
    for url, words in [(database.url("sslmode=verify-full"), "certificate"), (wrong_password, "authentication")]:
        command = [BINARY, "--listen", "0", "--database", url]
        refused = subprocess.run(command, text=True, capture_output=True, check=False, timeout=30)
        assert refused.returncode == 1 and words in refused.stderr and PASSWORD not in refused.stderr


def test_import_moves_an_sqlite_database(database, tmp_path):
    source = tmp_path / "records.db"
    source.write_bytes((ROOT / "tests/fixtures/schema-1.db").read_bytes())
    command = [BINARY, "import", source, "--database", database.url()]
    lines = ["GET /v1/players/discord:1/export", "GET /v1/players/unlisted/export", "GET /v1/ratings"]

    def contents(server):
        """A deadline moves by the time that the server was down."""
        return [re.sub(r'"deadline": "[^"]+"', "deadline", json.dumps(answer(server.address, it))) for it in lines]

    with serve("--database", str(source)) as original:
        for moves in ["4343434", "44"]:
            match = answer(
                original.address, "POST /v1/matches", red="discord:1", blue="unlisted", moves=moves, rated=True
            )
        assert subprocess.run(command, capture_output=True, check=False).returncode == 1
        before = contents(original)
    assert "2 players and 3 games" in subprocess.check_output(command, text=True)
    assert "is there already" in subprocess.run(command, text=True, capture_output=True, check=False).stderr
    with serve("--database", database.url()) as imported:
        assert contents(imported) == before
        deadline = answer(imported.address, f"GET /v1/matches/{match['id']}")["deadline"]
        moved = datetime.fromisoformat(deadline) - datetime.fromisoformat(match["deadline"])
        assert -2 < moved.total_seconds() < 600
