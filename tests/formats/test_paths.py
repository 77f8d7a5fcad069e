import random
from contextlib import suppress

import pytest

from mmtree import Rules, export, import_paths, load, verify
from mmtree.formats import paths
from mmtree_lookup import BadTree
from tests.formats.trees import ODD_RULES, built, dawdler

RULES = Rules(pegs=2, symbols="AB")
GAMES = ["AA=2,0", "AA=0,0 BB=2,0", "AA=1,0 AB=2,0", "AA=1,0 AB=0,2 BA=2,0"]
TEXT = "".join(game + "\n" for game in GAMES)


@pytest.fixture
def read(tmp_path):
    def read(text, rules=RULES):
        (tmp_path / "mine.paths").write_bytes(text.encode() if isinstance(text, str) else text)
        return import_paths(tmp_path / "mine.paths", rules)

    return read


@pytest.mark.parametrize(
    "tree",
    [*(lambda rules=rules: built(rules) for rules in ODD_RULES), lambda: load("classic/knuth"), lambda: dawdler(100)],
)
def test_a_tree_survives_with_its_lines_in_any_order(tree, read, tmp_path):
    tree = tree()
    export(tree, tmp_path / "out", format="paths")
    lines = (tmp_path / "out").read_text().splitlines()
    assert len(lines) == tree.rules.secret_count
    random.Random(1).shuffle(lines)
    assert read("\n".join(lines), tree.rules).packed == tree.packed


@pytest.mark.parametrize(
    "text",
    [
        TEXT,
        TEXT.lower(),
        TEXT.rstrip(),
        "\ufeff" + TEXT.replace("\n", "\r\n"),
        TEXT.replace("\n", "\r"),
        TEXT.replace("\n", " \n\n\t \n  "),
        TEXT.replace(" ", "\t"),
        TEXT.replace(" ", "\xa0 "),
        TEXT.replace("=", " = ").replace(",", ", "),
        "# AA=2,0\n" + TEXT.replace("\n", "# won\n"),
        "AA\nAA,BB\naa, ab,\nAA AB BA\n",
        '"AA";;\n"AA";"BB";\n"AA";"AB";\n"AA";"AB";"BA"\n',
        TEXT.replace("=", " "),
        b"# caf\xe9\n" + TEXT.encode(),
    ],
)
def test_ordinary_spellings(text, read):
    tree = read(text)
    assert "".join(paths.write(tree)) == TEXT
    assert (tree.name, tree.recipe.strategy, tree.command) == ("2x2-AB/mine", "imported", None)


@pytest.mark.parametrize(
    ("last_line", "fault"),
    [
        ("AA=1,0 AB=1,0 BA=2,0", "line 5: AB=1,0 is false: the secret BA gives AB=0,2"),
        ("AA=1,0 BA=2,0", "line 5: guess 2 is BA, but line 4 plays AB"),
        ("AA=1,0 AB=2,0", "line 5: the secret AB was found already, on line 4"),
        ("AA=1,0 AB=0,2", "line 5: .* without a win"),
        ("AA=1,0 AB=0,2 BA=2,0 BA=2,0", "line 5: the game goes on after its win"),
        ("AA=1,0 AB=0,2 CA=2,0", "line 5: 'CA' holds 'C'"),
        ("AA=1,0 AB=0,2 BAA=2,0", "line 5: 'BAA' has 3 pegs"),
        ("AA=1,0 AB BA=2,0", "line 5: 'AB' is not a turn"),
        ("AA=1,0 " * 100 + "BA=2,0", "line 5: 101 turns are past the limit"),
        (" " * paths.MAX_LINE, "line 5: it reaches the limit"),
        ("", "3 of the 4 secrets .* No line finds BA, which parts from line 4 at AA=1,0 AB=0,2"),
    ],
    ids=lambda value: value[:24],
)
def test_a_false_or_incomplete_strategy_is_refused_with_its_line(last_line, fault, read):
    with pytest.raises(BadTree, match=r"mine\.paths: .*" + fault):
        read("\n".join(["# A comment counts as a line.", *GAMES[:-1], last_line]))


@pytest.mark.parametrize(
    "text", ["AA=GG\nAA=BB BB=GG\naa=gb ab=gg\nAA=BG BA=GG", "AA GG\nAA,BB\nAA GB AB GG\nAA.BG.BA.GG"]
)
def test_b_is_a_grey_mark(text, read):
    assert read(text, RULES.modified(feedback="wordle")).total == 7


def test_other_refusals(read):
    with pytest.raises(BadTree, match="no game"):
        read("# nothing\n")
    with pytest.raises(BadTree, match=r"line 1: .*UTF-8"):
        read(TEXT.encode("utf-16"))
    with pytest.raises(BadTree, match=r"line 1: AA can be a guess but not the secret, since it repeats"):
        read(TEXT, Rules(pegs=2, symbols="AB", no_repeats=True, guess_repeats=True))


def test_whatever_is_accepted_is_sound(read):
    dice, accepted = random.Random(2), 0
    for _ in range(300):
        text, place = bytearray(TEXT.encode()), dice.randrange(len(TEXT))
        text[place : place + dice.randrange(3)] = dice.choices(b"ABab012=,# \n\0\xff", k=dice.randrange(3))
        tree = None
        with suppress(BadTree):
            tree = read(bytes(text))
        if tree:
            assert verify(tree)["total"] == 8
            accepted += 1
    assert 20 < accepted < 280
