"""Requests for `/v1/next` a CPU second of the server, beside an empty ASGI app. Needs wrk and Linux.

In each round, each server starts afresh and is asked for every history of the tree once, in a seeded random order.
"""

import argparse
import os
import random
import shutil
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlencode

from mmtree import load
from mmtree.game import spell_turn

HOST = "127.0.0.1"
CONNECTIONS = 100
EMPTY_SERVER = """
import sys, uvicorn

async def app(scope, receive, send):
    await send({"type": "http.response.start", "status": 200, "headers": [(b"content-length", b"2")]})
    await send({"type": "http.response.body", "body": b"{}"})

options = dict(loop="uvloop", http="httptools", lifespan="off", access_log=False, proxy_headers=False)
uvicorn.run(app, host=sys.argv[1], port=int(sys.argv[2]), log_level="warning", **options)
"""
WRK_SCRIPT = """
local requests, sent, answered = {}, 0, 0
function init(arguments)
  for path in io.lines(arguments[1]) do requests[#requests + 1] = wrk.format("GET", path) end
end
function request()
  sent = sent % #requests + 1
  return requests[sent]
end
function response(status)
  answered = answered + 1
  if status ~= 200 then os.exit(1) elseif answered == #requests then os.exit(0) end
end
function done() os.exit(1) end
"""


def all_requests(tree: str) -> list[str]:
    queries = [{"tree": tree, "history": " ".join(map(spell_turn, history))} for history, _ in load(tree).walk()]
    random.Random(1).shuffle(queries)
    return ["/v1/next?" + urlencode(query) for query in queries]


@contextmanager
def running(command: list[str]) -> Iterator[tuple[int, int]]:
    """The process id and the port of a server, whose command takes a free port last."""
    with socket.create_server((HOST, 0)) as probe:
        port = probe.getsockname()[1]
    with subprocess.Popen([*command, str(port)], stdout=subprocess.DEVNULL) as process:
        try:
            wait_for(port)
            yield process.pid, port
        finally:
            process.terminate()


def wait_for(port: int) -> None:
    for _ in range(600):
        with suppress(ConnectionError), closing(HTTPConnection(HOST, port)) as connection:
            connection.request("GET", "/health")
            connection.getresponse()
            return
        time.sleep(0.05)
    sys.exit("a server did not start")


def usage(pid: int) -> tuple[float, float]:
    """CPU seconds so far, and resident megabytes."""
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    ticks, pages = int(fields[11]) + int(fields[12]), int(fields[21])
    return ticks / os.sysconf("SC_CLK_TCK"), pages * os.sysconf("SC_PAGE_SIZE") / 2**20


def measure(command: list[str], requests: list[str]) -> tuple[float, float]:
    """Requests a CPU second, and the megabytes after them. It fails if a request does."""
    with tempfile.TemporaryDirectory() as folder, running(command) as (pid, port):
        Path(folder, "load.lua").write_text(WRK_SCRIPT)
        Path(folder, "requests.txt").write_text("\n".join(requests))
        wrk = ["wrk", "-t1", f"-c{CONNECTIONS}", "-d10m", "--timeout", "1m", "-s", "load.lua", f"http://{HOST}:{port}"]
        before, _ = usage(pid)
        subprocess.run([*wrk, "--", "requests.txt"], cwd=folder, stdout=subprocess.DEVNULL, check=True)
        after, megabytes = usage(pid)
    return len(requests) / (after - before), megabytes


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tree", default="super/minimax")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--baseline", help="a Python in which an earlier release is installed")
    options = parser.parse_args()
    if not shutil.which("wrk"):
        sys.exit("this benchmark needs wrk on the PATH")
    serve = ["-m", "mmtree", "serve", options.tree, "--host", HOST, "--port"]
    commands = {"/v1/next": [sys.executable, *serve], "empty app": [sys.executable, "-c", EMPTY_SERVER, HOST]}
    if options.baseline:
        commands["the release"] = [options.baseline, *serve]
    requests = all_requests(options.tree)
    rounds = [[measure(command, requests) for command in commands.values()] for _ in range(options.rounds)]
    print(f"{options.tree}: {len(requests):,} histories, {CONNECTIONS} connections, {options.rounds} rounds")
    for place, label in enumerate(commands):
        rate, megabytes = map(statistics.median, zip(*(each[place] for each in rounds), strict=True))
        ratios = sorted(each[0][0] / each[place][0] for each in rounds)
        ratio = f"; ours is {statistics.median(ratios):.2f} times that ({ratios[0]:.2f} to {ratios[-1]:.2f})"
        print(f"  {label:<13}{rate:,.0f} a CPU second, {megabytes:.0f} MB{ratio if place else ''}")


if __name__ == "__main__":
    main()
