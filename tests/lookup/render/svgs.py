"""Read pictures back, and say plainly what they should hold."""

import random
import struct
import zlib
from functools import cache
from xml.etree import ElementTree

import mmtree
from mmtree import catalogue
from mmtree.game import spell_turn

SVG = "{http://www.w3.org/2000/svg}"
# The other trees of super are slow to walk, and much like these.
TREES = [name for name in catalogue.names() if not name.startswith("super/")] + ["super/most-parts", "super/simple"]


def parse(picture):
    return ElementTree.fromstring(picture.svg())


def texts(element):
    return ["".join(text.itertext()) for text in element.iter(SVG + "text")]


def dots_an_inch(png):
    start = png.index(b"pHYs")
    across, down, unit, checksum = struct.unpack_from(">IIBI", png, start + 4)
    assert (across, unit, checksum) == (down, 1, zlib.crc32(png[start : start + 13])) and start < png.index(b"IDAT")
    return across * 0.0254


def cards(svg):
    """Each node's group, by its history."""
    groups = [group for group in svg.iter(SVG + "g") if "node" in group.get("class", "")]
    by_history = {group.get("data-history"): group for group in groups}
    assert len(by_history) == len(groups)
    return by_history


def walk(node, levels=100, history=()):
    """Each node, by its history."""
    nodes = {" ".join(map(spell_turn, history)): node}
    for reply, child in node.children() if levels > 1 else []:
        nodes |= walk(child, levels - 1, (*history, (node.guess, reply)))
    return nodes


def assert_shows(svg, nodes):
    """What a reader sees on each card, and not only its attributes, is the node."""
    shown = cards(svg)
    assert shown.keys() == nodes.keys()
    for history, node in nodes.items():
        card, words = shown[history], texts(shown[history])
        assert (card.get("data-guess"), int(card.get("data-remaining"))) == (node.guess, node.remaining)
        assert node.guess in words
        assert not history or words[0] == history.rpartition("=")[2]
        assert ("*" not in words) == node.could_be_secret
        assert node.remaining == 1 or {f"{node.remaining:,}", f"{node.remaining:,} left"} & set(words)
        assert node.guess in card.findtext(SVG + "title")


@cache
def words(alphabet, count, pegs, feedback):
    generator = random.Random(1)
    secrets = sorted({"".join(generator.choices(alphabet, k=pegs)) for _ in range(count)})
    return mmtree.build(mmtree.Rules(secrets=secrets, feedback=feedback))


def like_wordle():
    return words("ABCDEGILMNORSTUW", 2315, 5, "wordle")
