"""Start the service. All that can be refused is refused here, once, before any worker starts."""

import errno
import gc
import json
import os
import re
import signal
import socket
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from ipaddress import ip_address
from typing import NamedTuple

import uvicorn
from starlette.middleware.cors import CORSMiddleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from mmtree_lookup.palette import colors

from ..errors import BadInput, Infeasible
from .app import create_app
from .pool import when_parent_dies
from .responses import NO_STORE
from .shortcut import Shortcut
from .trees import read_trees

# uvicorn gives a worker nothing but the name of a function, so the settings go by way of the environment.
SETTINGS = "_MMTREE_SERVE"
# After Ctrl-C or SIGTERM, requests have this long to finish.
STOP_SECONDS = 3
LOCAL_HOSTS = ["localhost", "*.localhost", "127.0.0.1", "[::1]"]
OTHER_HOST = "the request's Host is not a local name: behind a proxy, serve with --cors and the site's own origin"


class Settings(NamedTuple):
    """What each worker serves, and to which sites' pages."""

    sources: Sequence[str]
    name: str | None
    origins: Sequence[str]
    palette: str | None
    may_build: bool


def serve(settings: Settings, host: str, port: int, workers: int, access_log: bool) -> None:
    """Run until Ctrl-C or SIGTERM."""
    origins = [_origin(origin) for origin in settings.origins]
    trees = list(read_trees(settings.sources, settings.name, verified=True).values())
    # A palette must suit some game. Those with more colours keep their usual ones.
    colors(min((tree.rules.symbols for tree in trees), key=len), settings.palette)
    host = host.strip("[]")
    address, port = _free_port(host, port)
    in_url = f"[{host}]" if ":" in host else host
    hosts = [*LOCAL_HOSTS, in_url, *(re.sub(r"^.*://|:\d+$", "", origin) for origin in origins)]
    hosts = hosts if ip_address(address).is_loopback else ["*"]
    os.environ[SETTINGS] = json.dumps([hosts, settings._replace(origins=origins)])
    served = trees[0].label if len(trees) == 1 else f"{len(trees)} trees"
    greeting = f"Serving {served} at http://{in_url}:{port}/ (Ctrl-C stops)"
    threading.Thread(target=_print_when_listening, args=(host, port, greeting), daemon=True).start()
    uvicorn.run(
        f"{__name__}:worker_app",
        factory=True,
        host=host,
        port=port,
        workers=workers,
        timeout_graceful_shutdown=STOP_SECONDS,
        ws="none",
        access_log=access_log,
        # Only the log uses the client's address.
        proxy_headers=access_log,
        log_level="info" if access_log else "warning",
    )


def worker_app() -> ASGIApp:
    when_parent_dies(lambda: signal.raise_signal(signal.SIGTERM))
    hosts, (sources, name, origins, palette, may_build) = json.loads(os.environ[SETTINGS])
    trees = read_trees(sources, name)
    app: ASGIApp = Shortcut(create_app(trees, palette, may_build), trees)
    if origins:
        exposed = ["Content-Disposition", "ETag", "Retry-After"]
        app = CORSMiddleware(app, origins, allow_methods=["GET", "HEAD"], allow_headers=["*"], expose_headers=exposed)
    # The collector need not visit the trees and the routes again.
    gc.freeze()
    return app if "*" in hosts else _OnlyFor(hosts, app)


class _OnlyFor:
    """A web page could point its own name at loopback, and then read the trees. Its requests have that name as Host."""

    def __init__(self, hosts: list[str], app: ASGIApp):
        self._app, self._check = app, TrustedHostMiddleware(self._admit, hosts, www_redirect=False)
        # Most requests repeat the last Host that was admitted.
        self._admitted = b"host", b"localhost"

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        answer = self._app
        if scope["type"] != "lifespan" and self._admitted not in scope["headers"]:
            # Starlette's own refusal names no remedy, so it is dropped.
            await self._check(scope, receive, self._drop)
            if self._admitted not in scope["headers"]:
                answer = JSONResponse({"error": OTHER_HOST}, 400, NO_STORE)
        await answer(scope, receive, send)

    async def _admit(self, scope: Scope, *_: object) -> None:
        self._admitted = next(header for header in scope["headers"] if header[0] == b"host")

    async def _drop(self, _: Message) -> None:
        pass


def _print_when_listening(host: str, port: int, greeting: str) -> None:
    """A script may connect as soon as it reads the address. uvicorn has no hook for that with several workers."""
    # Windows cannot connect to the address that stands for every interface.
    address = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host), port
    while True:
        with suppress(OSError), socket.create_connection(address):
            break
        time.sleep(0.02)
    print(greeting, flush=True)


def _origin(text: str) -> str:
    """As a browser sends it, for any other spelling would match nothing and give no sign."""
    origin = text.strip().lower().removesuffix("/")
    if not re.fullmatch(r"\*|null|[a-z][a-z0-9+.-]*://[^/?#*,\s]+", origin):
        raise BadInput(f"`cors` takes one origin, such as https://example.org, or * for all, not {text!r}")
    return re.sub(r"^(http://.*):80$|^(https://.*):443$", r"\1\2", origin)


def _free_port(host: str, port: int) -> tuple[str, int]:
    """The host's address, and `port` if it can be had, or for 0 one that can."""
    # An empty host would mean every interface, and is more likely an unset variable.
    if not (host and host.isascii()):
        raise BadInput(f"`host` takes an address, such as 127.0.0.1, not {host!r}")
    try:
        with socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET) as probe:
            return probe.getsockname()[0], probe.getsockname()[1]
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise Infeasible(f"port {port} is in use: choose another with `port`, or any with `port=0`") from error
        cause = str(error.strerror).partition(" (")[0].lower()
        raise Infeasible(f"cannot listen on {host}, port {port}: {cause}. Check `host` and `port`") from error
