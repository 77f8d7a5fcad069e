"""Pictures as Chromium sets them: where the words fall in real fonts, their contrast, and the theme of an <img>."""

import shutil
from base64 import b64encode
from functools import cache
from itertools import combinations
from typing import NamedTuple

import pytest

import mmtree
from mmtree_lookup.render import chart, draw
from tests.lookup.render.svgs import like_wordle

playwright = pytest.importorskip("playwright.sync_api")

KNUTH, SUPER = mmtree.load("classic/minimax"), mmtree.load("super/optimal")
PAGES = {"light": "rgb(255, 255, 255)", "dark": "rgb(34, 34, 34)"}
# Each shape in the order of painting. A word reaches from its baseline to the top of a capital.
MEASURE = """() => [...document.querySelectorAll("rect, circle, text:not(:has(tspan)), tspan")].map(shape => {
    let { left, top, right, bottom } = shape.getBoundingClientRect();
    const { fill, fontSize } = getComputedStyle(shape), { d: scale, f: origin } = shape.getScreenCTM();
    if (shape.textContent) {
        bottom = origin + scale * shape.closest("text").getAttribute("y");
        top = bottom - 0.72 * scale * parseFloat(fontSize);
    }
    return [left, top, right, bottom, fill, shape.textContent];
})"""


class Mark(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float
    fill: str
    text: str

    def meets(self, other):
        across = min(self.right, other.right) - max(self.left, other.left)
        return across > 0.2 and min(self.bottom, other.bottom) - max(self.top, other.top) > 0.2

    def holds(self, other):
        across = self.left - 0.5 <= other.left and other.right <= self.right + 0.5
        return across and self.top - 0.5 <= other.top and other.bottom <= self.bottom + 0.5


@pytest.fixture(scope="module")
def tab():
    if not (chromium := shutil.which("chromium-headless-shell") or shutil.which("chromium")):
        pytest.skip("chromium is not on the PATH")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=chromium, args=["--disable-gpu"]).new_page()


def measure(tab, svg, font="Liberation Sans"):
    """The picture's own box, and its marks."""
    tab.set_content(f"<style>svg {{ font-family: '{font}' }}</style>{svg}")
    edges = tab.evaluate("document.querySelector('svg').getBoundingClientRect().toJSON()")
    marks = [Mark(*mark) for mark in tab.evaluate(MEASURE) if mark[4] != "none"]
    return Mark(*(edges[side] for side in Mark._fields[:4]), "", ""), marks


def contrast(*colors):
    """As WCAG 2 defines it."""

    def luminance(color):
        channels = (int(channel) / 255 for channel in color[4:-1].split(","))
        linear = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels)
        return sum(weight * c for weight, c in zip((0.2126, 0.7152, 0.0722), linear, strict=True))

    dark, light = sorted(map(luminance, colors))
    return (light + 0.05) / (dark + 0.05)


@cache
def gallery(theme):
    wordle, column = like_wordle(), {"fit": "85mm", "theme": theme}
    secret = wordle.rules.secret_codes()[0]
    names = {"Knuth's minimax strategy, as published in 1977": KNUTH, wordle.name: wordle, SUPER.name: SUPER}
    pictures = [
        draw(KNUTH, theme=theme, palette="black,white,navy,yellow,grey,red"),
        draw(SUPER, bare=True, **column),
        draw(wordle, **column),
        draw(KNUTH, secret="3632", fit="178mm", theme=theme),
        draw(KNUTH, "1122=1,0 1344=0,1", depth="all", top=3, **column),
        draw(wordle, secret=secret, top=2, bare=True, **column),
        draw(wordle, secret=secret, top=0, **column),
        draw(SUPER, secret="57138", top=0, bare=True, **column),
        draw(SUPER, overview=True, theme=theme),
        draw(SUPER, overview=True, bare=True, **column),
        draw(KNUTH, "1122=1,0 1344=0,1", overview=True, theme=theme),
        chart(names, theme=theme),
        chart(names, bare=True, **column),
        draw(KNUTH, sheet=True, depth=3, theme=theme),
    ]
    return [picture.svg() for picture in pictures]


@pytest.mark.parametrize(("theme", "font"), [("light", "DejaVu Sans"), ("dark", "Liberation Sans")])
def test_words_are_whole_apart_and_legible(tab, theme, font):
    for number, svg in enumerate(gallery(theme)):
        page, marks = measure(tab, svg, font)
        words = [mark for mark in marks if mark.text]
        assert len(words) > 20 and all(map(page.holds, marks)), number
        assert not [pair for pair in combinations(words, 2) if Mark.meets(*pair)], number
        for word in words:
            behind = [mark for mark in marks if not mark.text and mark.bottom - mark.top > 1.5 and mark.meets(word)]
            assert all(mark.holds(word) for mark in behind), (number, word, behind)
            assert contrast(word.fill, behind[-1].fill if behind else PAGES[theme]) >= 4.5, (number, word)


def test_black_and_white_key_pegs_stand_out_on_a_dark_page(tab):
    _, marks = measure(tab, draw(KNUTH, top=12, theme="dark", bare=True).svg())
    pegs = [mark for mark in marks if not mark.text and 5 < mark.right - mark.left < 7 > mark.bottom - mark.top]
    assert {peg.fill for peg in pegs} == {"rgb(0, 0, 0)", "rgb(255, 255, 255)"}
    for peg in pegs:
        assert contrast(peg.fill, [mark for mark in marks if mark != peg and mark.holds(peg)][-1].fill) >= 3


def test_the_sheets_legend_is_whole_in_a_wide_font(tab):
    svg = draw(KNUTH, sheet=True).svg()
    (_, usual), (page, wide) = measure(tab, svg), measure(tab, svg, "DejaVu Sans")
    legend = [(mark, before) for mark, before in zip(wide, usual, strict=True) if len(mark.text) > 80]
    assert legend and all(before.right < mark.right < page.right - 22 for mark, before in legend)


def test_auto_follows_the_page_from_inside_an_img(tab):
    def shot(theme, system, scheme):
        source = b64encode(draw(KNUTH, top=1, theme=theme).to_bytes("svg")).decode()
        tab.emulate_media(color_scheme=system)
        image = f'<img style="background: grey" src="data:image/svg+xml;base64,{source}">'
        tab.set_content(f'<html style="color-scheme: {scheme}">{image}')
        return tab.locator("img").screenshot()

    light, dark = shot("light", "dark", "dark"), shot("dark", "light", "light")
    assert light != dark
    assert shot("auto", "dark", "light") == shot("auto", "light", "light dark") == light
    assert shot("auto", "light", "dark") == shot("auto", "dark", "light dark") == dark
