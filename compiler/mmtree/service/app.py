"""The routes."""

import json
import re
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from typing import Annotated, Any

from fastapi import FastAPI, Query, Request, Response
from fastapi.middleware.cors import CORSMiddleware
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException

from .. import __version__
from ..formats.html import page
from . import jobs
from .pool import Pool
from .responses import FLEETING, LASTING, STATUS, Document, refuse
from .schemas import Description, Next, NextQuery, PictureQuery, Refusal, TreeQuery
from .shelf import Served, Shelf
from .shortcut import Shortcut

MSGPACK = "application/vnd.msgpack"
SVG = "image/svg+xml"


def create_app(shelf: Shelf, origins: Sequence[str] = ()) -> FastAPI:
    """`origins` are the sites whose pages may call the service."""
    pool = Pool(shelf)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        yield
        pool.close()

    app = FastAPI(
        title="mmtree",
        summary="The next guess in a game of Mastermind.",
        version=__version__,
        # These two pages would load their scripts from a CDN.
        docs_url=None,
        redoc_url=None,
        lifespan=lifespan,
        responses={"4XX": {"model": Refusal, "description": "The request is refused."}},
        exception_handlers=dict.fromkeys([HTTPException, *STATUS], refuse),
        generate_unique_id_function=lambda route: route.name,
    )
    _add_answers(app, shelf, pool)
    _add_documents(app, shelf)
    app.add_middleware(Shortcut, shelf)
    if origins:
        app.add_middleware(CORSMiddleware, allow_origins=origins, expose_headers=["ETag", "Retry-After"])
    return app


def _add_answers(app: FastAPI, shelf: Shelf, pool: Pool) -> None:
    @app.get("/v1/next", response_model=Next)
    async def next_guess(query: Annotated[NextQuery, Query()]) -> Response:
        """What to play after a history, on the tree or off it, as `mmtree next --json` gives it."""
        name = shelf.pick(query.tree).name
        hint = await pool.run(jobs.next_guess, name, query.history, query.strategy, query.palette)
        return JSONResponse(hint, headers=LASTING)

    @app.get("/v1/picture", **_gives(SVG))
    async def picture(query: Annotated[PictureQuery, Query()]) -> Response:
        """The part of a tree that follows a history, as `mmtree render` draws it."""
        view = query.history, query.depth, query.secret, query.overview, query.palette
        svg = await pool.run(jobs.picture, shelf.pick(query.tree).name, *view)
        return Response(svg, headers=LASTING, media_type=SVG)

    @app.get("/health")
    @app.head("/health", include_in_schema=False)
    async def health() -> Response:
        """Answers while the server can take requests."""
        return JSONResponse({"status": "ok", "version": __version__, "trees": len(shelf)}, headers=FLEETING)


def _add_documents(app: FastAPI, shelf: Shelf) -> None:
    descriptions = [tree.description for tree in shelf.values()]
    listing = Document(json.dumps(descriptions).encode(), "application/json")
    files = {name: _download(tree) for name, tree in shelf.items()}
    home = Document(page(descriptions).encode(), "text/html")

    @app.get("/v1/trees", response_model=list[Description])
    async def trees(request: Request) -> Response:
        """Every tree that is served."""
        return listing.answer(request)

    @app.get("/v1/file", **_gives(MSGPACK))
    async def file(request: Request, query: Annotated[TreeQuery, Query()]) -> Response:
        """A tree as a .msgpack file, which any of the runtimes can walk."""
        return files[shelf.pick(query.tree).name].answer(request)

    @app.api_route("/", methods=["GET", "HEAD"], include_in_schema=False)
    async def index(request: Request) -> Response:
        return home.answer(request)


def _download(tree: Served) -> Document:
    stem = "-".join(re.findall(r"\w+", tree.name[:100], re.ASCII)) or "tree"
    return Document(tree.file, MSGPACK, {"Content-Disposition": f'attachment; filename="{stem}.msgpack"'})


def _gives(media_type: str) -> dict[str, Any]:
    """The arguments that describe a route whose answer is not JSON."""
    return {"response_class": Response, "responses": {200: {"content": {media_type: {}}}}}
