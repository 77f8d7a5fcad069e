"""All that users may rely on. A release may add to it; a failure here for any other change means that users break."""

import inspect
import json
import re
import subprocess
import sys

import pytest

import mmtree
import mmtree_lookup
from mmtree_lookup import render
from tests.manual import page, parameters

NAMES = {
    mmtree: "Analysis BadInput BadTree Hint Infeasible NothingFits Progress Rules Tree "
    "advise analyze build export import_paths load save score verify",
    mmtree_lookup: "BadTree Book Cursor ImpossibleReply Node OffTree from_bytes hint open score secrets",
    render: "GraphvizError Picture TooLarge chart draw",
}
SIGNATURES = {
    mmtree: [
        'build(rules, strategy="entropy", *, first=None, consistent=False, sample=None, seed=None, exhaustive=False, '
        "width=None, max_guesses=None, time_limit=None, checkpoint=None, jobs=None, scheduler=None, progress=None, "
        "try_openings=False, cache_size=None, hard=False)",
        "load(source, name=None)",
        "save(tree, path, name=None)",
        "export(tree, path, *, format=None, palette=None, compact=False, depth=None)",
        "import_paths(path, rules, name=None)",
        "verify(tree)",
        "advise(tree, history=(), *, strategy=None, palette=None, consistent=False, hard=False, time_limit=None, "
        "jobs=None, cache_size=None)",
        'analyze(rules, history=(), *, tries=(), strategy="entropy", top=10, palette=None, consistent=False, '
        "hard=False, review=False, time_limit=None, jobs=None, cache_size=None)",
        'score(guess, secret, feedback="black-white")',
        "Rules(*, pegs=4, colors=None, symbols=None, no_repeats=False, guess_repeats=False, blanks=False, "
        'no_leading_zero=False, feedback="black-white", secrets=None, guesses=None)',
        "Rules.named(game, **changes)",
        "Tree.from_bytes(data)",
        "Tree.to_bytes()",
        "Tree.walk()",
        "Tree.secrets(history=())",
    ],
    mmtree_lookup: [
        "open(path, name=None)",
        "from_bytes(data)",
        "hint(book, history=(), *, consistent=False, hard=False)",
        "secrets(book, history=())",
        'score(guess, secret, feedback="black-white")',
        "Book.rules()",
        "Book.next_guess(history=())",
        "Book.node(history=())",
        "Book.root()",
        "Book.cursor()",
        "Book.check()",
        "Node.child(black, white=None)",
        "Node.children()",
        "Node.largest_part()",
        "Cursor.guess()",
        "Cursor.reply(black, white=None)",
        "Cursor.start()",
    ],
    render: [
        "draw(book, history=(), *, depth=2, secret=None, overview=False, sheet=False, palette=None, title=None, "
        "max_nodes=6000)",
        "chart(distributions, *, title=None)",
        "Picture.save(path)",
        "Picture.svg()",
        "Picture.dot()",
        "Picture.to_bytes(format)",
    ],
}

RULES = (
    "--game --colors --colours --pegs --symbols --no-repeats --repeats --guess-repeats --blanks --no-leading-zero "
    "--leading-zero --feedback --secrets --guesses"
)
SEARCH = "--consistent --hard --time-limit --cache-size --jobs -j"
COMMANDS = {
    "build": f"{RULES} --strategy --first --try-openings "
    "--consistent --hard --sample --seed --exhaustive --width --max-guesses "
    "--time-limit --checkpoint --cache-size --jobs -j --scheduler -o --output --name --json",
    "next": f"TREE HISTORY --strategy {SEARCH} {RULES} --palette --name --json",
    "play": f"TREE HISTORY --secret --guess --turns --seed --strategy {SEARCH} {RULES} --palette --name",
    "analyze": f"TREE HISTORY --try --strategy --top --review {SEARCH} {RULES} --palette --name --format --json",
    "stats": "TREE... --name --format --chart --title --json",
    "table": f"--pegs --colors --colours {RULES.replace('--colors --colours --pegs ', '')} --strategy --consistent "
    "--hard --width --max-guesses --time-limit --jobs -j -o --output --mean --format --json",
    "list": "[FILE.sqlite] --json",
    "verify": "TREE --name --prove --time-limit --checkpoint --cache-size --jobs -j --scheduler --json",
    "render": "TREE HISTORY --depth --secret --overview --sheet --palette --title --name -o --output",
    "export": "TREE --format -f -o --output --name --as --palette --compact --depth",
    "import": f"FILE {RULES} -o --output --name --json",
    "serve": "[TREE]... --name --host --port --workers --cors --palette --no-build --access-log",
}

FIGURES = (
    "name game strategy secrets total mean max first sampled recipe command distribution lower_bound "
    "proved_optimal finished"
)
HINT = "guess remaining largest_part could_be_secret source turn strategy sampled why finished"
ANALYSIS = (
    "history solved remaining remaining_secrets bits bits_per_turn possible_replies positions counts lower_bounds "
    "strategy choices classes sampled guesses tried"
)
APPRAISAL = "guess could_be_secret largest_part expected_size entropy parts replies"
TOTALS = "total lower_bound proved_optimal"
REVIEW = "guess remaining best contradicts"
CORRECTION = "kind text remaining turn reply"

ROUTES = {
    "/v1/next": "tree history palette strategy",
    "/v1/picture": "tree history palette depth secret overview",
    "/v1/trees": "",
    "/v1/file": "tree",
    "/v1/build": "pegs colors no_repeats guess_repeats blanks no_leading_zero feedback strategy",
    "/health": "",
}


def words(text):
    return set(text.split())


def assert_keys(value, keys, documented_in):
    assert set(value) == words(keys)
    assert words(keys) <= set(re.findall(r"`(\w+)`", page(documented_in)))


@pytest.mark.parametrize("package", NAMES, ids=lambda package: package.__name__)
def test_names_and_signatures(package):
    manual = page("api.md")
    assert set(package.__all__) == words(NAMES[package])
    for name in package.__all__:
        assert re.search(rf"`{name}\b", manual), name
        if inspect.isfunction(getattr(package, name)):
            assert any(call.startswith(f"{name}(") for call in SIGNATURES[package]), name
    for call in SIGNATURES[package]:
        name, function = call.partition("(")[0], package
        for part in name.split("."):
            function = getattr(function, part)
        arguments = inspect.signature(function).parameters.values()
        plain = inspect.Signature([each.replace(annotation=each.empty) for each in arguments if each.name != "self"])
        assert name + str(plain).replace("'", '"') == call
        assert f"`{call}`" in manual


def test_attributes():
    reports = []
    tree = mmtree.build(mmtree.Rules(pegs=2, colors=3), progress=reports.append)
    analysis = mmtree.analyze(tree, "11=0,0", review=True)
    with pytest.raises(mmtree.NothingFits) as refusal:
        mmtree.advise(tree, "11=0,2")
    attributes = {
        "`Rules`": (
            tree.rules,
            "pegs colors symbols no_repeats guess_repeats blanks no_leading_zero name alphabet secret_count "
            "guess_count feedback secrets guesses",
        ),
        "`Tree`": (
            tree,
            "name rules book figures total mean max distribution lower_bound proved_optimal finished command openings",
        ),
        "`Progress`": (reports[0], "stage done total lower_bound"),
        "`Hint`": (mmtree.advise(tree), f"as_json {HINT} {TOTALS}"),
        "`Analysis`": (analysis, f"as_json rules {ANALYSIS} review"),
        "each of `guesses` and `tried`": (analysis.guesses[0], f"{APPRAISAL} {TOTALS}"),
        "each of `review`": (analysis.review[0], f"{REVIEW} total best_total proved_optimal"),
        "`NothingFits`": (refusal.value, "as_json turn without_turn corrections"),
        "each of `corrections`": (refusal.value.corrections[0], f"{CORRECTION} rules"),
        "`Book`": (tree.book, "pegs symbols feedback"),
        "`Node`": (tree.book.root(), "guess remaining could_be_secret"),
    }
    tables = re.findall(r"\| class \| attributes \|\n.*\n((?:\|.*\n)+)", page("api.md"))
    documented = dict(re.findall(r"^\| (.*?) \| (.*)", "".join(tables), re.M))
    assert documented.keys() == attributes.keys()
    for label, (value, names) in attributes.items():
        assert words(names) <= set(dir(value)), label
        assert words(names) == set(re.findall(r"`(\w+)(?:\(\))?`", documented[label])), label


def test_errors():
    assert mmtree.BadTree is mmtree_lookup.BadTree
    assert all(issubclass(error, ValueError) for error in (mmtree.BadInput, mmtree.Infeasible, render.TooLarge))
    assert issubclass(mmtree.NothingFits, mmtree_lookup.ImpossibleReply)
    assert issubclass(render.GraphvizError, OSError)
    assert vars(mmtree.Infeasible()) == {"limit": None, "proved": False}
    assert vars(mmtree.BadInput()) == {"argument": None, "turn": None, "line": None}
    with pytest.raises(ValueError, match="differ in length"):
        mmtree.score("12", "123")


def test_commands_and_flags():
    assert parameters() == {verb: text.split() for verb, text in COMMANDS.items()}


def test_the_keys_of_a_trees_figures(cli):
    small = "--pegs", 2, "-o", "t.sqlite", "--json"
    assert_keys(json.loads(cli("build", *small).stdout), f"{FIGURES} path", "commands.md")
    verified = json.loads(cli("verify", "t.sqlite", "--json").stdout)
    assert_keys(verified, f"{FIGURES} verified proof_repeated", "commands.md")
    refuted = json.loads(cli("verify", "classic/simple", "--prove", "--json", status=1).stdout)
    assert_keys(refuted, "error verified proof_repeated total better_total lower_bound", "commands.md")
    assert_keys(json.loads(cli("stats", "t.sqlite", "--json").stdout)[0], FIGURES, "commands.md")
    assert_keys(json.loads(cli("list", "t.sqlite", "--json").stdout)[0], f"{FIGURES} size", "commands.md")
    games = cli("export", "t.sqlite", "--format", "paths").stdout
    assert_keys(json.loads(cli("import", "-", *small, stdin=games).stdout), f"{FIGURES} path", "commands.md")


def test_the_keys_of_next(cli):
    assert_keys(json.loads(cli("next", "classic/minimax", "--json").stdout), HINT, "playing.md")
    refusal = json.loads(cli("next", "classic/minimax", "1122=1,3", "--json", status=3).stdout)
    assert_keys(refusal, "error remaining turn corrections without_turn", "playing.md")
    assert_keys(refusal["corrections"][0], f"{CORRECTION} flags", "playing.md")


def test_the_keys_of_analyze(cli):
    analysis = json.loads(cli("analyze", "1122=0,3", "--try", "1234", "--json").stdout)
    assert_keys(analysis, f"game {ANALYSIS}", "playing.md")
    assert_keys(analysis["counts"]["1"], "min max", "playing.md")
    assert_keys(analysis["lower_bounds"], "information counting", "playing.md")
    assert_keys(analysis["guesses"][0], APPRAISAL, "playing.md")
    assert_keys(analysis["guesses"][0]["replies"][0], "reply remaining", "playing.md")
    assert_keys(analysis["tried"][0], f"{APPRAISAL} ruled_out_by", "playing.md")


def test_the_keys_of_a_search_and_a_review(cli):
    position = "--colors", 3, "1122=0,3", "--json"
    search = *position, "--strategy", "optimal"
    assert_keys(json.loads(cli("next", *search).stdout), f"{HINT} {TOTALS}", "playing.md")
    analysis = json.loads(cli("analyze", *search, "--try", "1233", "--review").stdout)
    assert_keys(analysis, f"game {ANALYSIS} review", "playing.md")
    assert_keys(analysis["guesses"][0], f"{APPRAISAL} {TOTALS}", "playing.md")
    assert_keys(analysis["tried"][0], f"{APPRAISAL} {TOTALS} ruled_out_by", "playing.md")
    assert_keys(analysis["review"][0], f"{REVIEW} total best_total proved_optimal", "playing.md")
    assert_keys(json.loads(cli("analyze", *position, "--review").stdout)["review"][0], REVIEW, "playing.md")


def test_routes():
    pytest.importorskip("fastapi")
    from mmtree.formats.html import describe
    from mmtree.service.app import create_app
    from mmtree.service.trees import read_trees

    trees = read_trees(["classic/minimax"])
    description = create_app(trees).openapi()
    routes = {
        (method, path): {each["name"] for each in route.get("parameters", [])}
        for path, methods in description["paths"].items()
        for method, route in methods.items()
    }
    assert routes == {("get", path): words(names) for path, names in ROUTES.items()}
    assert all(f"| `{path}` |" in page("service.md") for path in ROUTES)
    assert set(description["components"]["schemas"]["Next"]["properties"]) == words(HINT)
    assert set(describe(trees["classic/minimax"], "")) == words(f"{FIGURES} rules colors file")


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
