"""What `import` reads: paths from any source, and our own JSON."""

import io
import json
from dataclasses import replace

import pytest

import mmtree
from mmtree import BadInput, BadTree, Rules, import_paths
from mmtree.formats import json as json_format
from mmtree.formats import paths
from mmtree.progress import reporting_to
from mmtree.tree import unpacking
from tests.formats.trees import ODD_RULES, built, dawdler, tiny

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


def edited(edit):
    document = json.loads("".join(json_format.write(tiny())))
    edit(document)
    return [json.dumps(document, sort_keys=True)]


def test_json_with_other_nodes_loses_its_description():
    other = json.loads("".join(json_format.write(built(tiny().rules, "entropy"))))
    tree = import_paths(edited(lambda document: document.update(root=other["root"], proved_optimal=True)), None)
    assert (tree.total, tree.recipe.strategy, tree.proved_optimal) == (other["total"], "imported", False)


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda document: document.pop("root"), "without the keys"),
        (lambda document: document.update(mmtree=3), "version 3: upgrade"),
        (lambda document: document.update(rules={"pegs": 0}), "rules are wrong"),
        (lambda document: document.update(rules=[]), "rules are wrong"),
        (lambda document: document.update(lower_bound=99), "lower bound"),
        (lambda document: document.update(recipe=None), "description is damaged"),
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


def test_broken_json_and_other_rules():
    for text in '{"mmtree": 1,', '{"a":' * 100_000:
        with pytest.raises(BadTree, match="not JSON"):
            import_paths([text], None)
    with pytest.raises(BadTree, match="tree for 2x3, not for classic"):
        import_paths(edited(len), Rules())


def test_the_command_takes_the_rules_from_json(cli, tmp_path):
    cli("import", "-", "-o", "t.msgpack", stdin="".join(json_format.write(tiny())))
    assert (tmp_path / "t.msgpack").read_bytes() == tiny().to_bytes()


@pytest.mark.parametrize("file", ["t.paths", "t.json", "t.sqlite", "t.txt", "t.dot"])
def test_progress_rises_to_its_end_in_each_stage(file, tmp_path, monkeypatch):
    monkeypatch.setattr(unpacking, "NODES_AT_ONCE", 50)
    tree, reports = mmtree.load("no-repeats/minimax"), []
    with reporting_to(lambda report: reports.append(report[:2])):
        mmtree.export(tree, tmp_path / file)
    assert list(dict(reports)) == ["verifying", "writing"]
    if file in ("t.paths", "t.json", "t.sqlite"):
        with reporting_to(lambda report: report.stage == "reading" and reports.append(report[:2])):
            mmtree.load(tmp_path / file) if file == "t.sqlite" else import_paths(tmp_path / file, tree.rules)
        assert "reading" in dict(reports)
    for stage in dict(reports):
        done = [fraction for name, fraction in reports if name == stage]
        assert done == sorted(done) and done[0] < 0.5 and 0.99 < done[-1] <= 1
