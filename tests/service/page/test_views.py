"""The page in Chromium, both served and as a file."""

import re
from dataclasses import replace
from itertools import product

import pytest

import mmtree
from mmtree.game import score
from tests.service.page.steps import GAME, GUESSES, expect, expect_board, expect_prompt, exported, history, press, visit
from tests.service.servers import MARKUP


def test_a_game_with_undo(page, offline):
    visit(page, offline)
    for turn, (_, (black, white)) in enumerate(GAME, 1):
        expect_board(page, GUESSES[:turn])
        press(page, f"{black}, {white}: {black} black, {white} white")
    expect(page.get_by_role("heading", name="Found in 5 guesses")).to_be_visible()
    for _ in range(3):
        press(page, "Undo")
    expect_board(page, GUESSES[:3])
    expect(page.locator("#remaining, #largest")).to_have_text(["44", "7"])
    assert page.url.endswith("#tree=classic/minimax&view=play&history=1122=1,0+1344=0,1")
    press(page, "New game")
    expect_board(page, GUESSES[:1])
    page.go_back()
    expect_board(page, GUESSES[:3])


def test_a_shared_address_marks_the_replies_that_can_occur(page, url):
    page.goto(url + "#history=1122=1,0+1344=0,1+3526=1,2")
    expect_board(page, GUESSES[:4])
    secrets = map("".join, product("123456", repeat=4))
    left = [secret for secret in secrets if all(score(guess, secret) == reply for guess, reply in GAME[:3])]
    expect(page.locator(".few .code")).to_have_text(left)
    expect(page.locator(".reply")).to_have_text(sorted({"{}, {}".format(*score("1462", secret)) for secret in left}))
    expect(page.get_by_text("This guess cannot win")).to_be_visible()


def test_watching_a_secret_being_cracked(page, offline, clock):
    page.goto(offline + "#view=watch")
    press(page, "3, green")
    page.keyboard.type("6932")
    press(page, "Step")
    expect_board(page, GUESSES[:2])
    assert page.url.endswith("view=watch&secret=3632&history=1122=1,0")
    press(page, "Crack it")
    clock.run_for(10_000)
    expect(page.get_by_role("heading", name="Found in 5 guesses")).to_be_visible()
    expect_board(page, GUESSES)


@pytest.mark.parametrize("served", [True, False])
def test_a_name_that_holds_markup_is_shown_as_text(page, own_server, marked_up, tmp_path, served):
    page.goto(own_server.url if served else exported(marked_up, tmp_path))
    if served:
        page.get_by_label("Game").select_option(index=0)
    expect(page.locator("#chooser")).to_contain_text(MARKUP)
    page.locator(".reply").first.click()
    page.reload()
    expect(page.locator("tbody th")).to_have_text([MARKUP])
    assert page.title() == f"{MARKUP} · mmtree"
    assert page.locator("img").count() == 1


def test_the_file_asks_for_nothing_else(page, cli, tmp_path):
    cli("export", "classic/minimax", "--format", "html", "-o", "knuth.html")
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto((tmp_path / "knuth.html").as_uri())
    expect_board(page, ["1122"])
    assert [url for url in requests if not url.startswith("data:")] == [page.url]


def test_a_secret_keeps_to_the_rules(page, marked_up, tmp_path):
    page.goto(exported(marked_up, tmp_path) + "#view=watch")
    expect(page.locator("#symbol-0")).to_be_disabled()
    page.keyboard.type("0Aa_0")
    expect(page.locator(".secret .code")).to_have_text("a_0")
    press(page, "New secret")
    press(page, "Pick at random")
    for _ in range(mmtree.load(marked_up).figures["max"]):
        page.keyboard.press("ArrowRight")
    expect(page.locator(".victory .code")).to_have_text(page.locator(".secret .code").text_content())


def test_the_keyboard_is_enough(page, server):
    page.goto(server.url)
    expect_board(page, GUESSES[:1])
    # 1122=1,3 cannot occur, so those two digits are refused.
    page.keyboard.type("13" + "10" + "01")
    expect_board(page, GUESSES[:3])
    page.keyboard.press("Backspace")
    expect_board(page, GUESSES[:2])
    page.locator("#watch").focus()
    for key in ("Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.locator(".column > .code")).to_have_text(GUESSES[:2])
    for key in ("Tab", "ArrowRight", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#branch-2-0-1")).to_be_focused()
    assert "view=explore&history=1122=0,0+3345=0,1" in page.url


def test_choosing_and_exploring_the_super_game(page, server):
    page.goto(server.url + "#view=explore")
    page.get_by_label("Game").select_option("super")
    node, guesses = mmtree.load("super/minimax").book.root(), []
    while node.remaining > 1:
        guesses.append(node.guess)
        expect(page.locator(".column > .code")).to_have_text(guesses)
        (black, white), node = max(node.children(), key=lambda branch: branch[1].remaining)
        page.locator(f"#branch-{len(guesses)}-{black}-{white}").click()
    page.reload()
    expect(page.locator(".column > .code")).to_have_text([*guesses, node.guess])
    page.locator("[aria-expanded=true]").first.click()
    expect(page.locator(".column")).to_have_count(1)
    page.get_by_label("Game").select_option("classic")
    page.locator("#strategy").select_option("most-parts")
    expect(page.locator("tr.chosen td")).to_have_text(["1123", "4.373", "6"])


def test_the_figures_and_the_rules_are_explained(page, server):
    for tree, terms, rules in [
        ("classic/optimal", ["Mean", "Most", "Proved"], "4 pegs, from 6 colours. Repeats are allowed. Black: right"),
        ("hit-and-blow/simple", ["Mean", "Most", "Proved"], "No repeats, except in a guess. Hits: right colour"),
        ("bulls-and-cows/simple", ["Mean", "Most", "Proved"], "4 digits. No repeats. Bulls: right digit, right place"),
        ("super/entropy", ["Mean", "Most", "Sampled"], "5 pegs, from 8 colours"),
    ]:
        visit(page, f"{server.url}#tree={tree}")
        page.locator(".reply").first.click()
        expect(page.locator(".board li:not(.empty)")).to_have_count(2)
        expect(page.locator(".rules")).to_contain_text(rules)
        assert set(page.locator("dt").all_inner_texts()) >= set(terms)


def test_a_tree_that_was_cut_short_says_so(page, tmp_path):
    visit(page, exported(replace(mmtree.load("classic/simple"), name="classic/optimal", finished=False), tmp_path))
    expect(page).to_have_title("classic/optimal (cut short) · mmtree")
    expect(page.locator("#chooser")).to_have_text("classic/optimal (cut short)")
    expect(page.locator(".badge")).to_have_text("cut short")
    expect(page.locator("dl")).to_contain_text("The search was stopped early")
    expect(page.locator(".aim")).to_contain_text("optimal: the best tree that its search had found")


def test_a_tree_is_called_the_best_only_within_its_bounds(page, server):
    visit(page, server.url + "#tree=classic/optimal-within-5")
    aim = "optimal-within-5: needs the fewest guesses on average among trees that win within 5 guesses"
    expect(page.locator(".aim, #strategy :checked")).to_have_text([aim, aim + "."])


def test_bulls_and_cows_are_always_written_as_such(page, server):
    for address in "history=1234=0,1+1234=0,2", "history=1234=3,1+5678=0,1", "view=explore&history=1234=3,1":
        visit(page, f"{server.url}#tree=bulls-and-cows/simple&{address}")
        assert re.search(r"\dB \dC", text := page.locator("#view").inner_text())
        assert not re.search(r"\b\d, ?\d\b", text)


def test_the_menus_say_what_each_choice_is(page, server):
    visit(page, server.url)
    expect(page.locator("#game [value=super]")).to_have_text("super: 5 pegs, 8 colours")
    summaries = [option.partition(": ")[2] for option in page.locator("#game option").all_text_contents()]
    assert len(set(summaries)) == len(summaries)
    for menu in "#strategy", "#rules [name=strategy]":
        options = page.locator(f"{menu} option").all_text_contents()
        assert "minimax: Knuth's rule, which leaves the fewest secrets in the worst case" in options
        assert all(": " in option for option in options)


def test_explore_and_watch_say_what_they_show(page, offline):
    visit(page, offline + "#view=explore")
    expect(page.locator(".explorer")).to_contain_text("0,2 means 0 black, 2 white. Black: right colour, right place")
    visit(page, f"{offline}#view=watch&secret=3632&{history(3)}")
    expect_prompt(page, "Guess 3, 3526, scored 1 black, 2 white")
    expect(page.locator(".panel")).to_contain_text("Guess 4, 1462, cannot win")
