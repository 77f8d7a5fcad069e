"""The prebuilt trees, by name."""

from importlib.resources import files

SUFFIX = ".msgpack"


def names() -> list[str]:
    """Every GAME/STRATEGY in the catalogue."""
    games = [game for game in files("mmtree_trees").iterdir() if game.is_dir()]
    trees = [f"{game.name}/{tree.name}" for game in games for tree in game.iterdir()]
    return sorted(tree.removesuffix(SUFFIX) for tree in trees if tree.endswith(SUFFIX))


def read(name: str) -> bytes:
    """The .msgpack file of one of `names()`."""
    return files("mmtree_trees").joinpath(name + SUFFIX).read_bytes()
