import pytest

import mmtree
from mmtree import load
from mmtree.game import Rules
from mmtree_lookup import Book
from mmtree_lookup.render import TooLarge, draw, overview
from mmtree_lookup.render.style import SHADES
from tests.lookup.render.svgs import SVG, TREES, cards, parse, texts, walk


class EvenTree(Book):
    """Stands for a book and its nodes: each guess splits its secrets evenly. It counts the nodes that are read."""

    guess, could_be_secret, _flags, _about = "123456123", True, 0, {}

    def __init__(self, remaining, parts, read=None):
        self.remaining, self.parts, self.read = remaining, parts, read or [0]
        self._set_game(9, "123456", "black-white")

    def node(self, history):
        return self

    def children(self):
        sizes = [(self.remaining - 1 + part) // self.parts for part in range(self.parts)]
        replies = zip(self._scoring.replies, filter(None, sizes), strict=False)
        children = [(reply, EvenTree(size, self.parts, self.read)) for reply, size in replies]
        self.read[0] += len(children)
        return children


def found_column(svg):
    words = [text.text for text in svg.iter(SVG + "text") if text.get("text-anchor") == "end"]
    assert words[0] == "FOUND"
    return words[1:]


def checked_overview(book):
    picture = draw(book, overview=True)
    assert len(picture.svg().encode()) < 300_000
    svg = parse(picture)
    assert float(svg.get("width")) <= 1000
    return svg


@pytest.mark.parametrize("name", TREES)
def test_every_secret_is_counted_on_its_guess(name):
    tree = load(name)
    assert found_column(checked_overview(tree.book)) == [f"{found:,}" for found in tree.distribution]


def test_cells_are_nodes_as_wide_as_their_secrets():
    book = load("classic/minimax").book
    svg, nodes = checked_overview(book), walk(book.root())
    shown = cards(svg)
    scale = (float(shown[""].find(SVG + "rect").get("width")) + 1) / 1296
    assert shown.keys() == {key for key, node in nodes.items() if node.remaining * scale >= overview.MIN_CELL}
    for history, cell in shown.items():
        assert cell.get("data-guess") == nodes[history].guess
        width = float(cell.find(SVG + "rect").get("width"))
        assert width + 1 == pytest.approx(nodes[history].remaining * scale, abs=0.1)
    bottom = max(float(box.get("y", 0)) for box in svg.iter(SVG + "rect"))
    last_row = [box for box in svg.iter(SVG + "rect") if float(box.get("y", 0)) == bottom]
    assert {box.get("fill") for box in last_row} == {SHADES["found"][0]}
    assert sum(float(box.get("width")) for box in last_row) == pytest.approx(694 * scale, rel=0.1)


def test_a_deep_tree_stays_small():
    tree = mmtree.build(Rules(pegs=2, colors=36), "simple")
    assert found_column(checked_overview(tree.book)) == [f"{found:,}" for found in tree.distribution]
    checked_overview(mmtree.build(Rules(pegs=3, colors=36), "simple").book)


def test_a_huge_tree_is_sampled():
    book = EvenTree(sum(10**level for level in range(8)), parts=10)
    *early, seventh, eighth = found_column(checked_overview(book))
    assert early[:5] == ["< 1%"] * 5 and len(early) == 6
    assert [int(share.strip("≈ %")) for share in (seventh, eighth)] == pytest.approx([9, 90], abs=1)
    assert book.read[0] < 200_000


def test_other_views_of_a_huge_tree_read_little_of_it():
    book = EvenTree(10_000_000, parts=10)
    words = texts(parse(draw(book)))
    assert "goes on; too large to measure" in words
    assert not any("at most" in word or "latest" in word for word in words)
    with pytest.raises(TooLarge, match=r"limit of 6,000.*`depth=4`,"):
        draw(book, depth="all")
    assert book.read[0] < 10_000
