"""`mmtree serve`."""

from importlib.util import find_spec
from typing import Annotated

import typer

from mmtree_lookup.phrases import how_to_install

from ..errors import Infeasible
from .options import NameOption, PaletteOption


def command(
    trees: Annotated[
        list[str] | None,
        typer.Argument(metavar="[TREE]...", help="Files or catalogue names.  [default: the whole catalogue]"),
    ] = None,
    name: NameOption = None,
    host: Annotated[str, typer.Option(metavar="ADDRESS", help="Where to listen.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(metavar="N", min=0, max=65535, help="0 takes any free port.")] = 8000,
    workers: Annotated[int, typer.Option(metavar="N", min=1, max=256, help="How many processes answer.")] = 1,
    cors: Annotated[
        list[str] | None, typer.Option(metavar="ORIGIN", help="Let this site's pages call the service. Repeatable.")
    ] = None,
    palette: PaletteOption = None,
    no_build: Annotated[bool, typer.Option("--no-build", help="Build no trees for visitors' own rules.")] = False,
    access_log: Annotated[bool, typer.Option("--access-log", help="Print a line for each request.")] = False,
) -> None:
    """Serve the next guess over HTTP, and a page to play on.

    The page is at /, the next guess at /v1/next?tree=classic/minimax&history=1122=1,0+1344=0,1, and a description
    of every route at /openapi.json.

    \b
    Examples:
      mmtree serve
      mmtree serve mine.msgpack trees.sqlite --port 9000
      mmtree serve --workers 4 --cors https://example.org
    """
    if not all(map(find_spec, ["fastapi", "pebble", "uvicorn"])):
        raise Infeasible(f"serving needs the `serve` extra: {how_to_install('serve')}")
    from ..service.server import Settings, serve

    serve(Settings(trees or [], name, cors or [], palette, may_build=not no_build), host, port, workers, access_log)
