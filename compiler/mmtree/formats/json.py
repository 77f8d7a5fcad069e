"""The `json` format: nested nodes, one a line, for programs with a JSON parser and no runtime."""

import json
from collections.abc import Iterator
from dataclasses import asdict

from mmtree_lookup.core import VERSION

from ..tree import Tree
from .walk import walk


def write(tree: Tree) -> Iterator[str]:
    head = {"mmtree": VERSION, "rules": asdict(tree.rules)} | tree.figures
    yield "{\n" + "".join(f" {json.dumps(key)}: {json.dumps(value)},\n" for key, value in head.items())
    # Each node is left open until the next shows whether it has children.
    open_nodes = 0
    for depth, (black, white), node in walk(tree.book):
        if depth:
            yield "}}" * (open_nodes - depth) + (",\n" if open_nodes > depth else "\n")
        key = f"{black},{white}" if depth else "root"
        wins = "true" if node.could_be_secret else "false"
        fields = f'"guess": "{node.guess}", "remaining": {node.remaining}, "could_be_secret": {wins}'
        yield f'{" " * depth} "{key}": {{{fields}, "replies": {{'
        open_nodes = depth + 1
    yield "}}" * open_nodes + "\n}\n"
