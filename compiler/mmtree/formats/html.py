"""One web page that plays and explores trees. With its tree inside, it works offline."""

import json
from base64 import b64encode
from collections.abc import Iterable, Iterator
from importlib.resources import files
from string import Template
from typing import Any

from mmtree_lookup.palette import MARKS, is_tiled

from ..game import SWITCHES
from ..tree import Tree
from .embedding import Palette, colors_by_symbol
from .js import runtime

# What a description tells of the rules. The lists can be long, and the tree's file has them.
RULES = ("pegs", "symbols", *SWITCHES, "alphabet", "feedback", "has_lists")


def write(tree: Tree, palette: Palette = None) -> Iterator[str]:
    yield page([describe(tree, palette=palette)])


def describe(tree: Tree, file_url: str | None = None, palette: Palette = None) -> dict[str, Any]:
    """What a client needs to offer a tree and draw its pegs. With no `file_url`, the address holds the tree's bytes."""
    rules = tree.rules
    has_tiles = palette is None and is_tiled(rules.alphabet, rules.has_lists)
    return tree.figures | {
        "rules": {name: getattr(rules, name) for name in RULES},
        "colors": {} if has_tiles else colors_by_symbol(tree, palette),
        "file": file_url or _data_url("application/octet-stream", tree.to_bytes()),
    }


def page(descriptions: Iterable[dict[str, Any]], building: dict[str, Any] | None = None) -> str:
    """The whole document. `building` says what its form for rules may ask of the service.

    An import map holds each ES module as it was written, so nothing is bundled.
    """
    sources = {source.name: source for source in files("mmtree.page").iterdir()}
    scripts = {name: sources[name].read_bytes() for name in sorted(sources) if name.endswith(".js")}
    scripts["mmtree.js"] = runtime().encode()
    styles = [sources[name].read_text("utf-8") for name in ("frame.css", "game.css")]
    styles += [f".{name} {{ --fill: {fill}; --ink: {ink}; }}" for name, fill, ink in MARKS.values()]
    return Template(sources["index.html"].read_text("utf-8")).substitute(
        icon=_data_url("image/svg+xml", sources["icon.svg"].read_bytes()),
        style="\n".join(styles),
        modules=json.dumps({"imports": {name: _data_url("text/javascript", text) for name, text in scripts.items()}}),
        # Only `<` can end a script element, and JSON has another way to spell it.
        offer=json.dumps({"trees": list(descriptions), "building": building}).replace("<", "\\u003c"),
    )


def _data_url(media_type: str, content: bytes) -> str:
    return f"data:{media_type};base64,{b64encode(content).decode()}"
