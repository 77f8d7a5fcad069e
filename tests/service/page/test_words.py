"""Word games: typing, alphabets, and an answer that the list lacks."""

import pytest

import mmtree
from tests.service.page.steps import (
    FURTHER,
    PHONE,
    WORDS,
    centre,
    expect,
    expect_board,
    expect_prompt,
    exported,
    open_view,
    press,
    visit,
)

RHYMES = ["BATCH", "CATCH", "HATCH", "LATCH", "MATCH", "PATCH"]


def word_game(folder, words, **options):
    return exported(mmtree.build(mmtree.Rules(secrets=words.split(), feedback="wordle"), **options), folder)


def test_a_word_is_edited_where_the_caret_is(page, wordle):
    visit(page, wordle + "#view=guess")
    field = page.get_by_label("Type the guess")
    field.press_sequentially("crane")
    for key in "Home", "Delete", "Delete", "p", "l":
        page.keyboard.press(key)
    expect(field).to_have_value("PLANE")
    page.keyboard.press("a")
    expect_prompt(page, "A guess has 5 letters")
    for key in "Backspace", "r":
        page.keyboard.press(key)
    expect(field).to_have_value("PRANE")


def test_a_phones_keyboard_composes_a_word_before_it_commits(page, wordle):
    keyboard = page.context.new_cdp_session(page)

    def compose(word):
        for end in range(1, len(word) + 1):
            keyboard.send("Input.imeSetComposition", {"text": word[:end], "selectionStart": end, "selectionEnd": end})

    visit(page, wordle, *PHONE)
    press(page, "Change guess")
    field = page.get_by_label("Type the guess")
    field.tap()
    compose("audit")
    expect_prompt(page, "AUDIT is not in the list of guesses")
    expect(field).to_have_value("audit")
    compose("audio")
    expect_prompt(page, "Think of a secret, and score this")
    expect_board(page, ["AUDIO"])

    open_view(page, "You guess")
    field.tap()
    compose("e´")
    expect_prompt(page, "Guess my secret")
    compose("pla")
    expect_board(page, ["PLA"])
    keyboard.send("Input.insertText", {"text": "plan "})
    expect(field).to_have_value("PLAN")
    compose("e")
    page.locator("#enter").tap()
    expect_board(page, ["PLANE", ""])
    expect(field).to_have_value("")
    keyboard.detach()


@pytest.mark.parametrize(
    ("words", "spellings"),
    [
        ("sınır sinir kadın", {"sınır": "SINIR", "sinir": "SİNİR", "SI\u0307NI\u0307R": "SİNİR", "KADIN": "KADIN"}),
        (
            "λόγος große pilot",
            {"λόγος": "ΛΌΓΟΣ", "λο\u0301γοσ": "ΛΌΓΟΣ", "GROẞE": "GROßE", "große": "GROßE", "pılot": "PILOT"},
        ),
    ],
)
def test_words_are_taken_as_the_runtimes_take_them(page, tmp_path, words, spellings):
    url = word_game(tmp_path, words)
    for typed, word in spellings.items():
        visit(page, f"{url}#view=guess&secret={typed}")
        # One character at a time, so that an accent comes after its letter.
        page.get_by_label("Type the guess").press_sequentially(typed + "\n")
        expect(page.locator(".won .code")).to_have_text(word)


def test_hebrew_runs_from_right_to_left(page, tmp_path):
    visit(page, word_game(tmp_path, "שלום חלום חתול גדול", first="חתול") + "#history=חתול=--GY", *PHONE)
    for row in ".board li:first-child .tile", ".board li:first-child .keys i", ".mark":
        places = [centre(each)[0] for each in page.locator(row).all()]
        assert (len(places), places) == (4, sorted(places, reverse=True))


def test_a_word_game_says_what_to_tap_shows_a_short_list_and_colours_the_keys(page, wordle):
    visit(page, wordle)
    expect(page.get_by_text("Tap each tile until it has its colour.")).to_be_visible()
    visit(page, wordle + "#view=guess&secret=STALE")
    expect(page.locator(".list")).to_have_text("The list: " + ", ".join(sorted(WORDS)))
    page.keyboard.type("geese\nleast\n")
    for mark, letters in {"green": "AE", "yellow": "LST", "grey": "G"}.items():
        expect(page.locator(f".symbol .{mark}")).to_have_text(list(letters))
    expect(page.locator("#symbol-A")).to_have_accessible_name("A, green")


def test_an_answer_that_the_list_lacks_is_played_to_the_end(page, wordle):
    visit(page, wordle + "#history=SLATE=--G-G&guess=CHIRP", *PHONE)
    page.keyboard.type("GGGG-\n")
    expect_prompt(page, "GGGG- cannot occur")
    for answer in "METRE", "OUTRE":
        visit(page, wordle + "#guess=SLATE", *PHONE)
        page.keyboard.type("---YG\n")
        expect(page.locator(".warning")).to_contain_text("No listed secret fits, but the legal guesses METRE and OUTRE")
        expect(page.locator(".warning")).to_be_in_viewport(ratio=0.99)
        expect(page.locator(".outlook")).to_contain_text("2 legal guesses left")
        expect(page.locator(".corrections")).to_contain_text("Or else a reply is mistaken")
        page.keyboard.type(mmtree.score("METRE", answer, "wordle") + "\n")
        if answer == "OUTRE":
            expect_prompt(page, "This is the only legal guess that fits")
            press(page, "All green")
        expect(page.locator(".victory")).to_contain_text(f"The list of secrets lacks {answer}.")
    visit(page, wordle + "#guess=AUDIO")
    press(page, "All green")
    expect_prompt(page, "Found in 1 guess")


def test_a_word_game_never_shows_its_checksum(page, wordle):
    visit(page, wordle + "#view=guess&secret=STALE")
    page.keyboard.type("stale\n")
    expect_prompt(page, "You found it in 1 guess")
    assert "list-12" not in page.title() + page.locator("body").inner_text()


def test_the_last_secret_comes_with_the_further_guesses_that_fit_too(page, wordle):
    visit(page, wordle + "#history=CRATE=--GGG")
    expect_prompt(page, "This is the only listed secret that fits")
    others = [word for word in sorted(FURTHER) if mmtree.score("CRATE", word, "wordle") == "--GGG"]
    expect(page.get_by_text("2 other legal guesses fit too")).to_contain_text(" and ".join(others))
    visit(page, wordle + "#history=CRATE=YGGYG")
    expect_prompt(page, "This must be your secret")


def test_hard_mode_holds_off_the_tree_and_a_guess_that_breaks_it_is_played_and_pointed_out(page, tmp_path):
    rules = mmtree.Rules(secrets=RHYMES, guesses=["BLIMP", "WITCH"], feedback="wordle")
    hard, turns = mmtree.build(rules, hard=True), [("WITCH", "--GGG")]
    guess = mmtree.advise(hard, turns).guess
    assert guess in RHYMES
    assert mmtree.advise(mmtree.build(rules), turns).guess == "BLIMP"

    visit(page, (url := exported(hard, tmp_path)) + "#history=WITCH=--GGG", 375, 480)
    expect_board(page, ["WITCH", guess])
    expect(page.locator(".panel")).to_contain_text("Hard mode: each guess keeps every green")
    breach = ["BLIMP breaks hard mode: it must have T in place 3, as turn 1 showed."]
    for keys, newest in ("/blimp", ".note.warning"), ("-----\n", ".current"):
        page.keyboard.type(keys)
        expect(page.locator(".note.warning")).to_have_text(breach)
        expect(page.locator(newest)).to_be_in_viewport(ratio=0.99)
    expect_board(page, ["WITCH", "BLIMP", mmtree.advise(hard, [*turns, ("BLIMP", "-----")]).guess])

    visit(page, url + "#view=guess&secret=CATCH", 375, 480)
    page.keyboard.type("witch\nblimp\n")
    expect_board(page, ["WITCH", "BLIMP", ""])
    expect(page.locator(".note.warning")).to_have_text(breach)
    expect(page.locator(".note.warning")).to_be_in_viewport(ratio=0.99)
