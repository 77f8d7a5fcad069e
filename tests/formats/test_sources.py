import struct
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

import mmtree
import mmtree_lookup
from mmtree import Rules, catalogue, load
from mmtree.formats.sources import open_source
from mmtree_lookup import BadTree
from mmtree_lookup.core import MAGIC
from tests.formats.trees import dawdler, tiny

DATA = Path(__file__).parents[1] / "data"


@pytest.mark.parametrize("file", ["version-1.msgpack", "version-1.sqlite"])
def test_files_of_version_1_open_for_ever(file):
    tree = load(DATA / file)
    assert (tree.name, tree.rules, tree.recipe.strategy) == ("2x3/minimax", Rules(pegs=2, colors=3), "minimax")
    assert mmtree.verify(tree)["distribution"] == [1, 2, 5, 1]
    book = mmtree_lookup.open(DATA / file)
    assert book.next_guess([("11", (1, 0)), ("12", (0, 2))]) == "21"


@pytest.mark.parametrize("name", ["classic/minimax", "classic/knuth", "Classic/KNUTH"])
def test_spellings_of_a_catalogue_name(name):
    opened = open_source(name)
    assert (opened.name, opened.rules, opened.recipe.strategy) == ("classic/minimax", Rules(), "minimax")
    assert opened.book.next_guess([("1122", (1, 0))]) == "1344"


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("classic/minmax", "the catalogue has classic/minimax"),
        ("super", "super/minimax"),
        ("mine.msgpack", "no such file; check the path"),
        ("classic/../classic/minimax", "no such file"),
        ("classic/" + "x" * 500, "no such file"),
        ("", "no such file"),
    ],
)
def test_what_is_not_there(source, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(FileNotFoundError, match=message):
        open_source(source)


def test_a_file_wins_over_the_catalogue_but_a_folder_does_not(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("classic/entropy").mkdir(parents=True)
    Path("classic/minimax").write_bytes(tiny().to_bytes())
    assert [load(name).name for name in ("classic/minimax", "classic/entropy")] == ["2x3/minimax", "classic/entropy"]
    with pytest.raises(IsADirectoryError):
        load("classic")


def test_catalogue_trees_bear_their_names():
    assert [open_source(name).name for name in catalogue.names()] == catalogue.names()


@pytest.mark.parametrize("read", [load, open_source])
def test_every_damaged_byte_and_every_cut_is_refused(read, tmp_path):
    data, path = tiny().to_bytes(), tmp_path / "t.msgpack"
    for place in range(len(data)):
        for damaged in data[:place], data[:place] + bytes([data[place] ^ 1 << place % 8]) + data[place + 1 :]:
            path.unlink(missing_ok=True)
            path.write_bytes(damaged)
            with pytest.raises(BadTree, match=r"t\.msgpack: "):
                read(path)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "empty"),
        (b"\x81\xa1a\x01", "not an mmtree file"),
        (b"1122=4,0\n", "mmtree import"),
        (b"SQLite format 3\0" + bytes(range(256)), "not a SQLite database"),
        (MAGIC + struct.pack("<H", 3) + bytes(200), "version 3: upgrade"),
    ],
)
def test_foreign_and_newer_files(data, message, tmp_path):
    (tmp_path / "t").write_bytes(data)
    with pytest.raises(BadTree, match=message):
        load(tmp_path / "t")


def test_an_endless_file_is_refused_from_its_first_bytes():
    with pytest.raises(BadTree, match="not an mmtree file"):
        load("/dev/zero")


@pytest.mark.parametrize("read", [load, open_source])
def test_a_false_description_with_true_checksums(read, tmp_path):
    for tree in dawdler(101), replace(tiny(), rules=Rules(pegs=2, colors=4)):
        mmtree.save(tree, tmp_path / "t.msgpack")
        with pytest.raises(BadTree, match="does not fit"):
            read(tmp_path / "t.msgpack")


@pytest.mark.parametrize("options", [{"sample": -1, "seed": 0}, {"sample": 5, "seed": -1}])
def test_a_recipe_that_no_kernel_could_follow(options, tmp_path):
    mmtree.save(replace(tiny(), recipe=replace(tiny().recipe, **options)), tmp_path / "t.msgpack")
    with pytest.raises(BadTree, match="description is damaged"):
        open_source(tmp_path / "t.msgpack")


@pytest.mark.parametrize(
    ("source", "unwanted"),
    [
        ("classic/minimax", {"numpy", "sqlite3", "sqlite_utils", "importlib.resources"}),
        (DATA / "version-1.sqlite", {"numpy", "sqlite_utils"}),
    ],
)
def test_opening_imports_little(source, unwanted):
    code = """if True:
        import sys
        before = set(sys.modules)
        from mmtree.formats.sources import open_source
        open_source(sys.argv[1])
        print(*sys.modules.keys() - before)
    """
    modules = subprocess.check_output([sys.executable, "-c", code, source], text=True).split()
    assert "mmtree.game" in modules
    assert not unwanted & set(modules)
