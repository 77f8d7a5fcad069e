import json
import re
from itertools import product

import pytest

import mmtree
from mmtree.formats import text
from tests.formats.hostile import NAMES, tiny
from tests.lookup.ports.games import minimax

LINE = re.compile(r"((?:\|   )*)(\d+)\. (?:(\d),(\d) -> )?(\w+) (!|\([\d,]+\))")


def test_a_person_who_follows_the_sheet_finds_every_secret():
    sheet = "".join(text.write(minimax("classic")))
    assert max(map(len, sheet.splitlines())) <= 80
    plays, replies = {}, ()
    for line in sheet.rpartition("\n\n")[2].splitlines():
        indent, turn, black, white, guess, left = LINE.fullmatch(line).groups()
        assert int(turn) == len(indent) // 4 + 1
        replies = (*replies[: int(turn) - 2], (int(black), int(white))) if black else ()
        plays[replies] = guess, left
    assert list(plays) == sorted(plays)

    visits = {}
    for secret in map("".join, product("123456", repeat=4)):
        replies = ()
        while (4, 0) not in replies:
            visits.setdefault(replies, []).append(secret)
            replies += (mmtree.score(plays[replies][0], secret),)
    assert sum(map(len, visits.values())) == 5801
    assert visits.keys() == plays.keys()
    for replies, (guess, left) in plays.items():
        assert left == ("!" if visits[replies] == [guess] else f"({len(visits[replies]):,})")


def test_a_hostile_name_stays_on_its_line_and_can_be_read_back():
    for name in NAMES:
        heading = "".join(text.write(tiny(name))).splitlines()[0]
        assert heading.isprintable()
        assert json.loads(re.search('".*"', heading)[0]) == name


def test_a_depth_keeps_the_first_guesses_and_marks_each_branch_that_is_cut():
    whole, cut = ("".join(text.write(minimax("classic"), depth=depth)).split("\n\n") for depth in (5, 3))
    kept = [line for line in whole[-1].splitlines() if int(LINE.fullmatch(line)[2]) <= 3]
    assert cut[-1].splitlines() == [line + " ..." * ("3. " in line and "!" not in line) for line in kept]
    assert ["branch that is cut" in " ".join(sheet[1].split()) for sheet in (whole, cut)] == [False, True]


def test_export_takes_a_depth_for_text_alone(cli, tmp_path):
    assert cli("export", "classic/minimax", "-f", "text", "--depth", 1).stdout.endswith("\n\n1. 1122 (1,296) ...\n")
    cli("export", "classic/minimax", "-o", "all.txt", "--depth", "all")
    assert (tmp_path / "all.txt").read_text("utf-8").count(" -> ") == 1377
    assert "--depth is for plain text" in cli("export", "classic/minimax", "-f", "json", "--depth", 2, status=2).stderr
    for depth in 0, 1.5, "two":
        with pytest.raises(mmtree.BadInput, match="from 1 up"):
            mmtree.export("classic/minimax", tmp_path / "bad.txt", depth=depth)


def test_a_word_game_is_titled_for_a_reader():
    tree = mmtree.build(mmtree.Rules(secrets="cart crab dart", feedback="wordle"))
    assert '"3 words, Wordle marks: entropy"' in next(text.write(tree))
