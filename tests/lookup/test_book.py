import io
import pickle
import sqlite3
import subprocess
import sys
from contextlib import closing

import msgpack
import numpy as np
import pytest

import mmtree
import mmtree_lookup
from mmtree_lookup import BadTree, ImpossibleReply, core, from_bytes
from mmtree_lookup.book import book_on
from mmtree_lookup.description import read_description
from tests.lookup.crafted import craft, craft_2, flip, leaf, node_2
from tests.lookup.ports.games import minimax


@pytest.fixture(params=["tree.msgpack", "tree.sqlite"], scope="module")
def path(request, tmp_path_factory):
    path = tmp_path_factory.mktemp("book") / request.param
    mmtree.save(minimax("classic"), path)
    return path


@pytest.fixture
def knuth(path):
    return mmtree_lookup.open(path)


def walk(node):
    return [node] + [each for _, child in node.children() for each in walk(child)]


@pytest.mark.parametrize(
    "history",
    [
        "1122=1,2 1213=0,3",
        " 1122=1,2\n1213=0,3 ",
        "1122=1,2, 1213=0,3",
        {(1, 1, 2, 2): (1, 2), "1213": (0, 3)},
        ["1122=1,2", ("1213", "0,3")],
        [("1122", 1, 2), [1213, [0, 3]]],
        [(np.str_("1122"), np.array([1, 2], np.uint8)), ("1213", (np.uint8(0), np.int64(3)))],
    ],
)
def test_a_history_is_taken_in_any_plain_form(knuth, history):
    assert knuth.next_guess(history) == "1145"


@pytest.mark.parametrize("history", ["1122", "1122 1,0", ("1122", (1, 0)), [None], [("1122",)], None, 5])
def test_what_is_no_history_is_refused_by_name(knuth, history):
    with pytest.raises(ValueError, match=r"is not a turn: write|is a list of turns"):
        knuth.node(history)


@pytest.mark.parametrize("reply", [1, "GY--", None, (0.5, 0.5), (1, 0, 0), (0, 5), (-1, 2), {}])
def test_what_is_no_reply_is_refused_by_name(knuth, reply):
    with pytest.raises(ImpossibleReply, match="not a black-white reply to 4 pegs"):
        knuth.root().child(reply)


def test_nodes_are_values(knuth, path):
    nodes = walk(knuth.root())
    assert len(set(nodes)) == len(nodes) == 1378
    assert nodes == walk(mmtree_lookup.open(path).root())
    assert pickle.loads(pickle.dumps(nodes[5])) == nodes[5]
    assert repr(knuth.node("1122=1,0")) == "<Node 1344: turn 2, 256 remaining>"


def test_nodes_of_different_trees_differ():
    ours, theirs = (mmtree.load(f"classic/{name}").book.root() for name in ("most-parts", "expected-size"))
    assert ours.guess == theirs.guess and ours != theirs


@pytest.mark.parametrize("game", ["classic", "blanks", "hit-and-blow"])
def test_a_book_knows_its_rules(game):
    assert minimax(game).book.rules() == {"pegs": 4, "symbols": "123456", "feedback": "black-white"} | {
        "blanks": game == "blanks",
        **dict.fromkeys(["no_repeats", "guess_repeats"], game == "hit-and-blow"),
        "no_leading_zero": False,
        "secrets": None,
        "guesses": None,
    }


def test_a_book_knows_its_recipe(knuth):
    assert knuth.about["recipe"] == {"strategy": "minimax"}


def test_the_description_is_read_as_msgpack_reads_it():
    numbers = [sign * (2**bits - 1) for bits in (0, 5, 7, 8, 15, 16, 31, 32, 63) for sign in (1, -1)]
    sized = [["é" * size, [None] * size, dict.fromkeys(map(str, range(size)))] for size in (0, 15, 16, 200, 2**16)]
    about = {"recipe": {"consistent": True, "seed": 2**64 - 1}, "more": [False, 0.1, numbers, sized]}
    entry = msgpack.packb("about") + msgpack.packb(about)
    assert read_description(entry) == about
    for damaged in b"", entry[:100], b"\xa5about\x90", b"\xa5about" + b"\x91" * 10_000:
        with pytest.raises(BadTree, match="description is damaged"):
            read_description(damaged)


def test_version_2_plays_words():
    book = from_bytes(craft_2())
    assert (book.feedback, book.symbols, book.next_guess()) == ("wordle", "AÉ語", "AA")
    assert {reply: node.guess for reply, node in book.root().children()} == {"--": "語語", "-G": "ÉA", "G-": "AÉ"}
    assert (book.next_guess("aa=-g"), book.next_guess([("AA", "-G"), ("éa", "GG")])) == ("ÉA", None)
    assert (book.rules()["secrets"], book.rules()["guesses"]) == (["AÉ", "ÉA", "語語"], ["AA"])
    assert from_bytes(craft_2(flags=8)).rules()["guesses"] == "all"
    with pytest.raises(ImpossibleReply, match=r"no secret fits AA=YY here$"):
        book.cursor().reply("YY")


def test_no_blacks_is_a_reply():
    book = from_bytes(
        craft_2(node_2(0, True, 2, {0: leaf(1)}), symbols="AB", numbers=(), pegs=1, feedback=b"black-only")
    )
    assert book.cursor().reply(0) == book.next_guess("A=0") == book.next_guess([("A", np.int8(0))]) == "B"
    assert book.cursor().reply(1) is None


@pytest.mark.parametrize("data", [craft(version=3), craft_2(version=3), craft_2(feedback=b"jotto")])
def test_a_later_tree_asks_for_an_upgrade(data):
    with pytest.raises(BadTree, match="upgrade mmtree"):
        from_bytes(data)


def test_damage_to_version_2_never_becomes_a_wrong_word():
    def words(data):
        book = book_on(core.File(io.BytesIO(data)))
        return [node.guess for node in walk(book.root())]

    for offset in range(len(craft_2())):
        with pytest.raises(BadTree):
            words(flip(craft_2(), offset))


def test_the_cores_open_spares_the_locks_on_a_database(tmp_path):
    path = tmp_path / "app.sqlite"
    rival = f"import sqlite3; sqlite3.connect({str(path)!r}, timeout=0).execute('BEGIN IMMEDIATE')"
    with closing(sqlite3.connect(path, isolation_level=None)) as app:
        app.executescript("CREATE TABLE scores (score); BEGIN IMMEDIATE")
        with pytest.raises(BadTree, match="not an mmtree file"):
            core.open(path)
        assert "locked" in subprocess.run([sys.executable, "-c", rival], capture_output=True, text=True).stderr
