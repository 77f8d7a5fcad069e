"""`verify --prove`."""

import json
import shutil
from dataclasses import replace

import pytest

import mmtree
from mmtree import Rules
from mmtree.recipe import ONE_STEP_STRATEGIES
from mmtree.search.proving import Unproved, verify
from tests import oracle


@pytest.mark.parametrize("seed", range(40))
def test_a_tree_is_proved_only_if_a_plain_search_cannot_better_it(seed):
    rules, options = (oracle.random_variant if seed % 2 else oracle.random_case)(seed, 10, 30)
    least = oracle.least_total(rules, **options)
    for strategy in ONE_STEP_STRATEGIES[seed % 5], "simple", "optimal":
        tree = mmtree.build(rules, strategy, **options)
        if tree.total == least:
            verify(tree, prove=True)
            continue
        with pytest.raises(Unproved, match="is not optimal") as failure:
            verify(tree, prove=True)
        assert failure.value.lower_bound <= least <= failure.value.better_total < tree.total


def test_a_false_claim_is_called_a_claim_and_then_refuted(cli, tmp_path):
    tree = mmtree.load("classic/entropy")
    mmtree.save(replace(tree, lower_bound=tree.total, proved_optimal=True), tmp_path / "forged.msgpack")
    shown = cli("verify", "forged.msgpack").stdout
    assert "5,722 guesses, which the file claims is optimal" in shown and "proved optimal" not in shown
    assert json.loads(cli("verify", "forged.msgpack", "--json").stdout)["proof_repeated"] is False
    report = json.loads(cli("verify", "forged.msgpack", "--prove", "--json", status=1).stdout)
    assert 5625 <= report["better_total"] < 5722 and not report["proof_repeated"]


def test_other_commands_do_not_take_a_claim_for_a_proof(cli, tmp_path):
    tree = mmtree.load("classic/minimax")
    mmtree.export(replace(tree, lower_bound=tree.total, proved_optimal=True), tmp_path / "forged.json")
    assert "which the file claims is optimal" in cli("import", "forged.json", "-o", "forged.msgpack").stdout
    assert mmtree.advise(tmp_path / "forged.msgpack", "1122=1,0", strategy="optimal").total == 898
    assert "as the tree's file claims" in cli("next", "classic/optimal", "--strategy", "optimal").stdout


def test_the_proof_keeps_to_the_recipe(cli):
    report = json.loads(cli("verify", "classic/optimal-within-5", "--prove", "--json").stdout)
    assert (report["total"], report["proof_repeated"], report["proved_optimal"]) == (5626, True, True)
    free = mmtree.load("classic/optimal-within-5")
    with pytest.raises(Unproved, match="another tree totals 5,625"):
        verify(replace(free, recipe=replace(free.recipe, max_guesses=None)), prove=True)
    assert "--prove" in cli("verify", "classic/optimal", "--time-limit", "5", status=2).stderr


def test_a_false_claim_of_the_least_worst_case():
    tree = mmtree.load("classic/optimal")
    with pytest.raises(Unproved, match="a tree always wins within 5"):
        verify(replace(tree, recipe=replace(tree.recipe, max_guesses=6, least_max=True)), prove=True)


def test_a_proof_that_is_cut_short_proves_nothing_and_resumes(tmp_path):
    tree, run, bounds = mmtree.load("classic/optimal"), {"prove": True, "checkpoint": tmp_path / "c"}, []

    def interrupt(progress):
        bounds.append(progress.lower_bound)
        if progress.stage == "proof" and len(bounds) > 20:
            raise KeyboardInterrupt

    with pytest.raises(Unproved, match="cut short") as failure:
        verify(tree, **run, progress=interrupt)
    assert failure.value.lower_bound < 5625 and failure.value.better_total is None
    with pytest.raises(mmtree.Infeasible, match="another search"):
        verify("classic/entropy", **run)
    with pytest.raises(mmtree.Infeasible, match="another search"):
        mmtree.build(Rules(), "optimal", checkpoint=run["checkpoint"])
    assert verify(tree, **run)["proved_optimal"]


def test_a_proof_whose_checkpoint_was_not_saved_promises_no_resume(tmp_path):
    def lose_the_folder(progress):
        if progress.stage == "proof":
            shutil.rmtree(folder)
            raise KeyboardInterrupt

    (folder := tmp_path / "gone").mkdir()
    options = {"checkpoint": folder / "c", "progress": lose_the_folder}
    with pytest.warns(RuntimeWarning, match="cannot be saved"), pytest.raises(Unproved, match="give it more time"):
        verify("classic/optimal", prove=True, **options)
