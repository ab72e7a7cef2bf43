"""Measures what one client gets beside many others, on loopback. Linux only.

python3 checks/crowd.py flood
python3 checks/crowd.py neighbours
python3 checks/crowd.py clocks [--database URL]
python3 checks/crowd.py watchers [--database URL]
"""

import argparse
import asyncio
import itertools
import json
import os
import re
import resource
import subprocess
import time
from collections import Counter
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Any

from load import resident_mb
from servers import BINARY, KEY, Server, serve

FLOODS = {
    "none": None,
    "pictures": "GET /v1/board.png?size=9x9&cell_px=128&moves=123456789",
    "depth 10": "GET /v1/move?size=9x9&depth=10&time_ms=4000",
    "hard": "GET /v1/move?size=9x9&difficulty=hard",
    "analyses": "GET /v1/analysis?size=9x9&time_ms=4000",
}
LEVELS = ["beginner", "easy", "medium", "hard", "expert", "perfect"]


class Connection:
    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self.reader, self.writer = reader, writer

    @staticmethod
    async def open(server: Server, source: str = "127.0.0.1") -> "Connection":
        host, port = server.address.split(":")
        return Connection(*await asyncio.open_connection(host, int(port), local_addr=(source, 0)))

    def send(self, line: str, token: str = "", **fields: Any) -> None:
        body = json.dumps(fields) if fields else ""
        head = f"{line} HTTP/1.1\r\nhost: x\r\nauthorization: Bearer {token}\r\ncontent-length: {len(body)}"
        self.writer.write(f"{head}\r\n\r\n{body}".encode())

    async def call(self, line: str, token: str = "", **fields: Any) -> Any:
        self.send(line, token, **fields)
        head = await self.reader.readuntil(b"\r\n\r\n")
        body = await self.reader.readexactly(int(re.findall(rb"content-length: (\d+)", head)[0]))
        return json.loads(body) if body.startswith(b"{") else body

    async def event(self) -> None:
        await self.reader.readuntil(b"}\n\n")


def percentile_ms(seconds: list[float], percent: int = 99) -> str:
    return f"{1000 * sorted(seconds)[len(seconds) * percent // 100]:.1f} ms"


async def keep_flooding(server: Server, line: str, source: str) -> None:
    """A burst of 100, and then 48 a second: all that the default limits allow."""

    async def once() -> None:
        connection = await Connection.open(server, source)
        try:
            await connection.call(line)
        finally:
            connection.writer.close()

    async with asyncio.TaskGroup() as group:
        for number in itertools.count():
            group.create_task(once())
            await asyncio.sleep(0 if number < 100 else 1 / 48)


async def beside_flood(server: Server, name: str, positions: list[str], seconds: int) -> None:
    client, line = await Connection.open(server), FLOODS[name]
    floods = [asyncio.create_task(keep_flooding(server, line, f"127.0.0.{n}")) for n in (2, 3, 4) if line]
    await asyncio.sleep(1)
    player = await client.call("POST /v1/players", name="Fourth")
    times: list[float] = []
    counts: Counter[str] = Counter()

    async def move(moves: str, level: str) -> Any:
        await asyncio.sleep(0.025)
        started = time.monotonic()
        reply = await client.call("POST /v1/move", moves=moves, difficulty=level)
        times.append(time.monotonic() - started)
        counts[reply.get("code") or ("cut short" if reply["search"]["cut_short"] else "whole")] += 1
        return reply.get("game", {"moves": moves, "status": "in_progress"})

    deadline, cases = time.monotonic() + seconds, zip(itertools.cycle(positions), itertools.cycle(LEVELS))
    while time.monotonic() < deadline:
        game = {"moves": "", "status": "in_progress"}
        while game["status"] == "in_progress":
            game = await move(game["moves"], ("perfect", "hard")[len(game["moves"]) % 2])
            await move(*next(cases))
        path = f"PUT /v1/players/{player['id']}/games/{len(times)}"
        stored = await client.call(path, player["token"], moves=game["moves"], difficulty="hard", side="red")
        counts["verified wins" if stored.get("verified") else "other games"] += 1
    print(f"{name:9} median {percentile_ms(times, 50)}, 99th percentile {percentile_ms(times)}, {dict(counts)}")
    for task in floods:
        task.cancel()
        with suppress(asyncio.CancelledError):
            await task


async def beside_analyses(server: Server, clients: int, token: str) -> None:
    """Each client keeps asking for a 9x9 analysis, and heeds a refusal. With the key, they all count as one."""

    async def analyse(number: int) -> None:
        connection = await Connection.open(server, f"127.1.{number // 250}.{number % 250 + 1}")
        try:
            while True:
                if "code" in await connection.call("GET /v1/analysis?size=9x9", token):
                    await asyncio.sleep(1)
        finally:
            connection.writer.close()

    crowd, client = [asyncio.create_task(analyse(number)) for number in range(clients)], await Connection.open(server)
    await asyncio.sleep(2 if clients else 0)
    for level in ("hard", "expert"):
        times, whole = [], 0
        for _ in range(20):
            await asyncio.sleep(0.03)
            started = time.monotonic()
            reply = await client.call(f"GET /v1/move?moves=4453&seed=1&difficulty={level}", token)
            times.append(time.monotonic() - started)
            whole += "search" in reply and not reply["search"]["cut_short"]
        who = "with the key" if token else "clients"
        print(f"{clients} {who}, {level}: {whole} of 20, median {percentile_ms(times, 50)}")
    for task in crowd:
        task.cancel()
    await asyncio.gather(*crowd, return_exceptions=True)


def neighbours() -> None:
    for clients, token in [(0, KEY), (8, KEY), (16, KEY), (300, ""), (3000, "")]:
        with serve(log=subprocess.DEVNULL, rate_limit=50) as server:
            asyncio.run(beside_analyses(server, clients, token))


async def clocks(server: Server) -> None:
    """500 rated matches are made at once, and then left to run out of time."""
    client = await Connection.open(server)
    for number in range(1000):
        await client.call(f"PUT /v1/players/p{number}?name=P", KEY)
    lines = [f"POST /v1/matches?red=p{n}&blue=p{n + 500}&moves=44&rated=true&seconds_per_move=5" for n in range(500)]
    connections = [await Connection.open(server) for _ in lines]
    made = await asyncio.gather(
        *(connection.call(line, KEY) for connection, line in zip(connections, lines, strict=True))
    )
    await asyncio.sleep(10)
    ended = [await client.call(f"GET /v1/matches/{match['id']}") for match in made]
    due = [datetime.fromisoformat(match["deadline"]) for match in made]
    last = max(datetime.fromisoformat(match["finished_at"]) for match in ended)
    print(f"500 clocks ran out within {max(due) - min(due)}, and the last match ended {last - max(due)} after that")


def flood(seconds: int) -> None:
    positions = subprocess.check_output([BINARY, "bench", "positions", "--games", "20"], text=True).split()
    for name in FLOODS:
        with serve(log=subprocess.DEVNULL, rate_limit=50) as server:
            asyncio.run(beside_flood(server, name, positions[::7], seconds))


def processor_seconds(server: Server) -> float:
    fields = Path(f"/proc/{server.process.pid}/stat").read_text().split()
    return (int(fields[13]) + int(fields[14])) / os.sysconf("SC_CLK_TCK")


async def watchers(here: Server, there: Server, count: int, seconds: int) -> None:
    """Each watcher has a match of its own."""
    clients = [await Connection.open(here) for _ in range(20)]
    for player in "ab":
        await clients[0].call(f"PUT /v1/players/{player}", KEY, name=player)
    before, watched = resident_mb(here), []

    async def add_watchers(client: Connection) -> None:
        for _ in range(count // len(clients)):
            home = "/v1/matches/" + (await client.call("POST /v1/matches", KEY, red="a", blue="b"))["id"]
            stream = await Connection.open(here)
            stream.send(f"GET {home}/events")
            await stream.event()
            watched.append((home, stream))

    async def operations() -> int:
        metrics = await clients[0].call("GET /metrics", KEY)
        return sum(map(int, re.findall(rb"store_duration_seconds_count\S* (\d+)", metrics)))

    await asyncio.gather(*map(add_watchers, clients))
    used, done = processor_seconds(here), await operations()
    await asyncio.sleep(seconds)
    used, done = processor_seconds(here) - used, await operations() - done
    print(f"{len(watched)} watchers: {before} MB before and {resident_mb(here)} MB with them;", end=" ")
    print(f"idle, {used / seconds:.1%} of a core and {done / seconds:.1f} reads a second")

    for ply, (name, server, moves) in enumerate([("this process", here, 1000), ("another", there, 200)], 1):
        mover, times = await Connection.open(server), []
        for number, (home, stream) in enumerate(watched[:moves]):
            if server is there:
                await asyncio.sleep(number * 0.0618 % 0.1)  # Out of step with the polling.
            started = time.monotonic()
            await mover.call(f"PUT {home}/moves/{ply}", KEY, play=4, player="ab"[ply - 1])
            await stream.event()
            times.append(time.monotonic() - started)
        print(f"a move sent to {name}: median {percentile_ms(times, 50)}, 99th percentile {percentile_ms(times)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("test", choices=["flood", "neighbours", "clocks", "watchers"])
    parser.add_argument("--seconds", type=int, default=30)
    parser.add_argument("--watchers", type=int, default=10_000)
    parser.add_argument("--database", help="an empty PostgreSQL database, in place of an SQLite file")
    arguments = parser.parse_args()
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    if arguments.test == "flood":
        return flood(arguments.seconds)
    if arguments.test == "neighbours":
        return neighbours()
    with serve("--database", arguments.database or "shared.db", log=subprocess.DEVNULL) as here:
        if arguments.test == "clocks":
            return asyncio.run(clocks(here))
        shared = arguments.database or f"/proc/{here.process.pid}/cwd/shared.db"
        with serve("--database", shared, log=subprocess.DEVNULL) as there:
            return asyncio.run(watchers(here, there, arguments.watchers, arguments.seconds))


if __name__ == "__main__":
    main()
