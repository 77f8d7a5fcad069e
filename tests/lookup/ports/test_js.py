"""The JavaScript runtime by itself."""

import json
import shutil

import pytest

from tests.lookup.crafted import craft, node
from tests.lookup.ports.games import minimax
from tests.lookup.ports.tools import PORTS, run


@pytest.fixture
def evaluate(tmp_path):
    """The value of each expression, or the error that it throws, with `book` open on Knuth's tree."""
    shutil.copy(PORTS / "mmtree.js", tmp_path / "mmtree.mjs")
    (tmp_path / "tree").write_bytes(minimax("classic").to_bytes())

    def values(*expressions):
        (tmp_path / "main.mjs").write_text(f"""
            import {{ readFileSync }} from "node:fs";
            import {{ fromBytes }} from "./mmtree.mjs";
            const bytes = readFileSync("tree"), book = fromBytes(bytes), game = book.cursor();
            const attempt = (call) => {{ try {{ return call(); }} catch (error) {{ return String(error); }} }};
            console.log(JSON.stringify([{", ".join(f"() => {each}" for each in expressions)}].map(attempt)));
        """)
        return json.loads(run("node", "main.mjs", cwd=tmp_path))

    return values


def test_histories(evaluate):
    expected = {
        "[book.pegs, book.symbols, book.nextGuess()]": [4, "123456", "1122"],
        'book.nextGuess([["1122", [1, 0]], ["1344", [0, 1]]])': "3526",
        '({ ...book.node([["1122", [0, 3]]]) })': {"guess": "1213", "remaining": 16, "couldBeSecret": False},
        'book.nextGuess([["1122", [4, 0]]])': None,
        'book.node([["1122", [4, 0]], ["1122", [4, 0]]])': "OffTree: the game was won before 1122",
        'book.node([["1234", [1, 0]]])': "OffTree: the tree plays 1122 here, not 1234",
        'book.node([["1122", [1, 3]]])': "ImpossibleReply: no secret fits 1122=1,3 here",
        '[book.nextGuess(" 1122=1,0 1344=0,1"), book.nextGuess([[1122, 1, 0], "1344=0,1"])]': ["3526", "3526"],
        'book.nextGuess([[[1, 1, 2, 2], "1,0"]])': "1344",
        "book.node({ 1122: [1, 0] })": 'TypeError: a history is a list of turns, not {"1122":[1,0]}',
        'book.node("1122")': 'TypeError: "1122" is not a turn: write "1122=1,0" or ["1122", [1, 0]]',
        "game.reply('1', '0')": "TypeError: a count is a number, not a string",
        "game.reply(2)": "ImpossibleReply: no secret fits 1122=2 here: 2 is not a black-white reply to 4 pegs",
        f"fromBytes(Uint8Array.from({list(craft())})).nextGuess([['aa', [1, 0]]])": "AB",
    }
    assert evaluate(*expected) == list(expected.values())


def test_a_cursor_outlives_replies_that_are_not_counts(evaluate):
    strays = ["0.5, 0.5", "NaN, 0", "1", "null, null", "2 ** 32 + 1, 0"]
    *errors, following, win, late, _, again = evaluate(
        *(f"game.reply({stray})" for stray in [*strays, "1, 0", "4, 0", "4, 0"]), "game.start()", "game.guess()"
    )
    assert all(error.startswith("ImpossibleReply") for error in [*errors, late])
    assert (following, win, again) == ("1344", None, "1122")


def test_children_are_pythons(evaluate):
    def unfold(node):
        return [node.guess, node.remaining, [[list(reply), unfold(child)] for reply, child in node.children()]]

    script = "(function f(n) { return [n.guess, n.remaining, n.children().map(([r, c]) => [r, f(c)])]; })(book.root())"
    assert evaluate(script) == [unfold(minimax("classic").book.root())]


def test_opening(evaluate):
    expected = {
        "fromBytes(Uint8Array.from(bytes).buffer).nextGuess()": "1122",
        "fromBytes(Uint8Array.from([0, ...bytes]).subarray(1)).nextGuess()": "1122",
        "fromBytes(bytes.subarray(1))": "BadTree: not an mmtree file",
        f"fromBytes({list(craft(version=3))})": "BadTree: the tree has format version 3: upgrade mmtree to read it",
        f"fromBytes({list(craft(node(0, 32, 9)))}).root().children()": (
            "BadTree: the tree is damaged or cut short: build or copy it again"
        ),
        "(bytes.fill(0), book.nextGuess())": "1122",
    }
    assert evaluate(*expected) == list(expected.values())
