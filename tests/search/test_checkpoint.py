import random
import shutil
import subprocess
import sys
import time
from itertools import count
from pathlib import Path

import msgpack
import pytest

import mmtree
from mmtree import Rules
from mmtree.progress import reporting_to
from mmtree.recipe import Recipe
from mmtree.run import Run
from mmtree.search import checkpoint, least_total
from mmtree.search.building import build_tree

VERSION_1 = Path(__file__).parents[1] / "data" / "version-1.checkpoint"
RULES = Rules(pegs=3, colors=7)


def interrupt_after(reports):
    countdown = iter(range(reports))

    def progress(report):
        if report.stage.startswith(("proof", "width")) and next(countdown, None) is None:
            raise KeyboardInterrupt

    return progress


@pytest.mark.parametrize(("strategy", "reports"), [("optimal", 8), ("lookahead", 3)])
def test_a_search_cut_short_again_and_again_ends_the_same(tmp_path, strategy, reports):
    trees = []
    while not (trees and trees[-1].finished):
        trees.append(mmtree.build(Rules(), strategy, checkpoint=tmp_path / "c", progress=interrupt_after(reports)))
    assert len(trees) > 3
    assert trees[-1].to_bytes() == mmtree.build(Rules(), strategy).to_bytes()
    for tree in trees[:-1]:
        assert tree.lower_bound <= 5625 <= mmtree.verify(tree)["total"]
        assert not tree.proved_optimal and tree.command is None


def test_a_list_of_many_openings_resumes_among_them(tmp_path, monkeypatch):
    rules = Rules(secrets=random.Random(3).sample(list(Rules(pegs=4, colors=5).guess_codes()), 70))
    least, trees = mmtree.build(rules, "optimal"), []
    monkeypatch.setattr(least_total, "MAX_OPENINGS", 20)
    while not (trees and trees[-1].finished):
        trees.append(mmtree.build(rules, "optimal", checkpoint=tmp_path / "c", jobs=1, progress=interrupt_after(6)))
        assert len(trees) < 100 and trees[-1].lower_bound <= least.total
    assert len(trees) > 2 and trees[-1].total == least.total and trees[-1].proved_optimal


def test_every_saved_state_resumes_the_same(tmp_path, monkeypatch):
    """A kill leaves whichever state was saved last."""
    monkeypatch.setattr(checkpoint.Checkpoint, "save_if_due", checkpoint.Checkpoint.save)
    path, states = tmp_path / "c", []
    whole = mmtree.build(
        RULES, "optimal", checkpoint=path, progress=lambda _: path.exists() and states.append(path.read_bytes())
    )
    assert len(states) > 40
    for state in states[:: len(states) // 12]:
        path.write_bytes(state)
        assert mmtree.build(RULES, "optimal", checkpoint=path).to_bytes() == whole.to_bytes()


def test_a_killed_command_resumes(cli, tmp_path):
    arguments = ["build", "--colors", "7", "--strategy", "optimal", "--checkpoint", "c", "-o", "tree.msgpack"]
    with subprocess.Popen([sys.executable, "-m", "mmtree", *arguments], cwd=tmp_path) as search:
        while not (tmp_path / "c").exists() and search.poll() is None:
            time.sleep(0.01)
        search.kill()
    assert not (tmp_path / "tree.msgpack").exists()
    assert "11,228 guesses, proved optimal" in cli(*arguments).stdout


@pytest.mark.parametrize(("version", "work_in_hand"), [(1, "parts"), (2, "proof")])
def test_each_format_version_resumes(tmp_path, version, work_in_hand):
    path = Path(shutil.copy(VERSION_1.with_stem(f"version-{version}"), tmp_path))
    document = msgpack.unpackb(path.read_bytes())
    assert document["mmtree-checkpoint"] == version and msgpack.unpackb(document["frontier"])[work_in_hand]
    tree = mmtree.build(Rules(colors=4), "optimal", checkpoint=path)
    assert (mmtree.verify(tree)["total"], tree.proved_optimal) == (905, True)


@pytest.mark.parametrize(
    ("rules", "options"),
    [
        (Rules(colors=3), {"strategy": "optimal"}),
        (Rules(colors=4), {"strategy": "lookahead"}),
        (Rules(colors=4), {"strategy": "optimal", "consistent": True}),
        (Rules(colors=4), {"strategy": "optimal", "max_guesses": 5}),
    ],
)
def test_another_search_is_refused(tmp_path, rules, options):
    path = shutil.copy(VERSION_1, tmp_path)
    with pytest.raises(mmtree.Infeasible, match=r"another search \(--pegs 4 --colors 4 --strategy optimal\)"):
        mmtree.build(rules, checkpoint=path, **options)
    assert Path(path).read_bytes() == VERSION_1.read_bytes()


def test_other_files_are_refused_and_left_alone(tmp_path):
    sound = VERSION_1.read_bytes()
    flipped = [sound[:at] + bytes([sound[at] ^ 0x10]) + sound[at + 1 :] for at in [*range(90), 500, len(sound) - 2]]
    for data in [b"my notes\n", sound[:-1], mmtree.load("classic/minimax").to_bytes(), *flipped]:
        (tmp_path / "c").write_bytes(data)
        with pytest.raises((mmtree.Infeasible, FileExistsError), match="remove it"):
            mmtree.build(Rules(colors=4), "optimal", checkpoint=tmp_path / "c")
        assert (tmp_path / "c").read_bytes() == data


def test_version_1_keeps_its_work_and_ends_in_the_same_tree(tmp_path):
    """This file's search has dealt with the opening 1123, and is among the parts of 1122."""
    rules, path = Rules(colors=4), Path(shutil.copy(VERSION_1.with_stem("version-1-late"), tmp_path))
    parts = msgpack.unpackb(msgpack.unpackb(path.read_bytes())["frontier"])["parts"]
    root = checkpoint.checkpoint_for(Run(checkpoint=path), rules, Recipe("optimal")).load().proof
    assert all(part.solved for part in root.branches[rules.number("1123")].parts)
    resumed = root.branches[rules.number("1122")].parts
    assert [part.lower_bound for part in resumed] == [part["lower_bound"] for part in parts]
    assert mmtree.build(rules, "optimal", checkpoint=path).to_bytes() == mmtree.build(rules, "optimal").to_bytes()


def test_a_newer_version_says_so(tmp_path):
    (tmp_path / "c").write_bytes(msgpack.packb({"mmtree-checkpoint": 3}))
    with pytest.raises(mmtree.Infeasible, match="newer mmtree"):
        mmtree.build(RULES, "optimal", checkpoint=tmp_path / "c")


def test_openings_that_are_cut_short_keep_their_checkpoints(tmp_path, monkeypatch):
    monkeypatch.setattr(checkpoint, "AUTOSAVE_SECONDS", 0)
    monkeypatch.chdir(tmp_path)
    run, reports = Run(jobs=1, autosaves=set()), count()

    def stop_within_the_second(_):
        if len(run.autosaves) == 2 and next(reports) == 15:
            raise KeyboardInterrupt

    with pytest.warns(UserWarning, match="saved in"), reporting_to(stop_within_the_second):
        tree = build_tree(Rules(), Recipe("optimal"), run, try_openings=True)
    run.remove_autosaves()
    assert tree.finished and len(tree.openings) == 1 and len(list(tmp_path.iterdir())) == 2
