"""The real server, on a free loopback port."""

import http.client
import json
import os
import re
import subprocess
import sys
import tempfile
import time
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlencode

import psutil

MARKUP = "</script><img src=x onerror=\"document.title='run'\"> <!-- $trees & 'é' +#%20"


class Answer(NamedTuple):
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    @property
    def json(self):
        assert self.headers["Content-Type"] == "application/json"
        return json.loads(self.body)


class Server(NamedTuple):
    process: subprocess.Popen
    port: int
    greeting: str

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}/"

    def get(self, path, headers=None, method="GET", **query):
        with closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)) as connection:
            connection.request(method, f"{path}?{urlencode(query, doseq=True)}", headers=headers or {})
            response = connection.getresponse()
            return Answer(response.status, response.headers, response.read())


@contextmanager
def serving(*arguments):
    command = [sys.executable, "-m", "mmtree", "serve", "--port", "0", *map(str, arguments)]
    patient = os.environ | {"PYTHONPATH": str(Path(__file__).with_name("patient"))}
    with (
        tempfile.TemporaryFile("w+") as log,
        subprocess.Popen(command, stdout=subprocess.PIPE, stderr=log, encoding="utf-8", env=patient) as process,
    ):
        try:
            greeting = process.stdout.readline()
            server = Server(process, int(re.search(r"http://127\.0\.0\.1:(\d+)/", greeting)[1]), greeting)
            # The address is printed only once it takes connections.
            assert server.get("/health").status == 200
            yield server
        finally:
            process.terminate()
            process.wait(60)
            log.seek(0)
            assert log.read() == ""


def wait_until_gone(processes):
    """A zombie counts as gone: an orphan stays one in a container that has no init."""
    deadline = time.monotonic() + 30
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            while process.status() != psutil.STATUS_ZOMBIE:
                assert time.monotonic() < deadline, process.cmdline()
                time.sleep(0.02)
