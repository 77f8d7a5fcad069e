"""The person's own guesses, own secrets to find, and own rules."""

import re

import pytest

import mmtree
from tests import oracle
from tests.service.page.steps import (
    GUESSES,
    WORDS,
    expect,
    expect_board,
    expect_prompt,
    exported,
    history,
    open_view,
    play_against,
    press,
    reload,
    visit,
)
from tests.service.servers import serving


def test_a_guess_is_changed_by_tapping(page, offline):
    visit(page, offline, 390, 720)
    press(page, "Change guess 1, 1 1 2 2")
    for name in "1, red", "3, green", "4, yellow", "Erase", "5, purple", "6, orange":
        press(page, name)
    page.reload()
    expect_board(page, ["1356"])
    press(page, "1, 1: 1 black, 1 white")
    expect_board(page, ["1356", "1126"])
    expect(page.locator("#remaining")).to_have_text("252")
    assert page.url.endswith("view=play&history=1356=1,1")
    press(page, "Undo")
    expect_board(page, ["1356"])
    press(page, "Play 1122 instead")
    expect_board(page, ["1122"])


def test_a_guess_is_changed_by_typing_and_the_game_goes_on_as_the_command_would(page, offline):
    visit(page, f"{offline}#{history(3)}")
    press(page, "Change guess 2, 1 3 4 4")
    page.get_by_label("Type the guess").fill("6 9")
    expect_prompt(page, "This game has no colour 9")
    page.keyboard.type("65")
    page.keyboard.press("Escape")
    expect_board(page, GUESSES[:4])
    press(page, "New game")
    page.keyboard.type("/1356" + "11" + "/6655")
    tree, turns, guess = mmtree.load("classic/minimax"), [("1356", (1, 1))], "6655"
    while guess:
        expect_board(page, [*(played for played, _ in turns), guess])
        turns.append((guess, oracle.score(guess, "1462")))
        page.keyboard.type("{}{}".format(*turns[-1][1]))
        guess = mmtree.advise(tree, turns).guess
    expect_prompt(page, f"Found in {len(turns)} guesses")


def test_you_guess(page, server):
    visit(page, server.url)
    open_view(page, "You guess")
    page.keyboard.type("135")
    page.keyboard.press("Enter")
    expect_prompt(page, "A guess has 4 pegs")
    press(page, "6, orange")
    press(page, "Guess")
    reload(page)
    expect_board(page, ["1356", ""])
    while page.locator(".current").count():
        press(page, "Hint")
        page.keyboard.press("Enter")
    turns = [(guess, (int(black), int(white))) for guess, black, white in re.findall(r"(\d{4})=(\d),(\d)", page.url)]
    expect_prompt(page, f"You found it in {len(turns)} guess{'es' * (len(turns) > 1)}")
    tree, secret = mmtree.load("classic/minimax"), turns[-1][0]
    assert all(reply == oracle.score(guess, secret) for guess, reply in turns)
    assert all(turns[turn][0] == mmtree.advise(tree, turns[:turn]).guess for turn in range(1, len(turns)))


def test_a_seed_keeps_its_secret_and_the_secrets_keep_to_the_rules(page, marked_up, tmp_path):
    visit(page, exported(marked_up, tmp_path) + "#view=guess&seed=7")
    secrets = page.evaluate("""async () => {
        const [{ secretOf }, { trees }] = [await import("rules.js"), await import("trees.js")];
        return Array.from({ length: 200 }, (_, seed) => secretOf(trees[0], seed));
    }""")
    assert set(secrets) == set(mmtree.load(marked_up).rules.secret_codes())
    press(page, "Give up")
    expect_prompt(page, f"The secret was {secrets[7]}")


@pytest.mark.parametrize("game", ["classic", "words", "odd"])
def test_the_link_to_a_puzzle_hides_a_secret_that_the_address_gave(page, marked_up, tmp_path, game):
    words = mmtree.build(mmtree.Rules(secrets=WORDS))
    tree = words if game == "words" else mmtree.load(marked_up if game == "odd" else "classic/minimax")
    secrets = sorted(tree.secrets())
    visit(page, f"{(url := exported(tree, tmp_path))}#view=guess&secret={secrets[7]}")
    press(page, "Copy a link to this puzzle")
    link = page.locator(".address").inner_text()
    assert re.search(r"&view=guess&seed=\d+$", link)
    visit(page, f"{url}#{link.partition('#')[2]}")
    press(page, "Give up")
    expect_prompt(page, f"The secret was {secrets[7]}")
    there_and_back = """async secrets => {
        const [{ secretOf, seedOf }, { trees }] = [await import("rules.js"), await import("trees.js")];
        return secrets.map(secret => secretOf(trees[0], seedOf(trees[0], secret)));
    }"""
    assert page.evaluate(there_and_back, secrets) == secrets


@pytest.mark.parametrize(
    ("feedback", "strategy"), [("black-only", "most-parts"), ("each-peg", "lookahead"), ("wordle", "optimal")]
)
def test_the_form_builds_a_tree_for_rules_of_your_own(page, server, feedback, strategy):
    visit(page, server.url)
    page.get_by_label("Game").select_option("Your own rules…")
    form = page.get_by_role("form", name="Your own rules")
    expect(form.get_by_label("Pegs")).to_be_focused()
    form.get_by_label("Pegs").fill("3")
    form.get_by_label("Colours").fill("4")
    form.get_by_label("Blanks").check()
    for label, choice in {"Repeats": "in guesses only", "Feedback": feedback, "Strategy": strategy}.items():
        form.get_by_label(label).select_option(choice)
    press(page, "Build")
    page.reload()
    rules = mmtree.Rules(pegs=3, colors=4, blanks=True, no_repeats=True, guess_repeats=True, feedback=feedback)
    play_against(page, mmtree.build(rules, strategy), "4_2")


def test_a_served_word_game_where_building_is_off(page, tmp_path):
    tree = mmtree.build(mmtree.Rules(secrets=WORDS, guesses=["AUDIO"], feedback="wordle"))
    mmtree.save(tree, tmp_path / "words.msgpack")
    with serving(tmp_path / "words.msgpack", "--no-build") as server:
        assert server.get("/v1/build").status == 404
        visit(page, server.url + "#pegs=3", 360, 640)
    expect(page.locator("#notice")).to_contain_text("This page builds no trees")
    expect(page.get_by_role("form")).to_have_count(0)
    expect(page.locator(".rules")).to_contain_text("one of 12 listed words of 5 letters. Green: right letter")
    page.keyboard.type("/audit")
    expect_prompt(page, "AUDIT is not in the list of guesses")
    page.keyboard.press("Backspace")
    page.keyboard.type("o")
    page.locator("#mark-1").tap()
    press(page, "Give this reply")
    expect(page.locator(".board .tile.yellow")).to_have_text(["A"])
    play_against(page, tree, "ÉCLAT", [("AUDIO", "Y----")])
    press(page, "Undo")
    press(page, "All green")
    expect(page.locator(".won .tile.green")).to_have_count(5)


@pytest.mark.parametrize(
    ("feedback", "words"),
    [
        ("black-only", WORDS),
        ("black-white", ["𠀀一二", "一二三", "三二一", "二𠀀𠀀"]),
        ("black-white", ["ABCDEFGHIJKLMNOP", "ABCDEFGHIJKLMNPO", "PONMLKJIHGFEDCBA", "ABCDEFGHIJKLAAAA"]),
    ],
)
def test_an_exported_word_game(page, tmp_path, feedback, words):
    tree = mmtree.build(mmtree.Rules(secrets=words, feedback=feedback))
    visit(page, exported(tree, tmp_path))
    play_against(page, tree, words[1])
    open_view(page, "Watch")
    page.get_by_label("Type the secret").fill(words[3].lower())
    for _ in range(tree.max):
        page.keyboard.press("ArrowRight")
    expect(page.locator(".victory .tile")).to_have_text(list(words[3]))
