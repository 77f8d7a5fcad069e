"""Undo takes back the last thing done, and a mistaken reply can always be put right."""

import pytest

import mmtree
from mmtree_lookup.feedback import spell_reply
from tests.service.page.steps import (
    GUESSES,
    PHONE,
    centre,
    expect,
    expect_board,
    expect_prompt,
    exported,
    history,
    open_view,
    press,
    reload,
    visit,
)

# Against 6223, with 1,1 for 0,1 on the second turn.
MISTAKEN = "1122=1,1+1134=1,1"


def turns_of(page):
    return page.url.partition("history=")[2]


@pytest.mark.parametrize("undo", [lambda page: press(page, "Undo"), lambda page: page.keyboard.press("Backspace")])
def test_undo_takes_back_a_guess_of_ones_own_and_then_the_reply(page, offline, undo):
    visit(page, offline)
    page.keyboard.type("/1356" + "02" + "/2245")
    assert turns_of(page) == "1356=0,2&guess=2245"
    for left in "&history=1356=0,2", "&guess=1356", "":
        undo(page)
        assert page.url.endswith("view=play" + left)
    expect(page.locator("#undo")).to_be_disabled()


def test_undo_takes_back_what_is_half_done(page, offline):
    visit(page, f"{offline}#{history(3)}")
    for begin in [
        lambda: page.keyboard.type("30"),
        lambda: page.keyboard.type("1"),
        lambda: page.keyboard.type("/22"),
        lambda: page.locator("#row-2").click(),
        lambda: page.locator("#given-1").click(),
    ]:
        begin()
        expect(page.locator(".prompt")).not_to_have_text("How does guess 4 score?")
        press(page, "Undo")
        expect_prompt(page, "How does guess 4 score?")
        expect_board(page, GUESSES[:4])


def test_undo_follows_a_links_turns_back(page, offline):
    visit(page, offline)
    page.keyboard.type("00")
    visit(page, f"{offline}#history=1356=0,2&guess=2245")
    for left in "&history=1356=0,2", "&guess=1356", "":
        press(page, "Undo")
        assert page.url.endswith("view=play" + left)


def test_undo_takes_back_a_correction_and_then_the_refused_reply(page, offline):
    visit(page, f"{offline}#history={MISTAKEN}")
    page.keyboard.type("01")
    press(page, "Turn 2 was 0,1 (18 left)")
    assert turns_of(page) == "1122=1,1+1134=0,1+1516=0,1"
    reload(page)
    for prompt, turns in ("0,1 cannot occur", MISTAKEN + "+1516=0,1"), ("How does guess 3 score?", MISTAKEN):
        press(page, "Undo")
        expect_prompt(page, prompt)
        assert turns_of(page) == turns


def test_undo_takes_back_a_new_game_a_strategy_or_the_loss_of_later_turns(page, server):
    visit(page, address := f"{server.url}#tree=classic/minimax&view=play&{history(3)}")
    for move in [
        lambda: press(page, "New game"),
        lambda: page.locator("#strategy").select_option("entropy"),
        lambda: (page.locator("#row-1").click(), page.keyboard.type("6655")),
    ]:
        move()
        assert page.url != address
        for view in "Watch", "Play":
            open_view(page, view)
        press(page, "Undo")
        assert page.url == address


@pytest.mark.parametrize(
    "turns", [MISTAKEN + "+1516=0,1", "1122=1,0+1344=0,1+3526=1,2+1462=3,0", "1122=0,1+1344=0,1+3526=2,1+1462=2,1"]
)
def test_the_corrections_are_those_of_the_command_in_its_order(page, offline, turns):
    with pytest.raises(mmtree.NothingFits) as refusal:
        mmtree.advise(mmtree.load("classic/minimax"), turns.replace("+", " "))
    visit(page, f"{offline}#history={turns}")
    expect(page.locator(".board .left").nth(refusal.value.turn - 1)).to_have_text("0 left")
    mends = [each for each in refusal.value.corrections if each.reply]
    offered = page.locator(".choices button").evaluate_all("all => all.map(each => each.id)")
    assert offered == [f"mend-{each.turn}-{spell_reply(each.reply)}" for each in mends]
    expect(page.locator(".suspect")).to_have_count(len({each.turn for each in mends}))


def test_another_reading_or_rule_is_offered(page, offline):
    visit(page, f"{offline}#history=1122=1,3+1234=4,0")
    expect(page.locator(".corrections")).to_contain_text("the feedback rule each-peg")
    visit(page, f"{offline}#history=1122=0,1+1344=1,0+3526=2,1+1462=1,1+3632=0,4")
    press(page, "Every reply gave white first, then black")
    expect_prompt(page, "Found in 5 guesses")


def test_every_row_of_marks_is_on_offer_behind_the_nearest(page, tmp_path):
    tree = mmtree.build(mmtree.Rules(pegs=3, colors=4, feedback="wordle"))
    with pytest.raises(mmtree.NothingFits) as refusal:
        mmtree.advise(tree, "123=GGY")
    replies = [each.reply for each in refusal.value.corrections if each.reply]
    visit(page, exported(tree, tmp_path) + "#history=123=GGY")
    press(page, f"{len(replies) - 8} less alike")
    expect(page.locator(".mend")).to_contain_text(replies)


def test_an_earlier_reply_is_tapped_and_changed_and_the_later_turns_stay(page, offline):
    visit(page, f"{offline}#{history(3)}&guess=1356", *PHONE)
    press(page, "Change reply 2")
    expect_prompt(page, "What was the reply to guess 2, 1344?")
    press(page, "0, 2: 0 black, 2 white")
    assert turns_of(page) == "1122=1,0+1344=0,2+3526=1,2&guess=1356"
    press(page, "Change reply 1")
    page.keyboard.type("40")
    expect_prompt(page, "Found in 1 guess")

    visit(page, f"{offline}#history={MISTAKEN}", *PHONE)
    page.keyboard.type("01")
    press(page, "Change reply 2")
    page.keyboard.type("01")
    assert turns_of(page) == "1122=1,1+1134=0,1+1516=0,1"


def test_the_same_guess_again_changes_nothing(page, offline):
    visit(page, address := f"{offline}#{history(3)}&guess=1356")
    for row, guess in ("#row-2", "1344"), ("#row-4", "1356"):
        page.locator(row).click()
        page.keyboard.type(guess)
        expect_prompt(page, "How does guess 4 score?")
        assert page.url == address


def test_a_refused_reply_stays_in_sight_and_outlasts_a_reload(page, offline):
    visit(page, f"{offline}#history={MISTAKEN}")
    page.locator("#reply-0-1").click()
    press(page, "Change reply 2")
    expect(page.locator(".board li").nth(2)).to_contain_text("0 black, 1 white")
    reload(page)
    expect_prompt(page, "0,1 cannot occur")
    expect_board(page, ["1122", "1134", "1516"])


def test_a_correction_keeps_a_guess_that_awaits_its_reply(page, offline):
    visit(page, f"{offline}#history=1122=1,1+1134=0,1+1516=0,1&guess=6223")
    press(page, "Change reply 2")
    page.keyboard.type("11")
    expect_board(page, ["1122", "1134", "1516", "6223"])
    press(page, "Turn 2 was 0,1 (18 left)")
    assert turns_of(page) == "1122=1,1+1134=0,1+1516=0,1&guess=6223"


def test_one_earlier_mark_is_changed(page, wordle):
    visit(page, f"{wordle}#history=CRANE=--G-G")
    press(page, "Change reply 1")
    page.locator("#mark-2").click()
    page.locator("#mark-2").click()
    press(page, "Give this reply")
    assert turns_of(page) == "CRANE=-GG-G"


def test_a_phone_shows_the_corrections_and_then_the_next_guess_and_a_double_tap_takes_one(page, server, clock):
    visit(page, f"{server.url}#history={MISTAKEN}", 360, 640)
    expect(page.get_by_text("A struck-through reply cannot occur. If it is yours, tap it")).to_be_visible()

    def double_tap(selector):
        spot = centre(page.locator(selector))
        for pause in 200, 600:
            page.touchscreen.tap(*spot)
            clock.run_for(pause)

    double_tap("#reply-0-1")
    expect_prompt(page, "0,1 cannot occur")
    for turn in 1, 2:
        expect(page.locator(f"[id='mend-{turn}-0,1']")).to_be_in_viewport(ratio=1)
    # Whatever comes to lie under the finger must not be pressed.
    page.evaluate("window.presses = 0; document.body.addEventListener('click', () => presses++)")
    double_tap("[id='mend-2-0,1']")
    assert page.evaluate("presses") == 1
    assert page.url.endswith("#tree=classic/minimax&view=play&history=1122=1,1+1134=0,1+1516=0,1")
    expect(page.locator(".current")).to_be_in_viewport(ratio=0.99)
    undo = centre(page.locator("#undo"))
    double_tap("#undo")
    assert (turns_of(page), centre(page.locator("#undo"))) == (MISTAKEN, undo)
    expect_prompt(page, "How does guess 3 score?")
