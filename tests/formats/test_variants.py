"""Games with another feedback rule or with lists, in every format."""

import json
import random
from collections import Counter
from dataclasses import replace
from pathlib import Path

import msgpack
import numpy as np
import pytest

import mmtree
import mmtree_lookup
from mmtree import BadTree, Rules, Tree
from mmtree.formats.targets import FORMATS
from mmtree.game import FEEDBACK_RULES
from mmtree.tree.verify import SCORERS
from tests import oracle
from tests.formats.trees import VARIANTS, built, sql, tiny

DATA = Path(__file__).parents[1] / "data"
PETS = Rules(secrets=["cat", "cot", "dog", "hen"], guesses=["ten"], feedback="wordle")
EVERY_KIND = [*VARIANTS, *(oracle.random_variant(seed, 2, 60)[0] for seed in range(20))]

every_kind = pytest.mark.parametrize("rules", EVERY_KIND, ids=lambda rules: rules.name)


def play(book, secret, feedback):
    history = []
    while guess := book.next_guess(history):
        history.append((guess, oracle.score(guess, secret, feedback)))
    assert history[-1][0] == secret
    return len(history)


@every_kind
def test_a_tree_comes_back_from_every_format(rules, tmp_path):
    tree = built(rules)
    for file in "t.msgpack", "t.sqlite", "t.json", "t.paths":
        mmtree.export(tree, tmp_path / file)
    assert msgpack.unpackb(tree.to_bytes())["mmtree"][:2] == b"\2\0"
    assert mmtree.load(tmp_path / "t.msgpack") == mmtree.load(tmp_path / "t.sqlite") == tree
    assert mmtree.import_paths(tmp_path / "t.json", None) == tree
    assert mmtree.import_paths(tmp_path / "t.paths", rules).nodes == tree.nodes
    assert json.loads((tmp_path / "t.json").read_text("utf-8"))["mmtree"] == 2

    secrets, _ = oracle.secrets_and_guesses(rules)
    for file in "t.msgpack", "t.sqlite":
        book = mmtree_lookup.open(tmp_path / file)
        lengths = {secret: play(book, secret, rules.feedback) for secret in secrets}
        assert Counter(lengths.values()) == +Counter(dict(enumerate(tree.distribution, 1)))
        assert Rules(**book.rules()) == rules
    assert dict(sql(tmp_path / "t.sqlite", "SELECT secret, guesses FROM mmtree_secrets")) == lengths


@pytest.mark.parametrize("feedback", FEEDBACK_RULES)
@pytest.mark.parametrize("pegs", [1, 4, 7, 20])
def test_the_scoring_of_verify_is_the_oracles(feedback, pegs):
    pegs, dice = min(pegs, FEEDBACK_RULES[feedback].max_pegs), random.Random(pegs)
    guesses, secrets = ([dice.choices(range(dice.randint(1, 5)), k=pegs) for _ in range(300)] for _ in "gs")
    indexes = SCORERS[feedback](np.array(guesses, np.uint8).T, np.array(secrets, np.uint8).T)
    replies = FEEDBACK_RULES[feedback](pegs).replies
    for guess, secret, index in zip(guesses, secrets, indexes, strict=True):
        assert replies[index] == oracle.score("".join(map(str, guess)), "".join(map(str, secret)), feedback)


@pytest.mark.parametrize("file", ["version-2.msgpack", "version-2.sqlite"])
def test_files_of_version_2_open_for_ever(file):
    tree = mmtree.load(DATA / file)
    assert (tree.name, tree.rules, mmtree.verify(tree)["distribution"]) == ("pets", PETS, [1, 3])
    assert mmtree_lookup.open(DATA / file).next_guess([("COT", "-G-")]) == "DOG"
    assert tree.to_bytes() == (DATA / "version-2.msgpack").read_bytes()


def test_trees_of_both_versions_share_a_database_and_replace_each_other(tmp_path):
    path = tmp_path / "t.sqlite"
    for tree, name in (built(PETS), "a"), (tiny(), "b"), (tiny(), "a"), (built(PETS), "b"):
        mmtree.save(tree, path, name)
    assert [mmtree.load(path, name).rules for name in "ab"] == [tiny().rules, PETS]
    tables = "SELECT DISTINCT tree FROM mmtree_nodes", "SELECT DISTINCT tree FROM mmtree_nodes_2"
    assert [sql(path, query) for query in (*tables, "SELECT tree FROM mmtree_rules")] == [[(1,)], [(2,)], [(2,)]]
    assert sql(path, "PRAGMA user_version") == [(1,)]


@pytest.mark.parametrize(
    "change",
    [
        "UPDATE mmtree_rules SET feedback = 'each-peg'",
        "UPDATE mmtree_rules SET secrets = replace(secrets, 'HEN', 'HOG')",
        "DELETE FROM mmtree_rules",
        "DROP TABLE mmtree_nodes_2",
        "UPDATE mmtree_nodes_2 SET guess = 'TEN' WHERE id = 2",
        "DELETE FROM mmtree_nodes_2 WHERE id = (SELECT max(id) FROM mmtree_nodes_2)",
    ],
)
def test_an_edited_row_is_an_error(change, tmp_path):
    mmtree.save(built(PETS), tmp_path / "t.sqlite")
    sql(tmp_path / "t.sqlite", change)
    with pytest.raises(BadTree, match="damaged"):
        mmtree.load(tmp_path / "t.sqlite")


def test_no_damaged_byte_passes():
    data = built(PETS).to_bytes()
    for place in range(len(data)):
        with pytest.raises(BadTree):
            Tree.from_bytes(data[:place] + bytes([data[place] ^ 1 << place % 8]) + data[place + 1 :])


def test_a_false_reply_under_another_rule_is_refused_with_its_line():
    games = ["CAT=GGG", "CAT=G-G COT=GGG", "cat=--- dog=ggg", "CAT=--- DOG=-Y- HEN=GGG"]
    with pytest.raises(BadTree, match="line 4: DOG=-Y- is false: the secret HEN gives DOG=---"):
        mmtree.import_paths(games, PETS)
    with pytest.raises(BadTree, match="line 4: TEN can be a guess but not the secret"):
        mmtree.import_paths([*games[:3], "CAT=Y-- TEN=GGG"], PETS)
    with pytest.raises(BadTree, match="No line finds HEN, which parts from line 3 at CAT=--- DOG=---"):
        mmtree.import_paths(games[:3], PETS)


def test_the_sheet_spells_and_explains_the_replies(tmp_path):
    mmtree.export(built(PETS), tmp_path / "t.txt")
    sheet = (tmp_path / "t.txt").read_text()
    assert "-> HEN !" in sheet and "Y elsewhere in the secret" in " ".join(sheet.split())


@pytest.mark.parametrize("rules", [Rules(pegs=3, colors=3), PETS], ids=["version 1", "version 2"])
@pytest.mark.parametrize("strategy", [max, lambda parts: -len(parts), "random"], ids=["max", "lambda", "random"])
def test_a_tree_of_a_users_function_or_of_chance_goes_into_every_format(rules, strategy, tmp_path):
    tree = mmtree.build(rules, strategy)
    for suffix, *_ in (format.suffixes for format in FORMATS.values()):
        mmtree.export(tree, tmp_path / f"t{suffix}")
    assert mmtree.load(tmp_path / "t.msgpack") == mmtree.load(tmp_path / "t.sqlite") == tree
    assert mmtree.import_paths(tmp_path / "t.json", None).to_bytes() == tree.to_bytes()
    assert (tree.command is None) == (callable(strategy) or rules.has_lists)


@pytest.mark.parametrize("rules", [Rules(pegs=3, colors=3), PETS], ids=["version 1", "version 2"])
def test_a_tree_with_the_least_max_keeps_its_claim_and_must_meet_it(rules, tmp_path):
    tree = mmtree.build(rules, "optimal", max_guesses="least")
    assert (tree.recipe.least_max, tree.recipe.max_guesses) == (True, tree.max)
    for suffix, *_ in (format.suffixes for format in FORMATS.values()):
        mmtree.export(tree, tmp_path / f"t{suffix}")
    assert mmtree.load(tmp_path / "t.msgpack") == mmtree.load(tmp_path / "t.sqlite") == tree
    assert mmtree.import_paths(tmp_path / "t.json", None).to_bytes() == tree.to_bytes()
    for file in "t.msgpack", "t.sqlite":
        with pytest.warns(UserWarning, match="keeps its tree"):
            assert mmtree.save(replace(tree, finished=False, proved_optimal=False), tmp_path / file) == tree
    for claimed in tree.max + 1, None:
        with pytest.raises(mmtree.BadTree, match="the hardest secret needs"):
            mmtree.verify(replace(tree, recipe=replace(tree.recipe, max_guesses=claimed)))
