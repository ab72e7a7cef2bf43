"""Measures match moves a second for several binaries in turn, on SQLite and on a PostgreSQL that is 2.5 ms away.

python3 checks/moves.py OLD_BINARY NEW_BINARY
"""

import asyncio
import json
import sys
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from postgres import postgres
from servers import KEY, serve

CLIENTS = 64
ROUNDS = 2
ROUND_TRIP = 0.0025

# A game that nobody wins, so that every request is a plain move.
MOVES = "121212343434565656212121434343"


@asynccontextmanager
async def delayed(port: int) -> AsyncIterator[int]:
    """Gives a port that forwards to another, and holds back each reply."""

    async def pump(source: asyncio.StreamReader, sink: asyncio.StreamWriter, delay: float) -> None:
        loop = asyncio.get_running_loop()
        while data := await source.read(65536):
            loop.call_later(delay, sink.write, data) if delay else sink.write(data)
        loop.call_later(delay, sink.close)

    async def forward(from_client: asyncio.StreamReader, to_client: asyncio.StreamWriter) -> None:
        from_server, to_server = await asyncio.open_connection("127.0.0.1", port)
        pumps = pump(from_client, to_server, 0), pump(from_server, to_client, ROUND_TRIP)
        with suppress(asyncio.CancelledError):
            await asyncio.gather(*pumps, return_exceptions=True)

    async with await asyncio.start_server(forward, "127.0.0.1", 0) as proxy:
        yield proxy.sockets[0].getsockname()[1]


async def client(address: str, number: int, start: asyncio.Barrier) -> None:
    reader, writer = await asyncio.open_connection(*address.split(":"))

    async def call(line: str) -> Any:
        writer.write(f"{line} HTTP/1.1\r\nhost: x\r\nauthorization: Bearer {KEY}\r\ncontent-length: 0\r\n\r\n".encode())
        head = (await reader.readuntil(b"\r\n\r\n")).lower()
        body = await reader.readexactly(int(head.split(b"content-length: ")[1].split()[0]))
        if not head.startswith(b"http/1.1 2"):
            raise RuntimeError(body)
        return body

    players = [f"red{number}", f"blue{number}"]
    for player in players:
        await call(f"PUT /v1/players/{player}?name=P")
    match = json.loads(await call(f"POST /v1/matches?red={players[0]}&blue={players[1]}"))["id"]
    await start.wait()
    for ply, column in enumerate(MOVES):
        await call(f"PUT /v1/matches/{match}/moves/{ply + 1}?play={column}&player={players[ply % 2]}")
    writer.close()


async def rate(binary: str, *flags: str) -> float:
    started = serve("--log-level", "warn", *flags, binary=Path(binary).resolve())
    # The proxy runs in this thread, and the server needs it in order to start.
    server = await asyncio.to_thread(started.__enter__)
    try:
        start = asyncio.Barrier(CLIENTS + 1)
        clients = asyncio.gather(*(client(server.address, number, start) for number in range(CLIENTS)))
        await start.wait()
        began = time.perf_counter()
        await clients
        return CLIENTS * len(MOVES) / (time.perf_counter() - began)
    finally:
        started.__exit__(None, None, None)


async def main(binaries: list[str]) -> None:
    with postgres() as database:
        async with delayed(database.port) as port:
            for turn, binary in enumerate(binaries * ROUNDS):
                database.query(f"CREATE DATABASE run{turn}")
                url = replace(database, port=port).url(f"sslmode=disable&dbname=run{turn}")
                sqlite, far = await rate(binary), await rate(binary, "--database", url)
                print(f"{binary}: {sqlite:.0f} moves a second on SQLite, and {far:.0f} on PostgreSQL", flush=True)


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1:]))
