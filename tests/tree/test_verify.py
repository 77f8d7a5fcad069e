import ast
import inspect
from dataclasses import replace

import pytest

import mmtree
from mmtree import Rules, Tree, export
from mmtree.game import MAX_TURNS
from mmtree.recipe import Recipe
from mmtree.tree import verify as module
from mmtree_lookup import BadTree
from tests.formats.trees import ODD_RULES, VARIANTS, built, dawdler, from_steps, tiny


def with_nodes(tree, nodes):
    return replace(tree, nodes=tree.packed._replace(nodes=bytes(nodes)))


def test_knuths_tree_has_his_figures():
    figures = mmtree.verify(mmtree.load("classic/minimax"))
    assert (figures["total"], figures["distribution"]) == (5801, [1, 6, 62, 533, 694])


@pytest.mark.parametrize("rules", ODD_RULES + VARIANTS, ids=lambda rules: rules.name)
@pytest.mark.parametrize("secrets_at_once", [5, 1 << 16])
def test_sound_trees_pass_in_batches_of_any_size(rules, secrets_at_once, monkeypatch):
    monkeypatch.setattr(module, "SECRETS_AT_ONCE", secrets_at_once)
    assert sum(mmtree.verify(built(rules))["distribution"]) == rules.secret_count


def test_it_imports_nothing_from_the_kernel():
    imports = [node for node in ast.walk(ast.parse(inspect.getsource(module))) if isinstance(node, ast.ImportFrom)]
    assert [node.module for node in imports if "kernel" in node.module] == []


@pytest.mark.parametrize("rules", [Rules(pegs=3, colors=3), Rules(pegs=2, colors=3, feedback="wordle"), VARIANTS[4]])
def test_no_flipped_bit_of_the_nodes_passes(rules):
    tree = built(rules)
    passed = []
    for place in range(len(tree.packed.nodes)):
        for bit in range(8):
            nodes = bytearray(tree.packed.nodes)
            nodes[place] ^= 1 << bit
            try:
                mmtree.verify(Tree.from_bytes(with_nodes(tree, nodes).to_bytes()))
                passed.append((place, bit))
            except BadTree:
                pass
    assert passed == []


def test_nodes_cut_short_or_never_reached():
    nodes = tiny().packed.nodes
    for length in range(len(nodes)):
        with pytest.raises(BadTree, match="past the end"):
            mmtree.verify(with_nodes(tiny(), nodes[:length]))
    with pytest.raises(BadTree, match="no secret reaches"):
        mmtree.verify(with_nodes(tiny(), nodes + nodes[-5:]))


def test_nodes_with_two_parents_cannot_stand_for_a_vast_tree(tmp_path):
    # Both slots of each node lead to the next one.
    node = bytes([0, 0b100101, 9, 10, 10])
    with pytest.raises(BadTree, match="overlap"):
        mmtree.save(with_nodes(tiny(), node * 90), tmp_path / "t.sqlite")


@pytest.mark.parametrize(
    ("steps", "fault"),
    [
        ([("1", 0, 0, 1), ("1", 1, 0, 1)], "does not find"),
        ([("1", 0, 0, 1)], "count of remaining"),
        ([("1", 0, 0, 1), ("2", 1, 1, 1)], "replies listed"),
    ],
)
def test_false_branches(steps, fault):
    with pytest.raises(BadTree, match=fault):
        mmtree.verify(from_steps(Rules(pegs=1, colors=2), steps))


def test_guesses_must_obey_the_rules():
    repeats = from_steps(Rules(pegs=2, colors=2, no_repeats=True), [("11", 0, 0, 0), ("12", 1, 2, 1), ("21", 2, 3, 1)])
    zero = from_steps(Rules(pegs=1, symbols="01", no_leading_zero=True), [("0", 0, 0, 0), ("1", 1, 0, 1)])
    for tree in repeats, zero:
        with pytest.raises(BadTree, match="breaks the rules"):
            mmtree.verify(tree)
    assert (
        mmtree.verify(replace(repeats, rules=Rules(pegs=2, colors=2, no_repeats=True, guess_repeats=True)))["max"] == 3
    )


@pytest.mark.parametrize(
    ("claim", "fault"),
    [
        ({"recipe": Recipe("minimax", first="1123")}, "open with"),
        ({"recipe": Recipe("minimax", consistent=True)}, "to be consistent"),
        ({"recipe": Recipe("minimax", max_guesses=4)}, "within 4"),
        ({"lower_bound": 5802}, "lower bound"),
        ({"lower_bound": 5625, "proved_optimal": True}, "lower bound"),
    ],
)
def test_false_claims(claim, fault):
    with pytest.raises(BadTree, match=fault):
        mmtree.verify(replace(mmtree.load("classic/minimax"), **claim))


def test_true_claims():
    tree = mmtree.load("classic/simple")
    claims = Recipe("simple", first="1111", consistent=True, max_guesses=9)
    assert mmtree.verify(replace(tree, recipe=claims, lower_bound=5625))["max"] == 9


def test_a_false_distribution():
    tree = mmtree.load("classic/minimax")
    with pytest.raises(BadTree, match="distribution"):
        mmtree.verify(replace(tree, nodes=tree.packed._replace(distribution=(1, 6, 62, 534, 693))))


@pytest.mark.parametrize("turns", [MAX_TURNS + 1, MAX_TURNS + 2, 250])
def test_the_limit_on_turns(turns, tmp_path):
    assert mmtree.verify(dawdler(MAX_TURNS))["max"] == MAX_TURNS
    tree = dawdler(turns)
    for refuse in mmtree.verify, lambda tree: export(tree, tmp_path / "t", format="json"):
        with pytest.raises(BadTree, match="limit"):
            refuse(tree)
    with pytest.raises(BadTree, match="limit"):
        mmtree.save(tree, tmp_path / "t.sqlite")
    assert list(tmp_path.iterdir()) == []
