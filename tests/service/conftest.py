from dataclasses import replace

import pytest

import mmtree
from tests.service.servers import MARKUP, serving

pytest.importorskip("fastapi")
pytest.importorskip("uvicorn")


@pytest.fixture(scope="session")
def server():
    """The catalogue, with no options."""
    with serving() as running:
        yield running


@pytest.fixture(scope="session")
def marked_up(tmp_path_factory):
    """The file of a tree with odd rules, and a name that tries to be markup."""
    path = tmp_path_factory.mktemp("trees") / "marked-up.msgpack"
    rules = mmtree.Rules(pegs=3, symbols="0aB", blanks=True, no_repeats=True, no_leading_zero=True)
    mmtree.save(replace(mmtree.build(rules, "minimax"), name=MARKUP), path)
    return path


@pytest.fixture(scope="session")
def own_server(marked_up):
    """Two workers, given files, and CORS."""
    database = marked_up.with_name("two.sqlite")
    for name in ("classic/minimax", "no-repeats/simple"):
        mmtree.save(mmtree.load(name), database)
    origins = "--cors", "https://App.example:443/", "--cors", "http://localhost:5173"
    with serving(marked_up, database, "--workers", 2, *origins) as running:
        yield running
