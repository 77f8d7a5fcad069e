"""What answers have in common: how they may be cached, and how errors look."""

import html
import json
from hashlib import sha256

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse, JSONResponse, RedirectResponse
from starlette.exceptions import HTTPException
from starlette.types import Receive, Scope, Send

from mmtree_lookup import BadTree, ImpossibleReply, OffTree

from ..coach.corrections import NothingFits
from ..errors import BadInput, Infeasible, without_advice
from ..game import RULE_ARGUMENTS
from .pool import Busy
from .trees import NotServed

# An answer changes only when the operator serves another tree under the same name.
CACHE = [(b"cache-control", b"public, max-age=300")]
# A client checks its copy each time, so that a page never meets a stale tree.
REVALIDATE = [(b"cache-control", b"no-cache")]
NO_STORE = {"Cache-Control": "no-store"}
JSON = b"application/json"

STATUS: dict[type[Exception], int] = {
    BadInput: 400,
    RequestValidationError: 400,
    NotServed: 404,
    ImpossibleReply: 409,
    Infeasible: 422,
    OffTree: 422,
    Busy: 429,
    # Only if a file was replaced between its verifying and a worker's reading it.
    BadTree: 500,
}

NOT_FOUND = """<!doctype html>
<html lang="en"><meta name="viewport" content="width=device-width"><meta name="color-scheme" content="light dark">
<title>Not found · mmtree</title>
<main style="font: 1.125rem/1.8 system-ui; margin: 2rem; overflow-wrap: anywhere"><h1>There is nothing at {path}</h1>
<a href="{root}">Go to the game</a>, or see <a href="{root}openapi.json">the routes</a>.</main>
"""


class Document(Response):
    """Content with a tag, so that a client that has it is not sent it again."""

    # Response's own methods would take as long as a lookup.
    def __init__(self, content: bytes, media_type: bytes, headers: list[tuple[bytes, bytes]]):
        self.status_code, self.body, self.background = 200, content, None
        self._tag = b'"%s"' % sha256(content).hexdigest()[:20].encode()
        self._caching = [*headers, (b"etag", self._tag)]
        self.raw_headers = [*self._caching, (b"content-length", b"%d" % len(content)), (b"content-type", media_type)]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        status, headers, body = 200, self.raw_headers, self.body
        for name, tags in scope["headers"]:
            if name == b"if-none-match" and (self._tag in tags or tags == b"*"):
                status, headers, body = 304, self._caching, b""
        # Middleware adds to the list that it is sent.
        await send({"type": "http.response.start", "status": status, "headers": headers.copy()})
        await send({"type": "http.response.body", "body": body})


def as_json(content: object) -> bytes:
    return json.dumps(content, separators=(",", ":")).encode()


async def refuse(request: Request, error: Exception) -> Response:
    """For an HTTPException, or any error in STATUS."""
    if isinstance(error, HTTPException):
        return _no_route(request, error)
    status = next(status for kind, status in STATUS.items() if isinstance(error, kind))
    body = error.as_json() if isinstance(error, NothingFits) else {"error": _cause(error)}
    return JSONResponse(body, status, NO_STORE | ({"Retry-After": "1"} if isinstance(error, Busy) else {}))


def _cause(error: Exception) -> str:
    if not isinstance(error, RequestValidationError):
        return without_advice(error, RULE_ARGUMENTS)
    fault = error.errors()[0]
    problem = "no such parameter" if fault["type"] == "extra_forbidden" else fault["msg"].lower()
    return f"{fault['loc'][1]}: {problem}. See /openapi.json"


def _no_route(request: Request, error: HTTPException) -> Response:
    """A redirect past a stray slash, a page for a browser, or else JSON. Links are relative, for a proxy's sake."""
    path = request.scope["path"]
    root = "../" * (request.scope["raw_path"].count(b"/") - 1) or "./"
    if error.status_code == 404:
        if (route := path.rstrip("/")) in {each.path for each in request.app.routes}:
            query = request.scope["query_string"].decode("latin-1")
            return RedirectResponse(f"{root}{route[1:]}?{query}".removesuffix("?"))
        if "text/html" in request.headers.get("Accept", ""):
            return HTMLResponse(NOT_FOUND.format(path=html.escape(path[:100]), root=root), 404, NO_STORE)
    cause = f"{error.detail.lower()}: {request.method} {path[:100]}. See /openapi.json"
    return JSONResponse({"error": cause}, error.status_code, NO_STORE | dict(error.headers or {}))
