"""Commands in odd surroundings: closed streams, a terminal that is not UTF-8, odd paths, and Ctrl-C."""

import os
import subprocess
import sys

import pytest

MMTREE = [sys.executable, "-m", "mmtree"]


@pytest.mark.parametrize(("closed", "verb"), [("<&-", "play"), (">&-", "list"), ("2>&-", "list")])
def test_a_closed_stream_acts_as_an_empty_one(closed, verb):
    done = subprocess.run(["sh", "-c", f'exec "$@" {closed}', "sh", *MMTREE, verb], capture_output=True, timeout=60)
    assert (done.returncode, done.stderr) == (0, b"")


@pytest.mark.parametrize("command", ["list", "next classic/minimax", "play --secret 1234", "--help"])
def test_a_pipe_with_no_reader_ends_a_command_quietly(command):
    reader, writer = os.pipe()
    os.close(reader)
    with open(writer, "wb") as pipe:
        done = subprocess.run([*MMTREE, *command.split()], stdout=pipe, stderr=subprocess.PIPE, timeout=60)
    assert (done.returncode, done.stderr) == (1, b"")


@pytest.mark.parametrize(("encoding", "key_pegs"), [("utf-8", "●○·· "), ("ascii", "")])
def test_key_pegs_are_drawn_only_where_the_terminal_has_them(cli, encoding, key_pegs):
    terminal = {"PYTHONIOENCODING": encoding, "FORCE_COLOR": "1", "NO_COLOR": "", "TERM": "xterm"}
    assert f"\x1b[0m  {key_pegs}1,1" in cli("play", "--secret", "1234", env=terminal).stdout


@pytest.mark.parametrize("suffix", [".msgpack", ".sqlite"])
def test_paths_with_spaces_and_accents(cli, tmp_path, suffix):
    (tmp_path / "mes jeux").mkdir()
    tree, picture = f"mes jeux/été #1 100%{suffix}", "mes jeux/été 1.svg"
    cli("build", "--strategy", "minimax", "-o", tree)
    assert cli("next", tree, "1122=1,0").stdout.startswith("1344\n")
    assert cli("render", tree, "-o", picture).stdout == picture + "\n"
    assert (tmp_path / picture).exists()


@pytest.mark.parametrize("module", ["typer", "mmtree.cli.next"])
def test_ctrl_c_while_a_command_is_imported(module):
    script = f"""if True:
        import signal, sys
        from mmtree.cli import main

        class Interrupter:
            def find_spec(name, *_):
                if name == {module!r}:
                    signal.raise_signal(signal.SIGINT)

        signal.signal(signal.SIGINT, signal.default_int_handler)
        sys.meta_path.insert(0, Interrupter)
        main()
    """
    done = subprocess.run([sys.executable, "-c", script, "next", "classic/minimax"], capture_output=True, timeout=60)
    assert (done.returncode, done.stdout, done.stderr) == (130, b"", b"")
