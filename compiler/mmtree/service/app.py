"""The routes."""

import asyncio
import re
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine
from contextlib import asynccontextmanager
from typing import Annotated, Any, TypeVar
from urllib.parse import quote_plus

from fastapi import FastAPI, Query, Request, Response
from starlette.exceptions import HTTPException

from mmtree_lookup.feedback import FEEDBACK_RULES

from .. import __version__
from ..formats.html import describe, page
from ..recipe import SEARCHES, STRATEGIES, strategy_named
from ..tree import Tree
from . import jobs
from .pool import Busy, Pool
from .responses import CACHE, JSON, REVALIDATE, STATUS, Document, as_json, refuse
from .schemas import BuildQuery, Description, Next, NextQuery, PictureQuery, Refusal, TreeQuery
from .trees import ServedTrees, palette_for

MSGPACK = b"application/vnd.msgpack"
SVG = b"image/svg+xml"

Endpoint = Callable[..., Awaitable[Response]]
Palettes = dict[str, str | None]
Result = TypeVar("Result")


def create_app(trees: ServedTrees, palette: str | None = None, may_build: bool = True) -> FastAPI:
    """`palette` is for requests that give none."""
    # Each kind of job has a pool of its own, so that a hint never waits for a proof, a picture or a build.
    pools = {
        "hints": Pool(processes=2, niceness=5),
        "searches": Pool(processes=1, niceness=15),
        "pictures": Pool(processes=2, niceness=15),
        "builds": Pool(processes=1, niceness=15),
    }
    palettes = {name: palette_for(tree.rules, palette) for name, tree in trees.items()}

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        yield
        for pool in pools.values():
            pool.close()

    app = FastAPI(
        title="mmtree",
        summary="The next guess in a game of Mastermind.",
        version=__version__,
        # These two pages would load their scripts from a CDN.
        docs_url=None,
        redoc_url=None,
        # Its redirects are absolute, and would lose a proxy's prefix.
        redirect_slashes=False,
        lifespan=lifespan,
        responses={"4XX": {"model": Refusal, "description": "The request is refused."}},
        exception_handlers=dict.fromkeys([HTTPException, *STATUS], refuse),
        generate_unique_id_function=lambda route: route.name,
    )
    _add_answers(app, trees, palettes, pools)
    _add_documents(app, trees, palettes, may_build)
    if may_build:
        _add_building(app, palette, pools["builds"])
    return app


def _add_answers(app: FastAPI, trees: ServedTrees, palettes: Palettes, pools: dict[str, Pool]) -> None:
    @_get(app, "/v1/next", response_model=Next)
    async def next_guess(request: Request, query: Annotated[NextQuery, Query()]) -> Response:
        """What to play after a history, on the tree or off it, as `mmtree next --json` gives it."""
        tree = trees.pick(query.tree)
        pool = pools["searches" if query.strategy and strategy_named(query.strategy) in SEARCHES else "hints"]
        job = pool.run(jobs.next_guess, tree, query.history, query.strategy, query.palette or palettes[tree.name])
        hint = await _while_wanted(request, job)
        # Another search could get further than one that was cut short.
        return Document(as_json(hint), JSON, CACHE if hint["finished"] else REVALIDATE)

    @_get(app, "/v1/picture", **_gives(SVG))
    async def picture(request: Request, query: Annotated[PictureQuery, Query()]) -> Response:
        """The part of a tree that follows a history, as `mmtree render` draws it."""
        tree = trees.pick(query.tree)
        view = query.model_dump(exclude={"tree", "history", "secret", "palette"}) | {"title": tree.name}
        palette = query.palette or palettes[tree.name]
        job = pools["pictures"].run(jobs.picture, tree, query.history, query.secret, palette, view)
        return Document((await _while_wanted(request, job)).encode(), SVG, CACHE)


def _add_building(app: FastAPI, palette: str | None, builds: Pool) -> None:
    @_get(app, "/v1/build", response_model=Description)
    async def build(request: Request, query: Annotated[BuildQuery, Query()]) -> Response:
        """A new tree, described as in /v1/trees, with its bytes in `file`. The service does not keep it."""
        rules = jobs.rules_to_build(**query.model_dump())
        description = await _while_wanted(request, builds.run(jobs.build, rules, query.strategy, palette))
        return Document(as_json(description), JSON, CACHE)


def _add_documents(app: FastAPI, trees: ServedTrees, palettes: Palettes, may_build: bool) -> None:
    # The addresses are relative, so that a proxy can put the service under a prefix.
    descriptions = [
        describe(tree, f"v1/file?tree={quote_plus(name, '/')}", palettes[name]) for name, tree in trees.items()
    ]
    listing = Document(as_json(descriptions), JSON, REVALIDATE)
    files = {name: _download(tree) for name, tree in trees.items()}
    building = {"strategies": STRATEGIES, "feedback": list(FEEDBACK_RULES), "limits": jobs.BUILD_LIMITS}
    home = Document(
        page(descriptions, building if may_build else None).encode(), b"text/html; charset=utf-8", REVALIDATE
    )
    state = {"status": "ok", "version": __version__, "trees": len(trees)}
    status = Document(as_json(state), JSON, [(b"cache-control", b"no-store")])

    @_get(app, "/v1/trees", name="trees", response_model=list[Description])
    async def list_trees() -> Response:
        """Every tree that is served."""
        return listing

    @_get(app, "/v1/file", **_gives(MSGPACK))
    async def file(query: Annotated[TreeQuery, Query()]) -> Response:
        """A tree as a .msgpack file, which any of the runtimes can walk."""
        return files[trees.pick(query.tree).name]

    @_get(app, "/health")
    async def health() -> Response:
        """Answers while the server can take requests."""
        return status

    @_get(app, "/", include_in_schema=False)
    @_get(app, "/index.html", include_in_schema=False)
    async def index() -> Response:
        return home


def _get(app: FastAPI, path: str, **description: Any) -> Callable[[Endpoint], Endpoint]:
    """As `app.get`, but the route answers HEAD too, which FastAPI would describe as an operation of its own."""

    def add(endpoint: Endpoint) -> Endpoint:
        app.add_api_route(path, endpoint, methods=["GET", "HEAD"], include_in_schema=False)
        app.add_api_route(path, endpoint, **description)
        return endpoint

    return add


async def _while_wanted(request: Request, job: Coroutine[Any, Any, Result]) -> Result:
    """The job's result. The job is dropped if the client leaves first, or the server stops."""

    async def departure() -> None:
        while (await request.receive())["type"] != "http.disconnect":
            pass

    running, leaving = asyncio.create_task(job), asyncio.create_task(departure())
    leaving.add_done_callback(lambda _: running.cancel())
    try:
        return await running
    except asyncio.CancelledError:
        raise Busy("the server is stopping: try again shortly") from None
    finally:
        leaving.cancel()


def _download(tree: Tree) -> Document:
    stem = "-".join(re.findall(r"\w+", tree.name[:100], re.ASCII)) or "tree"
    attachment = b"content-disposition", f'attachment; filename="{stem}.msgpack"'.encode()
    return Document(tree.to_bytes(), MSGPACK, [*REVALIDATE, attachment])


def _gives(media_type: bytes) -> dict[str, Any]:
    """The arguments that describe a route whose answer is not JSON."""
    return {"response_class": Response, "responses": {200: {"content": {media_type.decode(): {}}}}}
