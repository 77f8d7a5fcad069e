"""What answers have in common: how they may be cached, and how errors look."""

from hashlib import sha256

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException

from mmtree_lookup import BadTree, ImpossibleReply

from ..coach import NothingFits
from ..errors import BadInput, Infeasible
from .pool import Busy
from .shelf import NotServed

# An answer changes only when the operator serves another tree under the same name.
LASTING = {"Cache-Control": "public, max-age=300"}
FLEETING = {"Cache-Control": "no-store"}

STATUS: dict[type[Exception], int] = {
    BadInput: 400,
    RequestValidationError: 400,
    NotServed: 404,
    ImpossibleReply: 409,
    Infeasible: 422,
    Busy: 429,
    # Only if a file was replaced between its verifying and a worker's reading it.
    BadTree: 500,
}


class Document:
    """Content that is fixed at the start. A client checks its copy each time, so a page never meets a stale tree."""

    def __init__(self, content: bytes, media_type: str, headers: dict[str, str] | None = None):
        self._content = content
        self._media_type = media_type
        self._tag = f'"{sha256(content).hexdigest()[:20]}"'
        self._headers = {"Cache-Control": "no-cache", "ETag": self._tag, **(headers or {})}

    def answer(self, request: Request) -> Response:
        if self._tag in request.headers.get("If-None-Match", ""):
            return Response(status_code=304, headers=self._headers)
        return Response(self._content, headers=self._headers, media_type=self._media_type)


async def refuse(request: Request, error: Exception) -> Response:
    """For an HTTPException, or any error in STATUS."""
    if isinstance(error, HTTPException):
        cause = f"{error.detail.lower()}: {request.method} {request.scope['path'][:100]}. See /openapi.json"
        return JSONResponse({"error": cause}, error.status_code, error.headers)
    status = next(status for kind, status in STATUS.items() if isinstance(error, kind))
    body = error.as_json() if isinstance(error, NothingFits) else {"error": _cause(error)}
    return JSONResponse(body, status, FLEETING | ({"Retry-After": "1"} if isinstance(error, Busy) else {}))


def _cause(error: Exception) -> str:
    if not isinstance(error, RequestValidationError):
        return str(error)
    fault = error.errors()[0]
    problem = "no such parameter" if fault["type"] == "extra_forbidden" else fault["msg"].lower()
    return f"{fault['loc'][1]}: {problem}. See /openapi.json"
