"""A sheet is read as a person reads it: by its words, where they stand, and the shade behind them."""

import re
from collections import Counter
from itertools import pairwise
from typing import NamedTuple

import pytest

import mmtree
from mmtree import Rules
from mmtree_lookup.feedback import spell_reply
from mmtree_lookup.render import TooLarge, draw
from tests import oracle
from tests.formats.hostile import NAMES
from tests.lookup.render.svgs import SVG, dots_an_inch, parse, texts, words

KNUTH = mmtree.load("classic/minimax")
SHADES = {"#000000": "black", "#d9d9d9": "grey"}


class Mark(NamedTuple):
    """A word or a box, by its edges on the page."""

    top: float
    left: float
    bottom: float
    right: float
    text: str
    size: float = 0


def marks(element, x=0, y=0):
    dx, dy = map(float, re.findall(r"[\d.]+", element.get("transform", "0 0")))
    x, y = x + dx + float(element.get("x", 0)), y + dy + float(element.get("y", 0))
    if element.tag == SVG + "rect":
        yield Mark(y, x, y + float(element.get("height")), x + float(element.get("width")), element.get("fill"))
    elif element.tag == SVG + "text":
        size, text = float(element.get("font-size")), element.text
        # Courier's widths, or Helvetica's.
        widths = {",": 0.278, ".": 0.278, "t": 0.278, "…": 1} if not element.get("font-family") else {}
        usual = 0.6 if element.get("font-family") else 0.556
        width = size * sum(widths.get(letter, 1 if letter > "\u3000" else usual) for letter in text)
        left = x - width * (element.get("text-anchor") == "end")
        yield Mark(y - 0.72 * size, left, y, left + width, text, size)
    for child in element:
        yield from marks(child, x, y)


class Reading:
    """`plays` has the guess after each series of replies, and `cuts` has those that are marked."""

    def __init__(self, picture):
        self.svg = parse(picture)
        everything = list(marks(self.svg))
        rules = [mark for mark in everything if not mark.size and mark.bottom - mark.top < 1]
        start = min((rule.top for rule in rules), default=792)
        self.title, first, *legend = [mark.text for mark in everything if mark.size and mark.top < start]
        self.legend = " ".join(legend).replace("\u200e", "")
        self.words = [mark for mark in everything if mark.size and mark.top >= start]
        self.plays, self.cuts, self.beside = {(): first.split()[2]}, {()} if "…" in first else set(), 0
        self._bars = [shade for shade in SHADES.values() if f"a {shade} bar is" in self.legend]
        self._path = ()
        ends = sorted(rule.right + 1 for rule in rules)
        for edge, right in pairwise([0, *(end for end, following in pairwise([*ends, 1000]) if following > end + 1)]):
            self._read_column([mark for mark in everything if edge < mark.right <= right and mark.top >= start], rules)

    def _read_column(self, column, rules):
        rules = sorted(set(column) & set(rules))
        left, right = rules[0].left, rules[0].right
        indents = sorted({rule.left for rule in rules})
        bars = [mark for mark in column if mark.text in SHADES and (mark.left, mark.right) == (left, right)]
        shades = {bar.top: SHADES[bar.text] for bar in bars}
        for rule, below in zip(rules, [*(rule.top for rule in rules[1:]), 792], strict=True):
            words = sorted(mark for mark in column if mark.size and rule.top < mark.bottom - 1 < below)
            assert all(a.right < b.left or a.bottom < b.top for a, b in pairwise(words)), words
            assert all(rule.left <= word.left for word in words)
            reply, guess, *rest = (word.text for word in words)
            shade = shades.get(rule.top)
            level = self._bars.index(shade) if shade else len(self._bars) + indents.index(rule.left)
            assert level <= len(self._path)
            path = (*self._path[:level], reply)
            if rest == ["cont."]:
                assert path == self._path[: level + 1] and self.plays[path] == guess
                continue
            assert path not in self.plays
            self._path, self.plays[path] = path, guess.removesuffix("…")
            if guess.endswith("…"):
                self.cuts.add(path)
            else:
                self.plays |= {(*path, reply): guess for reply, guess in zip(rest[::2], rest[1::2], strict=True)}
                self.beside += len(rest) // 2

    def play(self, tree, history=""):
        """How many guesses each game takes, or None where the sheet says that it is cut."""
        lengths, seen, goes_on = Counter(), set(), set()
        for secret in tree.secrets(history):
            path = ()
            while seen.add(path) or (self.plays[path] != secret and path not in self.cuts):
                path += (spell_reply(tree.rules.scoring.score(self.plays[path], secret)),)
            if self.plays[path] != secret:
                goes_on.add(path)
            lengths[len(path) + 1 if self.plays[path] == secret else None] += 1
        assert seen == self.plays.keys() and goes_on == self.cuts
        return lengths

    def check(self, tree, history=""):
        """It is the tree's strategy, on the page and large enough. Gives how many guesses deep it is."""
        lengths, depth = self.play(tree, history), max(map(len, self.plays)) + 1
        for path, guess in self.plays.items():
            node = tree.book.node(history)
            for reply in path:
                node = node.child(reply)
            assert node.guess == guess
        assert all(word.size >= 6 and 17 < word.left < word.right < 578 and word.bottom < 756 for word in self.words)
        assert ("Every guess is here" in self.legend) == (None not in lengths)
        return depth


@pytest.mark.parametrize(("name", "total"), [("minimax", 5801), ("optimal", 5625), ("entropy", 5722)])
def test_every_classic_secret_is_found_from_the_page(name, total):
    tree = mmtree.load(f"classic/{name}")
    sheet = Reading(draw(tree, sheet=True, palette="red,green,blue,yellow,black,white"))
    assert sum(length * games for length, games in sheet.play(tree).items()) == total
    assert sheet.check(tree) == tree.max and sheet.beside > 900
    assert [sheet.svg.get(key) for key in ("width", "height", "viewBox")] == ["595pt", "792pt", "0 0 595 792"]
    assert "5 is black" in sheet.legend


@pytest.mark.parametrize(
    ("tree", "history", "depth"),
    [
        (lambda: mmtree.load("super/optimal"), "", 3),
        (lambda: mmtree.load("bulls-and-cows/optimal"), "", 4),
        (lambda: mmtree.load("classic/simple"), "", 6),
        (lambda: KNUTH, "1122=1,0", 4),
        (lambda: KNUTH, "1122=0,4", 1),
        (lambda: mmtree.build(Rules(pegs=3, colors=5, feedback="black-only")), "", "all"),
        (lambda: words("АБВГДЕЁЖШЩ", 2300, 5, "wordle"), "", 2),
        (lambda: words("אבגדהוזחטיכל", 100, 5, "wordle"), "", "all"),
        (lambda: words("あいうえおかきく", 100, 4, "each-peg"), "", "all"),
        (lambda: words("IW", 60, 20, "black-white"), "", "all"),
    ],
)
def test_other_games_go_as_deep_as_fits(tree, history, depth):
    tree = tree()
    assert Reading(draw(tree, history, sheet=True)).check(tree, history) == (tree.max if depth == "all" else depth)


@pytest.mark.parametrize("seed", range(30, 50))
def test_any_small_game_is_whole(seed):
    rules, options = (oracle.random_variant if seed % 2 else oracle.random_case)(seed, 1, 200)
    tree = mmtree.build(rules, **options)
    assert Reading(draw(tree, sheet=True)).check(tree) == tree.max


@pytest.mark.parametrize(("depth", "least_size"), [(1, None), (2, 14), (3, 12), (4, 7)])
def test_a_depth_is_kept_and_a_small_one_has_larger_type(depth, least_size):
    sheet = Reading(draw(KNUTH, sheet=True, depth=depth))
    assert sheet.check(KNUTH) == depth
    assert all(word.size >= least_size for word in sheet.words)


@pytest.mark.parametrize(("name", "depth", "fits"), [("super/optimal", "all", 3), ("classic/simple", 7, 6)])
def test_a_depth_that_cannot_fit_is_refused_with_the_one_that_does(name, depth, fits):
    with pytest.raises(TooLarge, match=f"depth={fits}") as refusal:
        draw(mmtree.load(name), sheet=True, depth=depth)
    assert refusal.value.depth == fits


def test_the_worked_lookup_is_on_the_sheet():
    sheet = Reading(draw(KNUTH, sheet=True))
    moves = re.findall(r"If that gets (\d,\d).*?, the (.*?) says (\d+)", sheet.legend)
    assert [place for _, place, _ in moves] == ["black bar", "grey bar below", "plain line below", "entry to its right"]
    for turn, (_, _, guess) in enumerate(moves, 1):
        assert sheet.plays[tuple(reply for reply, _, _ in moves[:turn])] == guess


def test_names_stay_text():
    for name in filter(None, NAMES):
        svg = parse(draw(KNUTH, sheet=True, depth=1, title=name))
        assert svg.findtext(SVG + "title") == parse(draw(KNUTH, depth=1, title=name)).findtext(SVG + "title")
        assert {element.tag.removeprefix(SVG) for element in svg} == {"title", "desc", "style", "rect", "g"}
    assert Reading(draw(KNUTH, sheet=True, depth=2, title="W" * 5000)).title.endswith("W…")


def test_a_word_game_is_titled_for_a_reader():
    tree = words("АБВГДЕЁЖШЩ", 2300, 5, "wordle")
    assert tree.name.startswith("list-")
    for view in {"sheet": True, "depth": 1}, {"depth": 1}:
        assert texts(parse(draw(tree, **view)))[0] == f"{tree.rules.secret_count:,} words, Wordle marks: entropy"


def test_a_right_to_left_word_keeps_its_place_in_a_history():
    tree = words("אבגדהוזחטיכל", 100, 5, "wordle")
    lines = texts(parse(draw(tree, f"{tree.book.root().guess}=-----", sheet=True)))
    assert f"\u200e{tree.book.root().guess}\u200e=-----" in lines[2]


def test_png_and_pdf_are_the_same_page():
    picture = draw(KNUTH, sheet=True, depth=2)
    assert picture.to_bytes("png")[16:24] == (2479).to_bytes(4) + (3300).to_bytes(4)
    assert dots_an_inch(picture.to_bytes("png")) == pytest.approx(300, abs=0.1)
    pdf = picture.to_bytes("pdf")
    # Newer versions of Cairo compress this.
    assert b"/ObjStm" in pdf or re.findall(rb"/MediaBox \[ ([\d ]+) \]", pdf) == [b"0 0 595 792"]
