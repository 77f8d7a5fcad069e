"""The trees that are served. All are read at the start, so a request never leads to a file."""

from collections.abc import Sequence

from mmtree_lookup.palette import colors

from .. import catalogue
from ..errors import BadInput, naming
from ..formats.sources import open_all, open_catalogue
from ..game import Rules
from ..tree import Tree
from ..tree.verify import verify


class NotServed(LookupError):
    """The request names no tree that is served."""


class ServedTrees(dict[str, Tree]):
    def pick(self, name: str | None) -> Tree:
        """`Classic/Knuth` is `classic/minimax`. The name can be left out where one tree is served."""
        if name is None:
            if len(self) > 1:
                raise BadInput(f"name a tree, as in tree={next(iter(self))}: /v1/trees lists all {len(self)}")
            return next(iter(self.values()))
        if tree := self.get(name) or self.get(catalogue.own_spelling(name)):
            return tree
        raise NotServed(f"no tree {name[:100]!r} is served: /v1/trees lists those that are")


def read_trees(sources: Sequence[str], name: str | None = None, *, verified: bool = False) -> ServedTrees:
    """Every tree of these sources, or else the catalogue. `name` picks one tree of a SQLite file.

    `verified` replays each tree, so that one with true checksums but false contents raises BadTree now.
    """
    trees, homes = ServedTrees(), dict[str, str]()
    if not sources:
        if name is not None:
            raise BadInput("`name` picks a tree of a SQLite file: give the file, or write a catalogue name as TREE")
        return ServedTrees({tree.name: tree for tree in open_catalogue()})
    for source in sources:
        for tree in open_all(source, name):
            if tree.name in trees:
                raise BadInput(
                    f"{homes[tree.name]} and {source} both hold a tree named {tree.name!r}, and requests go by name: "
                    "leave one out, or serve it on another port"
                )
            with naming(f"{source}, {tree.name}"):
                trees[tree.name], homes[tree.name] = tree.loaded(), source
                if verified:
                    verify(tree)
    return trees


def palette_for(rules: Rules, palette: str | None) -> str | None:
    """The server's palette, unless this game has more colours than it names."""
    try:
        colors(rules.alphabet, palette)
    except ValueError:
        return None
    return palette
