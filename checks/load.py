"""Load tests on loopback, with wrk and positions from real games. Linux only.

python3 checks/load.py throughput
python3 checks/load.py soak --connections 64 --seconds 600
"""

import argparse
import re
import statistics
import subprocess
import time
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.request import Request, urlopen

from servers import BINARY, KEY, Server, call, serve

# Each line of the plan is a method, a path and a body. A # in the path becomes a number that is never used again.
SCRIPT = """
local plan, count = {}, 0
function init(arguments)
  for line in io.lines(arguments[1]) do
    local method, path, body = line:match("(%S+) (%S+) ?(.*)")
    local fixed = wrk.format(method, path, nil, body ~= "" and body or nil)
    plan[#plan + 1] = path:find("#") and {method, path, body} or fixed
  end
end
function request()
  count = count + 1
  local next = plan[count % #plan + 1]
  return type(next) == "string" and next or wrk.format(next[1], (next[2]:gsub("#", count)), nil, next[3])
end
"""


def move(level: str) -> str:
    return f'POST /v1/move {{"moves": "MOVES", "difficulty": "{level}"}}'


ROUTES = {"healthz": "GET /healthz", "game": 'POST /v1/game {"moves": "MOVES"}'} | {
    level: move(level) for level in ("easy", "medium", "hard")
}

# Requests in every hundred.
MIX = {
    ROUTES["game"]: 20,
    move("easy"): 15,
    move("medium"): 24,
    move("hard"): 20,
    move("expert"): 1,
    move("perfect"): 4,
    'POST /v1/move {"moves": "MOVES", "difficulty": "perfect", "size": "9x9", "time_ms": 50}': 1,
    "GET /v1/analysis?moves=MOVES": 2,
    "GET /v1/review?moves=MOVES": 1,
    "GET /v1/board.png?moves=MOVES": 2,
    "GET /v1/board.txt?moves=MOVES": 2,
    "GET /v1/move?moves=MOVES0": 2,
    "GET /v1/leaderboard": 2,
    "GET /v1/players/load": 2,
    'PUT /v1/players/load/games/# {"moves": "MOVES", "difficulty": "easy", "side": "red", "resigned": true}': 2,
}


def wrk(
    server: Server, plan: list[str], folder: Path, connections: int, seconds: int, *flags: str
) -> subprocess.Popen[str]:
    (folder / "plan").write_text("\n".join(plan))
    (folder / "script.lua").write_text(SCRIPT)
    options = ["-t1", f"-c{connections}", f"-d{seconds}", "--latency", "--timeout=30", f"-s{folder}/script.lua", *flags]
    return subprocess.Popen(["wrk", *options, server.url, "--", folder / "plan"], stdout=subprocess.PIPE, text=True)


def resident_mb(server: Server) -> int:
    return int(re.findall(r"VmRSS:\s*(\d+)", Path(f"/proc/{server.process.pid}/status").read_text())[0]) // 1024


def throughput(server: Server, positions: list[str], folder: Path) -> None:
    rates: dict[str, list[float]] = {name: [] for name in ROUTES}
    for _ in range(3):
        for name, line in ROUTES.items():
            report, _ = wrk(server, [line.replace("MOVES", moves) for moves in positions], folder, 64, 3).communicate()
            if "Non-2xx" in report:
                raise RuntimeError(report)
            rates[name].append(float(re.findall(r"Requests/sec:\s*(\S+)", report)[0]))
    for name, measured in rates.items():
        rate = statistics.median(measured)
        print(f"{name:8} {rate:8.0f} a second, {rate / statistics.median(rates['healthz']):.3f} of healthz")
    print(f"{resident_mb(server)} MB resident")


def soak(server: Server, positions: list[str], folder: Path, connections: int, seconds: int) -> None:
    call(server.address, "PUT /v1/players/load", name="Load")
    lines = list(Counter(MIX).elements())
    plan = [lines[index * 37 % len(lines)].replace("MOVES", moves) for index, moves in enumerate(positions)]
    load, memory = wrk(server, plan, folder, connections, seconds, f"-HAuthorization: Bearer {KEY}"), []
    for _ in range(10):
        time.sleep(seconds / 10)
        memory.append(resident_mb(server))
    print(load.communicate()[0], f"MB resident, at each tenth: {memory}")
    statuses: Counter[str] = Counter()
    with urlopen(Request(f"{server.url}/metrics", headers={"Authorization": f"Bearer {KEY}"})) as metrics:
        for status, count in re.findall(r'status="(\d+)"} (\d+)', metrics.read().decode()):
            statuses[status] += int(count)
    print(f"replies by status: {dict(statuses)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("test", choices=["throughput", "soak"])
    parser.add_argument("--connections", type=int, default=64)
    parser.add_argument("--seconds", type=int, default=600)
    arguments = parser.parse_args()
    games = "200" if arguments.test == "throughput" else "2000"
    positions = subprocess.check_output([BINARY, "bench", "positions", "--games", games], text=True).splitlines()
    with serve(log=subprocess.DEVNULL) as server, TemporaryDirectory() as folder:
        if arguments.test == "throughput":
            throughput(server, positions, Path(folder))
        else:
            soak(server, positions, Path(folder), arguments.connections, arguments.seconds)


if __name__ == "__main__":
    main()
