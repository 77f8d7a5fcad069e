"""However a search ends, its best tree is kept, and nothing better is lost to it."""

import json
import os
import shutil
import signal
import subprocess
import sys

import pytest

import mmtree
from mmtree import Rules
from mmtree.cli.notes import ProgressLine, describe
from mmtree.progress import Progress
from mmtree.search import checkpoint

LONG_SEARCH = "--game super --strategy optimal --jobs 1"
posix = pytest.mark.skipif(os.name != "posix", reason="signals are sent as on POSIX")


def interrupted(flags, folder, number=signal.SIGINT, before=lambda build: None):
    """A signal, once the build has shown its progress."""
    command = [sys.executable, "-m", "mmtree", "build", *flags.split()]
    with subprocess.Popen(command, cwd=folder, text=True, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as build:
        try:
            for progress in build.stderr:
                if "no tree yet" not in progress:
                    break
            before(build)
            build.send_signal(number)
            output = build.stdout.read()
            errors = "" if build.stderr.closed else build.stderr.read()
            build.wait(timeout=60)
        finally:
            build.kill()
    assert "%" in progress and "Traceback" not in errors
    return build.returncode, output, errors


@posix
@pytest.mark.parametrize(("number", "status"), [(signal.SIGINT, 130), (signal.SIGTERM, 143)])
def test_a_signal_ends_a_build_that_would_take_hours(tmp_path, number, status):
    assert interrupted("--pegs 8 --colors 7 --exhaustive --jobs 1", tmp_path, number)[0] == status
    assert not list(tmp_path.iterdir())


@posix
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_a_signal_ends_a_search_with_its_best_tree(tmp_path, name):
    # After a hang-up there is no terminal to write to.
    before = (lambda build: build.stderr.close()) if name == "SIGHUP" else lambda build: None
    status, output, _ = interrupted(LONG_SEARCH, tmp_path, signal.Signals[name], before)
    assert status == 0 and "lower bound" in output and "cut short" in output
    assert not mmtree.verify(mmtree.load(tmp_path / "super-optimal.msgpack"))["finished"]


@posix
def test_a_lost_checkpoint_is_noted_and_costs_no_tree(tmp_path):
    (tmp_path / "gone").mkdir()
    flags = f"{LONG_SEARCH} --checkpoint gone/c"
    status, _, errors = interrupted(flags, tmp_path, before=lambda _: (tmp_path / "gone").rename(tmp_path / "moved"))
    assert status == 0 and errors.count("note: the checkpoint gone/c cannot be saved") == 1
    assert mmtree.load(tmp_path / "super-optimal.msgpack").total < 182_000


def test_a_search_goes_on_to_its_end_without_its_checkpoint(tmp_path, monkeypatch):
    monkeypatch.setattr(checkpoint, "SAVE_SECONDS", 0)
    (folder := tmp_path / "gone").mkdir()
    with pytest.warns(RuntimeWarning, match="cannot be saved"):
        tree = mmtree.build(
            Rules(), "optimal", checkpoint=folder / "c", progress=lambda _: shutil.rmtree(folder, ignore_errors=True)
        )
    assert (tree.total, tree.proved_optimal) == (5625, True)


def test_a_search_that_is_cut_short_leaves_a_better_tree_alone(cli, tmp_path):
    cli("build", "--strategy", "optimal")
    proved = (tmp_path / "classic-optimal.msgpack").read_bytes()
    done = cli("build", "--strategy", "optimal", "--time-limit", "0.000001")
    assert "keeps its tree" in done.stderr and "5,625 guesses, proved optimal" in done.stdout
    assert (tmp_path / "classic-optimal.msgpack").read_bytes() == proved


def test_no_time_at_all_still_gives_a_fair_tree_and_a_checkpoint(cli, tmp_path):
    flags = "--game super --strategy lookahead --time-limit 0.000001 --checkpoint c --json"
    figures = json.loads(cli("build", *flags.split()).stdout)
    # The exhaustive entropy tree totals 179,863, and the simple one 250,116.
    assert 100_000 < figures["lower_bound"] < figures["total"] < 183_000 and not figures["proved_optimal"]
    assert "cut short" in cli("verify", figures["path"]).stdout
    assert (tmp_path / "c").stat().st_size > 32_768


@pytest.mark.parametrize(
    "flags", ["classic-optimal.msgpack", "./classic-optimal-within-least.msgpack --max-guesses least"]
)
def test_the_tree_is_never_written_over_its_checkpoint(cli, tmp_path, flags):
    assert "same file" in cli("build", "--strategy", "optimal", "--checkpoint", *flags.split(), status=2).stderr
    assert not list(tmp_path.iterdir())


def test_a_refusal_tells_impossible_from_out_of_time(cli):
    impossible = json.loads(cli("build", *["--strategy", "optimal", "--max-guesses", "4", "--json"], status=1).stdout)
    assert impossible == {
        "error": "no tree always wins within 4 guesses; this is proved: raise --max-guesses",
        "proved": True,
    }
    for limit in "6", "least":
        flags = f"{LONG_SEARCH} --max-guesses {limit} --time-limit 0.000001 --json"
        refusal = json.loads(cli("build", *flags.split(), status=1).stdout)
        assert refusal["proved"] is False and "more time" in refusal["error"]


@pytest.mark.parametrize("columns", [*range(3, 100, 4)])
def test_a_narrow_line_of_progress_keeps_whole_phrases(columns):
    progress = Progress("width 32", 0.25, 178_372, 171_145, 7200)
    line = describe(progress, elapsed=1, columns=columns)
    assert len(line) <= columns and line.endswith("25%" if columns < 23 else "25%, roughly 2.0 h left")
    assert ("lower bound 171,145" in line) == (columns >= 58)


@pytest.mark.parametrize("columns", [20, 80])
def test_a_line_of_progress_says_which_tree_of_a_table(columns, capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", str(columns))
    monkeypatch.setattr("sys.stderr.isatty", lambda: True)
    monkeypatch.setattr("mmtree.cli.notes.QUIET_SECONDS", 0)
    ProgressLine()(Progress("width 32", 0.25, 178_372, 171_145, 7200), "tree 3 of 8, super/optimal, ")
    line = capsys.readouterr().err.lstrip("\r")
    assert line.startswith("tree 3 of 8") and len(line) < columns


def autosaving(arguments, folder, seconds=0):
    """The command, as if it had run for long."""
    code = f"import mmtree.search.checkpoint as c, mmtree.cli; c.AUTOSAVE_SECONDS = {seconds}; mmtree.cli.main()"
    command = [sys.executable, "-c", code, *arguments.split()]
    return subprocess.Popen(command, cwd=folder, text=True, stdout=subprocess.PIPE, stderr=subprocess.PIPE)


@pytest.mark.parametrize(
    "command", ["build --colors 7 --strategy optimal -o t.msgpack", "verify blanks/optimal --prove"]
)
def test_a_killed_search_resumes_unasked_and_tidies_up(cli, tmp_path, command):
    with autosaving(command, tmp_path) as search:
        said = search.stderr.readline()
        search.kill()
    (saved,) = tmp_path.glob("*.checkpoint")
    assert f"saved in {saved.name}" in said
    done = cli(*command.split())
    assert f"resumes from {saved.name}" in done.stderr and "11,228 guesses, proved optimal" in done.stdout
    assert not saved.exists()


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="it needs a device that is always full")
@pytest.mark.parametrize("flags", ["-o /dev/full", "--time-limit 0.000001 -o short.msgpack"])
def test_the_work_stays_until_the_result_is_safe(cli, tmp_path, flags):
    autosaving(f"build --strategy optimal {flags}", tmp_path).communicate()
    assert "resumes from" in cli("build", "--strategy", "optimal", "-o", "t.msgpack").stderr
    assert not list(tmp_path.glob("*.checkpoint"))


def test_a_short_search_and_the_library_write_no_checkpoint(cli, tmp_path, monkeypatch):
    cli("build", "--strategy", "optimal", "--time-limit", "0.000001", "-o", "t.msgpack")
    monkeypatch.setattr(checkpoint, "AUTOSAVE_SECONDS", 0)
    monkeypatch.chdir(tmp_path)
    mmtree.build(Rules(), "optimal", time_limit=1e-6)
    assert [path.name for path in tmp_path.iterdir()] == ["t.msgpack"]
