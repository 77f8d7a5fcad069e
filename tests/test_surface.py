"""The manual's names, signatures, attributes, keys and routes are those of the code."""

import inspect
import json
import re
import subprocess
import sys
from importlib import import_module

import pytest

import mmtree
import mmtree_lookup
from mmtree_lookup import render
from tests.manual import page

API = dict(re.findall(r"^## (.*)\n((?:(?!## ).*\n)*)", page("api.md"), re.M))


def words(text):
    return set(text.split())


def rows(heading, text):
    """The first cell and the rest of each row, in the tables with this heading."""
    tables = re.findall(rf"^\| {heading} \|.*\n.*\n((?:\|.*\n)+)", text, re.M)
    return dict(re.findall(r"^\| (.*?) \|(.*)", "".join(tables), re.M))


def names_in(text):
    return set(re.findall(r"`(\w+)(?:\(\))?`", text))


def keys_of(value):
    """At any depth, but for those that are symbols."""
    if isinstance(value, dict):
        return {key for key in value if key.isidentifier()} | keys_of(list(value.values()))
    return set().union(*map(keys_of, value)) if isinstance(value, list) else set()


@pytest.mark.parametrize("name", ["mmtree", "mmtree_lookup", "mmtree_lookup.render"])
def test_names_and_signatures(name):
    package, calls = import_module(name), re.findall(r"`(.*?)`", " ".join(rows("function", API[name])))
    shown = {re.match(r"\w+", call)[0] for call in calls}
    shown |= names_in(" ".join([*rows("class", API[name]), *rows("error", API[name])]))
    assert set(package.__all__) == shown - words("guesses tried review corrections")
    for call in calls:
        function = package
        for part in (path := call.partition("(")[0]).split("."):
            function = getattr(function, part)
        arguments = inspect.signature(function).parameters.values()
        plain = inspect.Signature([each.replace(annotation=each.empty) for each in arguments if each.name != "self"])
        assert path + str(plain).replace("'", '"') == call


def test_attributes():
    reports = []
    tree = mmtree.build(mmtree.Rules(pegs=2, colors=3), progress=reports.append)
    analysis = mmtree.analyze(tree, "11=0,0", review=True)
    with pytest.raises(mmtree.NothingFits) as refusal:
        mmtree.advise(tree, "11=0,2")
    values = {
        "`Rules`": tree.rules,
        "`Tree`": tree,
        "`Progress`": reports[0],
        "`Hint`": mmtree.advise(tree),
        "`Analysis`": analysis,
        "each of `guesses` and `tried`": analysis.guesses[0],
        "each of `review`": analysis.review[0],
        "`NothingFits`": refusal.value,
        "each of `corrections`": refusal.value.corrections[0],
        "`Book`": tree.book,
        "`Node`": tree.book.root(),
    }
    for label, attributes in rows("class", page("api.md")).items():
        assert names_in(attributes) <= set(dir(values.pop(label))), label
    assert not values


def test_errors():
    assert mmtree.BadTree is mmtree_lookup.BadTree
    assert all(issubclass(error, ValueError) for error in (mmtree.BadInput, mmtree.Infeasible, render.TooLarge))
    assert issubclass(mmtree.NothingFits, mmtree_lookup.ImpossibleReply)
    assert issubclass(render.GraphvizError, OSError)
    assert vars(mmtree.Infeasible()) == {"limit": None, "proved": False}
    assert vars(mmtree.BadInput()) == {"argument": None, "turn": None, "line": None}


def test_the_keys_of_a_trees_figures(cli):
    def keys(*arguments, status=0):
        printed = json.loads(cli(*arguments, "--json", status=status).stdout)
        return set(printed[0] if isinstance(printed, list) else printed)

    table = rows("key", page("commands.md"))
    built, verified, listed = keys("build", "--pegs", 2, "-o", "t.db"), keys("verify", "t.db"), keys("list", "t.db")
    assert built | verified | listed == names_in(" ".join(table))
    assert keys("stats", "t.db") == built & verified & listed
    assert keys("verify", "classic/simple", "--prove", status=1) <= names_in(" ".join([*table, *table.values()]))


def test_the_keys_of_next_and_analyze(cli):
    position = "--colors", 3, "1122=0,3", "--json", "--strategy", "optimal", "--max-guesses", 9
    hint = json.loads(cli("next", *position).stdout)
    analysis = json.loads(cli("analyze", *position, "--try", "1233", "--review").stdout)
    refusal = json.loads(cli("next", "classic/minimax", "1122=1,3", "--json", status=3).stdout)
    hints, analyses = page("playing.md").split("## Analysis")
    assert set(hint) == names_in(" ".join(rows("`--json` key", hints)))
    assert set(analysis) == names_in(" ".join(rows("`--json` key", analyses)))
    assert keys_of(refusal) <= names_in(hints) and keys_of(analysis | {"choices": None}) <= names_in(analyses)


def test_routes():
    pytest.importorskip("fastapi")
    from mmtree.service.app import create_app
    from mmtree.service.trees import read_trees

    description = create_app(read_trees(["classic/minimax"])).openapi()
    routes = {
        f"`{path}`": {each["name"] for each in methods["get"].get("parameters", [])}
        for path, methods in description["paths"].items()
    }
    documented = rows("`GET` or `HEAD`", page("service.md"))
    assert routes | {"`/openapi.json`": set()} == {
        path: set(re.findall(r"`(\w+)", cells.partition("|")[0])) for path, cells in documented.items()
    }
    hint = mmtree.advise("classic", "1122=0,3", strategy="optimal", max_guesses=9).as_json()
    assert set(description["components"]["schemas"]["Next"]["properties"]) == set(hint)


def modules_after(code, *arguments):
    report = "import atexit, sys; atexit.register(lambda: print(*sys.modules, file=sys.stderr))\n"
    done = subprocess.run([sys.executable, "-c", report + code, *arguments], capture_output=True, text=True, check=True)
    return words(done.stderr)


def test_the_runtime_loads_little():
    modules = modules_after("import mmtree_lookup")
    assert "mmtree_lookup.core" in modules
    assert not modules & words("sqlite3 graphviz mmtree numpy msgpack")


@pytest.mark.parametrize("suffix", [".msgpack", ".sqlite"])
def test_a_lookup_on_the_tree_loads_no_compiler(suffix, tmp_path):
    path = tmp_path / f"knuth{suffix}"
    mmtree.save(mmtree.load("classic/minimax"), path)
    modules = modules_after("from mmtree.cli import main; main()", "next", path, "1122=1,0")
    assert "mmtree.cli.next" in modules
    assert not modules & words("numpy sqlite_utils graphviz rich mmtree.search mmtree.formats.targets")
