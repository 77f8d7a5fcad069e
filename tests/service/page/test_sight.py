"""What matters is in view, and nothing moves under a finger or takes the keyboard's place."""

import re

import pytest

from tests.service.page.steps import GUESSES, centre, expect, expect_board, expect_prompt, history, visit

SMALL_PHONE = 375, 600
SEVEN_TURNS = "history=" + "+".join(["1111=0,0"] * 7)


@pytest.mark.parametrize(
    ("address", "control", "prompt"),
    [
        (history(3), "#given-3", "What was the reply to guess 3, 3526?"),
        (history(3), "#row-3", "Enter your own guess 3"),
        (SEVEN_TURNS, "#given-7", "What was the reply to guess 7, 1111?"),
        (SEVEN_TURNS, "#row-6", "Enter your own guess 6"),
    ],
)
def test_a_double_tap_on_the_board_opens_that_turn(page, offline, address, control, prompt):
    visit(page, f"{offline}#{address}", *SMALL_PHONE)
    spot, rows = centre(page.locator(control)), page.locator(".board li").first.bounding_box()
    for _ in range(2):
        page.touchscreen.tap(*spot)
        assert page.locator(".board li").first.bounding_box() == rows
    expect_prompt(page, prompt)


def test_the_guess_comes_back_into_view_after_undo_of_a_refused_reply(page, offline, clock):
    visit(page, f"{offline}#{history(3)}", *SMALL_PHONE)
    page.locator("#reply-3-0").tap()
    page.locator("#undo").evaluate("undo => undo.scrollIntoView()")
    spot = centre(page.locator("#undo"))
    page.touchscreen.tap(*spot)
    assert centre(page.locator("#undo")) == spot
    clock.run_for(600)
    expect_board(page, GUESSES[:4])
    expect(page.locator(".current")).to_be_in_viewport(ratio=0.99)


def test_the_note_of_a_copied_link_comes_into_view_each_time(page, offline):
    visit(page, offline + "#view=guess", *SMALL_PHONE)
    for _ in range(2):
        page.locator("#copy").evaluate("copy => copy.scrollIntoView(false)")
        page.touchscreen.tap(*centre(page.locator("#copy")))
        expect(page.locator(".message", has_text="Copied")).to_be_in_viewport(ratio=0.99)


def test_in_the_dark_the_letters_that_are_ruled_out_are_the_dimmest_keys(page, wordle):
    page.emulate_media(color_scheme="dark")
    visit(page, wordle + "#view=guess&secret=STALE&history=GEESE=---YG+LEAST=YYGYY")

    def brightness(mark):
        fill = page.locator(f".symbol .{mark}").first.evaluate("key => getComputedStyle(key).backgroundColor")
        return sum(map(int, re.findall(r"\d+", fill)))

    assert brightness("grey") < min(map(brightness, ["unmarked", "yellow", "green"]))


def test_a_strategy_chosen_in_the_table_keeps_the_focus(page, server):
    visit(page, server.url, *SMALL_PHONE)
    entropy = page.get_by_role("button", name="entropy", exact=True)
    entropy.press("Enter")
    expect_board(page, ["1234"])
    expect(entropy).to_be_focused()
    expect(entropy).to_be_in_viewport(ratio=0.99)


def test_a_letter_typed_in_a_menu_picks_an_option(page, server):
    visit(page, server.url + "#view=guess")
    page.locator("#strategy").focus()
    page.keyboard.type("ex")
    expect(page.locator(".chosen th")).to_have_text("expected-size")
    expect_prompt(page, "Guess my secret")
    expect(page.locator("#strategy")).to_be_focused()


@pytest.mark.parametrize("width", [320, 360, 375])
def test_a_strategys_name_breaks_only_at_a_hyphen(page, server, width):
    broken_words = """names => names.flatMap(({ firstChild: text }) => [...text.data.matchAll(/\\w+/g)].filter(word => {
        const range = new Range();
        range.setStart(text, word.index);
        range.setEnd(text, word.index + word[0].length);
        return range.getClientRects().length > 1;
    }))"""
    visit(page, server.url + "#tree=super/lookahead", width)
    assert page.locator("th button").evaluate_all(broken_words) == []


def test_a_checkbox_stands_beside_its_label(page, server):
    visit(page, server.url)
    assert centre(page.get_by_label("Blanks"))[1] == pytest.approx(centre(page.locator(".check").first)[1], abs=2)
