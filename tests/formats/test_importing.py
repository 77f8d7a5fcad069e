"""What `import` reads: paths from any source, and our own JSON."""

import io
import json
import re
from dataclasses import replace
from itertools import chain, count, repeat
from pathlib import Path

import pytest

import mmtree
from mmtree import BadInput, BadTree, Rules, import_paths
from mmtree.formats import importing, paths
from mmtree.formats import json as json_format
from mmtree.progress import reporting_to
from mmtree.recipe import Recipe
from mmtree.tree import unpacking
from tests.formats.trees import ODD_RULES, VARIANTS, built, dawdler, tiny

TEXT = "".join(paths.write(tiny()))


@pytest.mark.parametrize(
    "source",
    [
        lambda: TEXT,
        lambda: TEXT.splitlines(),
        lambda: iter(("\ufeff" + TEXT).splitlines(keepends=True)),
        lambda: io.StringIO(TEXT),
        lambda: io.BytesIO(TEXT.replace("\n", "\r\n").encode("utf-8-sig")),
    ],
)
def test_lines_from_anywhere(source):
    tree = import_paths(source(), tiny().rules)
    assert (tree.name, tree.nodes) == ("2x3/imported", tiny().nodes)


def test_an_open_file_gives_its_name_and_stays_open(tmp_path):
    mmtree.export("no-repeats/minimax", tmp_path / "mine.paths")
    with open(tmp_path / "mine.paths") as file:
        assert import_paths(file, "no-repeats").name == "no-repeats/mine"
        assert not file.closed


@pytest.mark.parametrize(
    ("source", "rules", "message"),
    [(7, Rules(), "not a int"), ([[("1122", (4, 0))]], Rules(), "line of text"), ([], 4, "takes Rules")],
)
def test_arguments_of_another_type(source, rules, message):
    with pytest.raises(BadInput, match=message):
        import_paths(source, rules)


def test_a_tree_file_and_a_strategy_for_other_rules_are_told_as_such(tmp_path):
    for file in "t.msgpack", "t.sqlite":
        mmtree.save(tiny(), tmp_path / file)
        with pytest.raises(BadTree, match="needs no import"):
            import_paths(tmp_path / file, None)
    with pytest.raises(BadTree, match=r"line 1: .*read as classic: check the rules"):
        import_paths(TEXT, None)


def test_json_gives_the_same_tree_back():
    cut_short = replace(tiny(), name="é", lower_bound=20, finished=False)
    for tree in *map(built, ODD_RULES), mmtree.load("no-repeats/optimal"), dawdler(100), cut_short:
        assert import_paths("".join(json_format.write(tree)), tree.rules) == tree


def edited(edit, tree=None):
    document = json.loads("".join(json_format.write(tree or tiny())))
    edit(document)
    return [json.dumps(document, sort_keys=True)]


def as_released(tree, *replacements):
    """Its export with no checksum, after these changes in a text editor."""
    text = re.sub(r' "checksum": .*\n', "", "".join(json_format.write(tree)))
    for old, new in replacements:
        assert old in text
        text = text.replace(old, new)
    return text


def swap_two_colours(document):
    """The distribution stays, and the tree is sound."""
    root = json.dumps(document["root"])
    swapped = re.sub(r'"guess": "\d+"', lambda guess: guess[0].translate(str.maketrans("56", "65")), root)
    document["root"] = json.loads(swapped)


@pytest.mark.parametrize("dropped_key", [None, "checksum"])
@pytest.mark.parametrize(
    "edit",
    [
        lambda document: document["rules"].update(guess_repeats=True),
        lambda document: document["recipe"].update(max_guesses=6),
        lambda document: document["recipe"].update(strategy="lookahead"),
        lambda document: document.update(recipe=None),
        lambda document: document.update(lower_bound=1, proved_optimal=False),
        swap_two_colours,
    ],
)
def test_any_edit_drops_the_claims(edit, dropped_key):
    document = json.loads("".join(json_format.write(mmtree.load("no-repeats/optimal"))))
    document.pop(dropped_key, None)
    edit(document)
    for indent in None, 1:
        tree = import_paths([json.dumps(document, indent=indent)], None)
        assert (tree.total, tree.recipe.strategy, tree.lower_bound) == (1446, "imported", None)
        assert not tree.proved_optimal


@pytest.mark.parametrize(
    ("strategy", "old", "new"),
    [
        ("optimal", '"guess_repeats": false', '"guess_repeats": true'),
        ("optimal", '{"strategy": "optimal"}', '{"strategy": "optimal", "max_guesses": 6}'),
        ("optimal", '"finished": true', '"finished": false'),
        ("minimax", '"proved_optimal": false', '"proved_optimal": true'),
        ("minimax", '"lower_bound": null', '"lower_bound": 1440'),
        ("minimax", '{"strategy": "minimax"}', '{"strategy": "optimal"}'),
    ],
)
def test_an_edit_by_hand_drops_the_claims_without_a_checksum(strategy, old, new):
    tree = mmtree.load(f"no-repeats/{strategy}")
    assert import_paths(as_released(tree, ("\n", "\r\n")), None) == tree
    assert import_paths(as_released(tree, (old, new)), None).recipe == Recipe("imported")


def test_a_list_without_a_checksum_loses_its_claims_with_its_constraint():
    proved = mmtree.build(VARIANTS[3], "optimal", hard=True)
    assert import_paths(as_released(proved), None) == proved
    assert not import_paths(as_released(proved, (', "hard": true', "")), None).proved_optimal


def test_an_export_with_no_command_and_no_checksum_opens_whole():
    def largest(sizes):
        return max(sizes)

    draft = replace(built(tiny().rules, "optimal"), name="2x3/optimal-draft", proved_optimal=False, finished=False)
    for tree in mmtree.build(tiny().rules, largest), draft:
        assert import_paths(as_released(tree), None) == tree


@pytest.mark.parametrize("version", [1, 2])
def test_released_json_opens_whole(version):
    data = Path(__file__).parents[1] / "data"
    assert import_paths(data / f"version-{version}.json", None) == mmtree.load(data / f"version-{version}.msgpack")


def test_stored_codes_keep_their_case(tmp_path):
    """The é stands for a letter that had no capital in the Python that built the tree."""
    tree = mmtree.build(Rules.stored({"symbols": "Aé", "secrets": ["Aé", "éA"]}))
    for file in "t.msgpack", "t.sqlite", "t.json":
        mmtree.export(tree, path := tmp_path / file)
        assert (import_paths(path, None) if file == "t.json" else mmtree.load(path)).rules.secrets == ("Aé", "éA")


def test_a_name_can_be_edited_but_holds_no_escape_codes(cli, tmp_path):
    assert import_paths(edited(lambda document: document.update(name="mine")), None) == replace(tiny(), name="mine")
    lines = edited(lambda document: document.update(name="\x1b[2J"))
    with pytest.raises(BadInput, match="printable"):
        import_paths(lines, None)
    assert import_paths(lines, None, "mine").name == "mine"
    for file in "t.msgpack", "t.sqlite":
        mmtree.save(replace(tiny(), name="\x1b[2J", recipe=Recipe("\x1b[2J")), tmp_path / file)
        shown = cli("stats", file).stdout + cli("export", file, "-f", "text").stdout
        assert "x1b[2J" in shown and "\x1b" not in shown
    assert "\x1b" not in cli("verify", "t.sqlite", "--name", "other", status=1).stderr


@pytest.mark.parametrize(
    ("start", "rest", "message"),
    [
        ('{"mmtree": 1, "rules": {}, "root": [', "[]," * 1000, "holds no tree"),
        ('{"a": "', "a" * 1000, "limit of 9,000,000 characters"),
    ],
    ids=["values", "text"],
)
def test_endless_json_is_refused(start, rest, message, monkeypatch):
    monkeypatch.setattr(importing, "MAX_STREAMED_JSON", 9_000_000)
    with pytest.raises(BadTree, match=message):
        import_paths(chain([start], repeat(rest)), None)


def test_endless_games_are_refused():
    games = ("".join(f"11={bit},0 " for bit in f"{number:040b}") + "11=2,0" for number in count())
    with pytest.raises(BadTree, match="line 1: 11=0,0 is false"):
        import_paths(games, tiny().rules)


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda document: document.pop("root"), "without the keys"),
        (lambda document: document.update(mmtree=3), "version 3: upgrade"),
        (lambda document: document.update(rules={"pegs": 0}), "rules are wrong"),
        (lambda document: document.update(rules=[]), "rules are wrong"),
        (lambda document: document.update(root=[]), "at the root: a node needs"),
        (lambda document: document["root"].update(guess="14"), "at the root: '14' holds '4'"),
        (lambda document: document["root"].update(guess="12"), "unsound"),
        (lambda document: document["root"]["replies"].pop("0,0"), "finds 5 secrets, but 2x3 has 9"),
        (lambda document: document["root"]["replies"].update({"3,0": {}}), "3,0 is not a black-white reply"),
        (lambda document: document["root"]["replies"].update({"2,0": {}}), "after a win"),
        (lambda document: document["root"]["replies"]["1,0"].clear(), "after 11=1,0: a node needs"),
    ],
)
def test_false_json(edit, message):
    with pytest.raises(BadTree, match=message):
        import_paths(edited(edit), None)


def test_broken_json_and_other_rules(tmp_path):
    for text in '{"mmtree": 1,', '{"a":' * 100_000, "// mine\n{}", "[]":
        (tmp_path / "t.json").write_text(text)
        with pytest.raises(BadTree, match=r"not valid JSON|without the keys"):
            import_paths(tmp_path / "t.json", None)
    with pytest.raises(BadTree, match="tree for 2x3, not for classic"):
        import_paths(edited(len), Rules())


def test_the_command_takes_the_rules_from_json(cli, tmp_path):
    cli("import", "-", "-o", "t.msgpack", stdin="".join(json_format.write(tiny())))
    assert (tmp_path / "t.msgpack").read_bytes() == tiny().to_bytes()


@pytest.mark.parametrize("file", ["t.paths", "t.json", "t.sqlite", "t.txt", "t.dot"])
def test_progress_rises_to_its_end_in_each_stage(file, tmp_path, monkeypatch):
    monkeypatch.setattr(unpacking, "NODES_AT_ONCE", 50)
    tree, reports = mmtree.load("no-repeats/minimax"), []
    with reporting_to(lambda report: reports.append((report.stage, report.done))):
        mmtree.export(tree, tmp_path / file)
    assert list(dict(reports)) == ["verifying", "writing"]
    if file in ("t.paths", "t.json", "t.sqlite"):
        with reporting_to(lambda report: report.stage == "reading" and reports.append((report.stage, report.done))):
            mmtree.load(tmp_path / file) if file == "t.sqlite" else import_paths(tmp_path / file, tree.rules)
        assert "reading" in dict(reports)
    for stage in dict(reports):
        done = [fraction for name, fraction in reports if name == stage]
        assert done == sorted(done) and done[0] < 0.5 and 0.99 < done[-1] <= 1
