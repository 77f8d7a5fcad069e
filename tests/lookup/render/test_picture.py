import errno
import json
import os
import re
import struct
import subprocess
import sys
import time
from xml.etree import ElementTree

import pytest

from mmtree import load
from mmtree_lookup.render import GraphvizError, chart, draw, engine
from tests.lookup.render.svgs import SVG, parse, texts, walk

KNUTH = load("classic/minimax").book
AWKWARD = ["<b>x</b>", 'a"] n9 [x="\\', r"\N\l &lt; \" é'"]


def test_png_and_pdf_by_suffix(tmp_path):
    picture = draw(KNUTH)
    picture.save(tmp_path / "knuth.PNG")
    picture.save(tmp_path / "knuth.pdf")
    png, svg = (tmp_path / "knuth.PNG").read_bytes(), parse(picture)
    width, height = struct.unpack(">II", png[16:24])
    assert png.startswith(b"\x89PNG") and width == 1000
    assert width / height == pytest.approx(float(svg.get("width")) / float(svg.get("height")), rel=0.01)
    assert (tmp_path / "knuth.pdf").read_bytes().startswith(b"%PDF")
    with pytest.raises(ValueError, match=r"use \.svg, \.png"):
        picture.save(tmp_path / "knuth.jpg")
    assert not (tmp_path / "knuth.jpg").exists()


def test_shows_itself_in_jupyter():
    assert draw(KNUTH)._repr_svg_() == draw(KNUTH).svg()


def test_graphviz_reads_the_dot_as_the_tree():
    graph = json.loads(engine.run_dot(draw(KNUTH, depth=3).dot(), "dot_json"))
    nodes, histories = graph["objects"], {0: ""}
    for edge in sorted(graph["edges"], key=lambda edge: edge["head"]):
        histories[edge["head"]] = f"{histories[edge['tail']]} {nodes[edge['tail']]['guess']}={edge['reply']}".strip()
    shown = {histories[number]: (node["guess"], int(node["remaining"])) for number, node in enumerate(nodes)}
    assert shown == {history: (node.guess, node.remaining) for history, node in walk(KNUTH.root(), 3).items()}


@pytest.mark.parametrize("name", AWKWARD)
def test_names_stay_text(name):
    palette = [f"{name}=#123456", "blue", "green", "yellow", "black", "white"]
    tree = draw(KNUTH, title=name, palette=palette)
    assert {name, name.lower()} <= set(texts(parse(tree)))
    assert parse(tree).findtext(SVG + "title") == name
    painted = ElementTree.fromstring(engine.run_dot(tree.dot(), "svg"))
    assert f"{name} (* cannot be the secret)" in texts(painted)
    assert sum(group.get("class") == "node" for group in painted.iter(SVG + "g")) == 13
    assert name in texts(ElementTree.fromstring(engine.run_dot(chart({name: [1, 2]}).dot(), "svg")))


def test_names_that_xml_cannot_hold_or_the_page_cannot_fit():
    assert parse(draw(KNUTH, title="a\0\udc80\nb")).findtext(SVG + "title") == "a\ufffd\ufffd b"
    svg = parse(draw(KNUTH, title="W" * 5000))
    assert svg.get("width") == parse(draw(KNUTH)).get("width")
    assert texts(svg)[0].endswith("W…")


def test_chart():
    svg = parse(chart({"minimax": [1, 6, 62, 533, 694], "other": [0, 1, 1]}))
    assert {"mean 4.4761, at most 5", "5,801 guesses in all", "mean 2.5000, at most 3"} <= set(texts(svg))
    bars = [group for group in svg.iter(SVG + "g") if group.get("class") == "bar"]
    assert [texts(bar)[0] for bar in bars] == ["1", "6", "62", "533", "694", "1", "1"]
    heights = [float(bar.find(SVG + "rect").get("height")) for bar in bars]
    shares = [found / 1296 for found in (1, 6, 62, 533, 694)] + [0.5, 0.5]
    assert heights == pytest.approx([max(heights) * share / max(shares) for share in shares], abs=1)
    for nothing in ({}, {"empty": []}, {"none": [0]}):
        with pytest.raises(ValueError, match="one distribution or more"):
            chart(nothing)


def test_without_graphviz(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setitem(sys.modules, "pygraphviz", None)
    assert "3526" in texts(parse(draw(KNUTH, depth=3)))
    assert "digraph {" in draw(KNUTH, depth=3).dot()
    with pytest.raises(GraphvizError, match=r"apt install graphviz.*render"):
        draw(KNUTH).to_bytes("png")


def test_pygraphviz_that_cannot_load(monkeypatch, tmp_path):
    (tmp_path / "pygraphviz.py").write_text("raise ImportError('libX11.so.6 is missing')")
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    with pytest.raises(GraphvizError, match=r"libX11.so.6 is missing\)\n.*apt install graphviz"):
        draw(KNUTH).to_bytes("png")


def test_the_systems_dot_comes_first(monkeypatch, tmp_path):
    (tmp_path / "dot").write_text('#!/bin/sh\ncat >/dev/null; echo "$@"\n')
    (tmp_path / "dot").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    assert b"-Tpdf" in draw(KNUTH).to_bytes("pdf")


def test_a_failed_save_leaves_the_earlier_picture(monkeypatch, tmp_path):
    def full_disk(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    earlier = draw(KNUTH, depth=1).svg()
    (tmp_path / "knuth.svg").write_text(earlier)
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(OSError, match=r"No space.*knuth\.svg"):
        draw(KNUTH).save(tmp_path / "knuth.svg")
    assert [file.read_text() for file in tmp_path.iterdir()] == [earlier]


@pytest.mark.parametrize("suffix", ["svg", "dot", "png", "pdf"])
def test_a_picture_replaces_only_a_picture(tmp_path, suffix):
    path = tmp_path / f"logo.{suffix}"
    own = {"svg": '<svg xmlns="http://www.w3.org/2000/svg"><title>Logo</title></svg>', "dot": "digraph { a -> b }"}
    path.write_text(own.get(suffix, "notes"))
    with pytest.raises(FileExistsError, match="choose another name"):
        draw(KNUTH, depth=1).save(path)
    assert path.read_text() == own.get(suffix, "notes")
    path.write_text("")
    for picture in draw(KNUTH, depth=1, theme="dark", bare=True), chart({"a": [1]}, fit="3in"), chart({"a": [1]}):
        picture.save(path)
    assert path.read_bytes() == picture.to_bytes(suffix)


def test_an_empty_title_leaves_its_line_out():
    for picture, first in (draw(KNUTH, title=""), "1,296 secrets"), (chart({"a": [1]}, title=""), "Secrets found"):
        assert texts(parse(picture))[0].startswith(first)
    assert "minimax" not in draw(load("classic/minimax"), title="").svg()


@pytest.mark.parametrize("view", [{}, {"secret": "3632", "top": 0}, {"overview": True}])
def test_a_bare_picture_has_no_heading_frame_or_ground(view):
    framed, bare = (parse(draw(KNUTH, title="Knuth", bare=bare, **view)) for bare in (False, True))
    assert texts(bare) == texts(framed)[2:]
    assert framed.find(SVG + "rect") is not None and bare.find(SVG + "rect") is None


def test_auto_is_light_where_it_cannot_follow_a_page():
    light, auto, dark = (draw(KNUTH, depth=1, theme=theme) for theme in ("light", "auto", "dark"))
    assert light.to_bytes("png") == auto.to_bytes("png") != dark.to_bytes("png")
    assert light.dot() == auto.dot() != dark.dot()
    assert re.sub('<style>.*</style>| class="mm-[^"]*"', "", auto.svg()) == light.svg()


def test_an_unknown_format_is_refused():
    with pytest.raises(ValueError, match="no picture format 'jpg'"):
        draw(KNUTH).to_bytes("jpg")


def test_a_pdf_does_not_depend_on_when_it_is_made(monkeypatch):
    # Another time zone is another time, with no wait.
    monkeypatch.setenv("TZ", "UTC0")
    first = draw(KNUTH, depth=1).to_bytes("pdf")
    monkeypatch.setenv("TZ", "EAST-12")
    assert draw(KNUTH, depth=1).to_bytes("pdf") == first
    assert time.strftime("(D:%Y").encode() not in first
    assert re.match(rb"xref|\d+ 0 obj", first[int(first.split()[-2]) :]), "the offset of the index is still true"


def test_imports_stay_apart():
    script = (
        "import sys, mmtree_lookup.palette; assert 'graphviz' not in sys.modules;"
        "from mmtree_lookup.render import *; assert not {'mmtree', 'numpy', 'pygraphviz'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)
