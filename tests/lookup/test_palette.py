import colorsys

import pytest

from mmtree.game import SYMBOLS
from mmtree_lookup.palette import Color, colors, is_tiled


def names(symbols, palette=None):
    return " ".join(color.name for color in colors(symbols, palette).values())


@pytest.mark.parametrize(
    ("symbols", "palette", "expected"),
    [
        ("12345678", None, "red blue green yellow purple orange cyan white"),
        ("0123", None, "black red blue green"),
        ("RGBYOP", None, "red green blue yellow orange purple"),
        ("wkrb", None, "white black red blue"),
        ("AR", None, "blue red"),
        ("R1", None, "blue red"),
        ("12_", "Black, WHITE", "black white blank"),
        ("12", "black white", "black white"),
        ("12", ["gray", "sky blue=#8ce"], "gray sky blue"),
        ("12", "red,green,blue", "red green"),
    ],
)
def test_names(symbols, palette, expected):
    assert names(symbols, palette) == expected


def test_own_shades_get_the_ink_that_reads_on_them():
    assert list(colors("123", "sky=#8CE,#102030,ruby=maroon").values()) == [
        Color("sky", "#88ccee", "#000000"),
        Color("#102030", "#102030", "#ffffff"),
        Color("ruby", "#7d1128", "#ffffff"),
    ]


@pytest.mark.parametrize("symbols", [SYMBOLS, SYMBOLS[:35] + "_", SYMBOLS[10:].lower()])
def test_every_symbol_has_a_colour_of_its_own(symbols):
    chosen = colors(symbols).values()
    assert len({color.name for color in chosen}) == len({color.fill for color in chosen}) == len(symbols)


@pytest.mark.parametrize(
    ("palette", "complaint"),
    [
        ("red", "needs 2 colours"),
        ("", "needs 2 colours"),
        ("red,RED", "twice"),
        ("red,rde", "'rde' is no colour"),
        ('red,x=#12"456', "no colour"),
        ("red,a\x1b[0m=#123456", "control character"),
    ],
)
def test_bad_palettes(palette, complaint):
    with pytest.raises(ValueError, match=complaint):
        colors("12", palette)


@pytest.mark.parametrize(("name", "hue"), [("red", 0), ("orange", 35), ("yellow", 58), ("purple", 285)])
def test_a_colour_has_the_hue_of_its_name(name, hue):
    fill = bytes.fromhex(colors("1", name)["1"].fill[1:])
    assert 360 * colorsys.rgb_to_hsv(*fill)[0] == pytest.approx(hue, abs=8)


def test_only_words_are_tiles():
    assert is_tiled("ACRT", True) and is_tiled("2DR", True)
    assert not (is_tiled("RGBY", False) or is_tiled("123456", True) or is_tiled("1234567890AB", True))
