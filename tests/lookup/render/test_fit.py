"""A picture's size on paper and its type, read back from each format."""

import re
import struct
import zlib

import pytest

import mmtree
from mmtree_lookup.render import TooLarge, chart, draw
from tests.lookup.render.svgs import SVG, assert_shows, cards, dots_an_inch, like_wordle, parse, texts, walk

KNUTH, SUPER = mmtree.load("classic/minimax"), mmtree.load("super/optimal")
POINTS = {"mm": 72 / 25.4, "in": 72, "pt": 1, "px": 0.75}


def points(length):
    return float(length[:-2]) * POINTS[length[-2:]]


def least_type(svg):
    _, _, width, height = map(float, svg.get("viewBox").split())
    scale = points(svg.get("width")) / width
    assert points(svg.get("height")) == pytest.approx(scale * height, rel=0.001)
    return scale * min(float(text.get("font-size")) for text in svg.iter(SVG + "text"))


@pytest.mark.parametrize("fit", ["85mm", "3.3in", "252pt", "600px", "178mm", "900mm"])
@pytest.mark.parametrize("bare", [False, True])
def test_the_usual_views_fit_the_usual_widths(fit, bare):
    for tree, secret in (KNUTH, "3632"), (like_wordle(), like_wordle().rules.secret_codes()[0]):
        views = {}, {"secret": secret, "top": 0}, {"secret": secret, "top": 2}, {"overview": True}
        for picture in *(draw(tree, fit=fit, bare=bare, **view) for view in views), chart([tree, SUPER], fit=fit):
            svg = parse(picture)
            assert svg.get("width") == fit and least_type(svg) >= 7


def test_all_else_is_given_up_before_the_size_of_type():
    seen = []
    for millimetres in range(200, 45, -3):
        svg = parse(draw(KNUTH, fit=f"{millimetres}mm", bare=True))
        assert_shows(svg, walk(KNUTH.book.root(), 2))
        card = cards(svg)["1122=1,0"]
        has_bar = any(box.get("height") == "10" for box in card.iter(SVG + "rect"))
        has_note = any(word.startswith(("+", "at most")) for word in texts(card))
        assert least_type(svg) >= (7.49 if has_bar or has_note else 7)
        seen.append((has_bar, has_note))
    assert list(dict.fromkeys(seen)) == [(True, True), (False, True), (False, False)]


def test_a_picture_for_paper_is_no_taller_than_a_page():
    for picture in draw(KNUTH, depth=3, top=5, fit="178mm"), chart(dict.fromkeys("abcdefghijk", KNUTH), fit="178mm"):
        svg = parse(picture)
        assert points(svg.get("height")) == pytest.approx(9 * 72) and least_type(svg) >= 7
    many = dict.fromkeys(range(30), KNUTH)
    with pytest.raises(TooLarge, match="taller than a page: use `fit=673px`"):
        chart(many, fit="178mm")
    for picture in chart(many, fit="673px"), draw(KNUTH, depth=3, fit="673px"):
        assert points(parse(picture).get("height")) > 18 * 72


@pytest.mark.parametrize(("fit", "pixels"), [("85mm", 1004), ("3.3in", 990), ("600px", 600)])
def test_png_and_pdf_carry_the_width(fit, pixels):
    picture = draw(SUPER, fit=fit, bare=True)
    png, pdf = picture.to_bytes("png"), picture.to_bytes("pdf")
    assert struct.unpack_from(">I", png, 16) == (pixels,)
    assert 72 * pixels / dots_an_inch(png) == pytest.approx(points(fit), abs=0.1)
    streams = b"".join(zlib.decompress(data) for data in re.findall(rb"(?s)stream\n(x.*?)\nendstream", pdf))
    assert re.findall(rb"/MediaBox \[ 0 0 (\d+)", pdf + streams) == [b"%d" % round(points(fit))]
    sizes = [float(size) for size in re.findall(rb"([\d.]+) 0 0 \S+ \S+ \S+ Tm", streams)]
    assert min(sizes) >= 7 and min(sizes) == pytest.approx(least_type(parse(picture)), rel=0.01)


@pytest.mark.parametrize(
    ("tree", "view", "remedies"),
    [
        (KNUTH, {"depth": 3, "fit": "85mm"}, ["depth", "top"]),
        (KNUTH, {"depth": 3, "fit": "178mm"}, ["depth", "top"]),
        (KNUTH, {"secret": "3632", "fit": "85mm"}, ["top"]),
        (SUPER, {"depth": "all", "fit": "85mm"}, ["depth", "top"]),
        (KNUTH, {"overview": True, "fit": "30mm"}, ["fit"]),
        (KNUTH, {"secret": "3632", "fit": "20mm"}, ["fit"]),
        (KNUTH, {"depth": "all", "fit": "20mm"}, ["fit"]),
        (KNUTH, {"overview": True, "fit": "100px"}, ["fit"]),
    ],
)
def test_a_refusal_names_what_does_fit(tree, view, remedies):
    with pytest.raises(TooLarge, match=f"does not fit {view['fit']}") as refusal:
        draw(tree, **view)
    advice = dict(re.findall(r"`(\w+)=(\w+)`", str(refusal.value)))
    assert list(advice) == remedies
    for name, value in advice.items():
        assert least_type(parse(draw(tree, **view | {name: value if name == "fit" else int(value)}))) >= 7
        if name != "fit":
            with pytest.raises(TooLarge):
                draw(tree, **view | {name: int(value) + 1})
