import itertools
import json
from collections import Counter

import pytest

from mmtree import Rules, export, score
from tests.formats.trees import ODD_RULES, built


@pytest.mark.parametrize("rules", ODD_RULES, ids=lambda rules: rules.name)
def test_the_document_alone_finds_every_secret(rules, tmp_path):
    export(built(rules), tmp_path / "t.json")
    document = json.loads((tmp_path / "t.json").read_text())
    assert Rules(**document["rules"]) == rules
    codes = map("".join, itertools.product(rules.alphabet, repeat=rules.pegs))
    secrets = [
        code
        for code in codes
        if not (rules.no_repeats and len(set(code)) < rules.pegs) and not (rules.no_leading_zero and code[0] == "0")
    ]
    found = Counter()

    def play(node, secrets, turn):
        assert (node["remaining"], node["could_be_secret"]) == (len(secrets), node["guess"] in secrets)
        found[turn] += node["could_be_secret"]
        for reply, child in node["replies"].items():
            play(child, [code for code in secrets if "{},{}".format(*score(node["guess"], code)) == reply], turn + 1)

    play(document["root"], secrets, 1)
    assert found.total() == len(secrets)
    assert [found[turn] for turn in sorted(found)] == document["distribution"]
