"""Arguments of a plausible but wrong type are taken if they are unambiguous, and otherwise named."""

import io

import numpy as np
import pytest

import mmtree
import mmtree_lookup
from mmtree import BadInput, BadTree, Tree
from mmtree_lookup.render import chart, draw
from tests.formats.trees import tiny


def test_a_name_or_a_path_stands_for_its_tree(tmp_path):
    mmtree.save("classic/minimax", tmp_path / "t.sqlite")
    mmtree.export(tmp_path / "t.sqlite", tmp_path / "t.msgpack")
    assert mmtree.verify(tmp_path / "t.msgpack")["total"] == mmtree.verify("classic/minimax")["total"] == 5801
    assert mmtree.load(bytes(tmp_path / "t.sqlite")) == mmtree.load("classic/minimax")


@pytest.mark.parametrize("kind", [bytearray, memoryview])
def test_any_kind_of_bytes(kind):
    assert Tree.from_bytes(kind(tiny().to_bytes())) == tiny()


@pytest.mark.parametrize("integer", [np.int64, np.int32])
def test_numpy_replies_in_a_sqlite_book(integer, tmp_path):
    mmtree.save("classic/minimax", tmp_path / "t.sqlite")
    book = mmtree_lookup.open(tmp_path / "t.sqlite")
    assert book.next_guess([("1122", np.array([1, 0], integer))]) == "1344"
    assert book.cursor().reply(integer(3), integer(0)) == "1223"


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: mmtree.load(None), "path or a catalogue name, not from this NoneType"),
        (lambda: mmtree.load(tiny().to_bytes()), "from_bytes"),
        (lambda: mmtree.load(io.BytesIO()), "BytesIO"),
        (lambda: mmtree.verify(tiny().book), "this Book"),
        (lambda: mmtree.save(tiny().rules, "t.msgpack"), "this Rules"),
        (lambda: mmtree.save("t.msgpack", tiny()), "give the tree, then the path"),
        (lambda: mmtree.save(tiny(), "t.sqlite", 7), "printable text, not 7"),
        (lambda: mmtree.export(tiny(), io.StringIO(), format="json"), "written to a path"),
        (lambda: mmtree.export(tiny(), "t", format=7), "no format 7"),
        (lambda: Tree.from_bytes("t.msgpack"), "takes a path"),
    ],
)
def test_the_cause_is_named(call, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(BadInput, match=message):
        call()


def test_a_name_that_is_no_text(tmp_path):
    mmtree.save(tiny(), tmp_path / "t.sqlite", "7")
    assert mmtree.load(tmp_path / "t.sqlite", 7).name == "7"
    with pytest.raises(BadTree, match="no tree named 8"):
        mmtree_lookup.open(tmp_path / "t.sqlite", 8)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: mmtree_lookup.from_bytes(None), "takes bytes, not a NoneType"),
        (lambda: mmtree_lookup.from_bytes("t.msgpack"), "`open` takes a path"),
        (lambda: draw(tiny(), max_nodes="x"), "`max_nodes` is a number"),
        (lambda: chart({"a": "xyz"}), "a chart takes"),
    ],
)
def test_the_runtime_names_the_cause(call, message):
    with pytest.raises(ValueError, match=message):
        call()


@pytest.mark.parametrize("score", [mmtree.score, mmtree_lookup.score])
def test_codes_are_scored_in_any_plain_form(score):
    assert score(1122, "1234") == score([1, 1, 2, 2], np.array([1, 2, 3, 4])) == (1, 1)
    assert score(["red", "blue"], ("blue", "red")) == (0, 2)


@pytest.mark.parametrize(("path", "format"), [("x.svg", None), ("x.PDF", None), ("x", "png")])
def test_an_export_to_a_picture_points_to_render(path, format, tmp_path):
    with pytest.raises(mmtree.BadInput, match="mmtree render"):
        mmtree.export("classic/minimax", tmp_path / path, format=format)
