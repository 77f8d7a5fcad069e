"""The shortcut gives the route's own answers, and leaves all else to it."""

import asyncio
from dataclasses import replace
from urllib.parse import quote, urlencode

import pytest

import mmtree
from mmtree.game import spell_turn
from mmtree.service import jobs
from mmtree.service.responses import as_json
from mmtree.service.shortcut import Shortcut
from mmtree.service.trees import ServedTrees
from tests.formats.trees import ODD_RULES, VARIANTS, built

KNUTH = mmtree.load("classic/minimax")


def answers(tree, queries):
    """For each, the body, or None if it was left to the routes."""
    bodies = []

    async def routes(*_):
        bodies.append(None)

    async def send(message):
        if "body" in message:
            bodies.append(message["body"])

    async def ask(shortcut):
        for query in queries:
            scope = {"method": "GET", "path": "/v1/next", "query_string": query.encode(), "headers": []}
            await shortcut(scope, None, send)

    asyncio.run(ask(Shortcut(routes, ServedTrees({tree.name: tree}))))
    return bodies


@pytest.mark.parametrize(
    "tree",
    [
        lambda: mmtree.load("classic/optimal-within-5"),
        lambda: mmtree.build(mmtree.Rules(pegs=3, colors=5), sample=5, first="111"),
        lambda: replace(built(ODD_RULES[4], "optimal"), name="50%+5&", finished=False),
        *(lambda rules=rules: built(rules) for rules in ODD_RULES + VARIANTS),
    ],
)
def test_every_history_of_a_tree_gets_the_answer_of_the_route(tree):
    tree = tree()
    histories = [" ".join(map(spell_turn, history)) for history, _ in tree.walk()]
    expected = [as_json(jobs.next_guess(tree, [history], None, None)) for history in histories]
    for options in {}, {"safe": "=,"}, {"quote_via": quote}:
        assert (
            answers(tree, [urlencode({"history": each, "tree": tree.name}, **options) for each in histories])
            == expected
        )


def test_other_colours_need_no_pool():
    assert answers(KNUTH, ["history=5656=1,0"]) == [as_json(jobs.next_guess(KNUTH, ["5656=1,0"], None, None))]


def test_what_is_left_to_the_route():
    histories = [
        "1122=3,1",
        "1122=1,0+1111=1,0",
        "1122%253D1,0",
        "1122=1,0%2B1344=0,1",
        "1122=4,0+1122=4,0",
        "1+" * 5000,
    ]
    others = ["history=1122=1,0&history=1344=0,1", "history=&strategy=optimal", "tree=", "histroy=1122=1,0"]
    assert set(answers(KNUTH, [f"history={history}" for history in histories] + others)) == {None}
