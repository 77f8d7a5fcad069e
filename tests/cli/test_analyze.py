import json


def test_both_bounds_are_explained(cli):
    said = cli("analyze", "--game", "no-repeats").stdout
    assert "360 secrets left, so 8.49 bits" in said
    assert "by information, at least 3: with 11 replies, a turn yields at most 3.46 bits" in said
    assert "by counting, at least 4: with 3 guesses, at most 111 secrets" in said


def test_what_is_certain_and_a_tried_guess(cli):
    done = cli("analyze", "1122=2,2", "--try", "red red red green")
    assert "as 1113" in done.stderr
    for line in ["1212 1221 2112 2121", "symbols 1 2 are each there exactly twice", "3 4 5 6 are each ruled out"]:
        assert line in done.stdout
    assert "1113 cannot be the secret: on turn 1, 1122 would have earned 2,0, not 2,2." in done.stdout
    assert ["1,1", "2", "50.0%"] in map(str.split, done.stdout.splitlines())


def test_json(cli):
    found = json.loads(cli("analyze", "--game", "hit-and-blow", "1122", "-1", "--try", "1122", "--json").stdout)
    assert (found["history"], found["remaining"]) == (["1122=0,1"], 96)
    assert found["tried"][0]["replies"] == [{"reply": [0, 1], "remaining": 96}]


def test_nothing_fits(cli):
    assert json.loads(cli("analyze", "1122=1,3", "--json", status=3).stdout)["turn"] == 1
