"""A file is replaced only if it is empty, or mmtree wrote it in the same format."""

import subprocess
import sys

import pytest

from mmtree import export, save
from mmtree.formats.targets import FORMATS, check_target
from mmtree_lookup.atomic import write_atomically
from tests.formats.trees import ODD_RULES, VARIANTS, built, tiny

FILES = [format for format in FORMATS if format != "sqlite"]
HEADING = 'The Mastermind strategy "2x3/minimax", exported by mmtree.\n'
# How the files of 0.1.0 and 0.2.0 start.
RELEASED = [
    ("c", f"/* {HEADING}"),
    ("js", f"// {HEADING}"),
    ("text", "\ufeff" + HEADING.replace("\n", "\r\n")),
    (
        "python",
        f'"""Play Mastermind, with no packages installed.\n\n    >>> from solver import book\n"""\n\n# {HEADING}',
    ),
    ("declarations", "// The types of the JavaScript file of this name, exported by mmtree.\n"),
    ("json", '{\n "mmtree": 1,\n "rules": {"pegs": 2,'),
    ("html", '<!doctype html>\n<html lang="en">\n    <title>mmtree</title>\n    <link rel="icon" href="data:image/svg'),
    ("dot", 'digraph {\n\tgraph [bgcolor="#f6f8fa" fontcolor="#1f2328" fontname=Helvetica'),
    ("dot", "graph {\n\tgraph [bgcolor=transparent dpi=72.000 layout=nop2 margin=0 pad=0]\n"),
    ("svg", '<svg width="579" role="img" font-family="Helvetica, Arial, sans-serif"><title>Mastermind strategy'),
    ("paths", "11=2,0\n11=0,0 22=2,0\n"),
]
USERS = [
    b'// It plays the strategy that was exported by mmtree.\n#include "solver.h"\nint main(void) { return 0; }\n',
    b'{"mmtree": "^0.3", "rules": []}',
    b"<!doctype html><title>mmtree</title><p>My notes",
    b"digraph { a -> b }",
    b"# My own strategy\n11=2,0\n",
    b"\n",
]


@pytest.mark.parametrize("format", FILES)
def test_a_format_replaces_its_own_files_and_no_others(format, tmp_path):
    path = tmp_path / "file"
    path.touch()
    for rules in ODD_RULES[3], VARIANTS[0], VARIANTS[3], tiny().rules:
        export(built(rules), path, format=format)
    export(tiny(), path := tmp_path / "database", format="sqlite")
    for content in path.read_bytes(), *USERS, *([] if format == "msgpack" else [tiny().to_bytes()]):
        path.write_bytes(content)
        with pytest.raises(FileExistsError, match="remove it first, or choose another name"):
            export(tiny(), path, format=format)
        assert path.read_bytes() == content


@pytest.mark.parametrize(("format", "start"), RELEASED)
def test_the_files_of_earlier_releases_are_replaced(format, start, tmp_path):
    (tmp_path / "file").write_bytes(start.encode())
    write_atomically(tmp_path / "file", [b"new"], format)
    assert (tmp_path / "file").read_bytes() == b"new"


def test_a_build_is_refused_before_its_work(tmp_path):
    (tmp_path / "t.msgpack").write_bytes(b"\x81\xa4mine\x01")
    with pytest.raises(FileExistsError):
        check_target(tmp_path / "t.msgpack")


@pytest.mark.parametrize(
    "command",
    [
        "export tree.data -f paths -o tree.data",
        "export tree.data -o link.h",
        "export app.data --name 2x3/minimax -f paths -o app.data",
        "export app.data -f msgpack -o app.data",
        "import paths.msgpack --pegs 2 --colors 3 -o paths.msgpack",
        "build --secrets list.msgpack -o list.msgpack",
        "build --secrets list.msgpack --strategy optimal --checkpoint list.msgpack",
        "verify tree.data --prove --checkpoint link.h",
    ],
)
def test_no_command_replaces_what_it_reads(command, cli, tmp_path):
    export(tiny(), tmp_path / "tree.data", format="msgpack")
    export(tiny(), tmp_path / "app.data", format="sqlite")
    export(tiny(), tmp_path / "paths.data", format="paths")
    (tmp_path / "paths.data").rename(tmp_path / "paths.msgpack")
    (tmp_path / "list.msgpack").write_text("ab\nba\n")
    (tmp_path / "link.h").symlink_to("tree.data")
    before = {file: file.read_bytes() for file in tmp_path.iterdir()}
    assert "another" in cli(*command.split(), status=1).stderr
    assert {file: file.read_bytes() for file in tmp_path.iterdir()} == before


def test_a_tree_is_written_back_to_its_file(cli, tmp_path):
    save(tiny(), tmp_path / "t.msgpack")
    cli("export", "t.msgpack", "--as", "mine", "-o", "t.msgpack")
    assert "mine" in cli("stats", "t.msgpack").stdout


@pytest.mark.parametrize("output", ["/dev/stdin", "/dev/fd/0"])
def test_a_file_on_standard_input_is_left_alone(output, tmp_path):
    save(tiny(), path := tmp_path / "t.msgpack")
    command = [sys.executable, "-m", "mmtree", "export", "/dev/stdin", "-f", "paths", "-o", output]
    with open(path, "rb") as tree:
        assert b"choose another name" in subprocess.run(command, stdin=tree, capture_output=True).stderr
    assert path.read_bytes() == tiny().to_bytes()
