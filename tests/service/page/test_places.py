"""Each view keeps its own game through links, menus, builds and slow loading."""

import re

import pytest

import mmtree
from tests.service.page.steps import (
    GUESSES,
    expect,
    expect_board,
    expect_columns,
    expect_prompt,
    history,
    hold,
    next_held,
    open_view,
    press,
    reload,
    visit,
    wait_for_tree,
)


def build(page, **fields):
    for name, value in fields.items():
        control = page.locator(f"#rules [name={name}]")
        control.select_option(value) if isinstance(value, str) else control.fill(str(value))
    press(page, "Build")


def form(page):
    return page.evaluate("Object.fromEntries(new FormData(document.getElementById('rules')))")


def test_explore_follows_the_watched_game_and_leaves_play_alone(page, offline):
    visit(page, offline + "#history=1122=0,2")
    open_view(page, "Watch")
    for secret, second in ("3632", "1344"), ("6543", "3345"):
        page.keyboard.type(secret)
        page.keyboard.press("ArrowRight")
        open_view(page, "Explore")
        expect_columns(page, ["1122", second])
        open_view(page, "Watch")
        press(page, "New secret")
    page.go_back()
    page.go_back()
    reload(page)
    page.locator("#branch-1-1-1").click()
    open_view(page, "Play")
    assert page.url.endswith("view=play&history=1122=0,2")
    open_view(page, "Explore")
    assert page.url.endswith("view=explore&history=1122=0,2")


def test_browsing_leaves_the_game_as_it_was(page, offline):
    visit(page, offline)
    page.keyboard.type("100112")
    open_view(page, "Explore")
    expect_columns(page, GUESSES[:4])
    for row in "#branch-1-0-0", "#branch-2-0-1":
        page.locator(row).click()
    reload(page)
    open_view(page, "Play")
    assert page.url.endswith(f"view=play&{history(3)}")


def test_explore_shows_another_strategys_path_to_the_watched_secret(page, server):
    visit(page, f"{server.url}#view=watch&secret=3632&{history(5)}")
    open_view(page, "Explore")
    page.locator("#strategy").select_option("entropy")
    node, path = mmtree.load("classic/entropy").book.root(), []
    while node:
        path.append(node.guess)
        node = node.child(mmtree.score(node.guess, "3632"))
    expect_columns(page, path)
    expect(page.locator(".explorer")).not_to_contain_text("leaves the tree")


def test_a_position_in_a_game_too_large_to_prove_is_the_same_for_a_friend(page, server):
    visit(page, f"{server.url}#pegs=5&colors=7&strategy=optimal")
    expect(page.locator("#notice")).to_contain_text("so this is the tree of lookahead")
    expect(page.locator("#figures")).not_to_contain_text("cut short")
    page.keyboard.type("1102")
    guesses = page.locator(".board li:not(.empty) .code").all_text_contents()
    assert len(guesses) == 3
    # The link names the strategy that stood in, so it has a build of its own, and no cached one.
    assert "strategy=lookahead" in page.url
    reload(page)
    expect_board(page, guesses)
    expect(page.locator("#notice")).to_be_empty()
    expect(page.locator(".panel")).not_to_contain_text("left the tree")


@pytest.mark.parametrize("view", ["explore", "play"])
def test_the_figures_change_in_place(page, server, view):
    visit(page, f"{server.url}#view={view}&{history(1)}", 1000, 500)
    page.evaluate("document.getElementById('figures').scrollIntoView()")
    top = page.locator("#figures").bounding_box()["y"]
    for strategy in "entropy", "simple", "minimax":
        press(page, strategy)
        expect(page.locator(".chosen th")).to_have_text(strategy)
        wait_for_tree(page)
        assert abs(page.locator("#figures").bounding_box()["y"] - top) < 2


def test_a_secret_in_the_address_is_used(page, offline):
    visit(page, offline + "#secret=3632")
    expect(page.locator(".secret .code")).to_have_text("3632")
    visit(page, offline + "#view=guess&secret=3632")
    page.keyboard.type("3632\n")
    expect_prompt(page, "You found it in 1 guess")
    press(page, "New game")
    assert re.search(r"view=guess&seed=\d+$", page.url)


def test_a_puzzle_is_sent_started_again_and_given_up(page, url):
    visit(page, puzzle := url + "#tree=classic/minimax&view=guess&seed=42")
    press(page, "Give up")
    reload(page)
    secret = page.locator(".victory .code").text_content()
    expect_prompt(page, f"The secret was {secret}")
    press(page, "Start it again")
    page.keyboard.type(secret + "\n")
    expect_prompt(page, "You found it in 1 guess")
    press(page, "Copy a link to this puzzle")
    expect(page.locator("#status")).to_contain_text("Copied")
    is_file = url.startswith("file:")
    link = puzzle[puzzle.index("page.html") :] if is_file else puzzle
    assert page.evaluate("navigator.clipboard.readText()") == link
    assert ("Your friend needs this file" in page.locator(".message").inner_text()) == is_file
    press(page, "Start it again")
    assert page.url == puzzle
    page.evaluate("delete Navigator.prototype.clipboard")
    press(page, "Copy a link to this puzzle")
    expect(page.locator(".note", has_text="Copy this link")).to_contain_text(link)


@pytest.mark.parametrize("source", ["tree=classic/minimax", "pegs=4&colors=5&strategy=minimax"])
def test_a_tab_or_strategy_keeps_the_position_while_a_tree_loads(page, server, source):
    held = hold(page, "/v1/")
    page.goto(f"{server.url}#{source}&{history(2)}")
    for view in "Watch", "You guess":
        open_view(page, view)
    if source.startswith("tree"):
        page.locator("#strategy").select_option("entropy")
        next_held(page, held).continue_()
    expect(page.locator("progress")).to_be_visible()
    next_held(page, held).continue_()
    expect_prompt(page, "Guess my secret")
    expect(page.locator("#notice")).to_be_empty()
    open_view(page, "Play")
    assert page.url.endswith(f"view=play&{history(2)}")


def test_a_build_with_another_strategy_keeps_the_game_and_the_puzzle(page, server):
    visit(page, f"{server.url}#pegs=3&colors=5&strategy=minimax&history=112=1,0+133=0,1")
    build(page, strategy="entropy")
    expect(page.locator(".chosen th")).to_have_text("entropy")
    assert page.url.endswith("view=play&history=112=1,0+133=0,1")
    open_view(page, "You guess")
    page.keyboard.type("112\n")
    puzzle = page.url.partition("view=")[2]
    reload(page)
    build(page, strategy="simple")
    expect(page.locator(".chosen th")).to_have_text("simple")
    assert page.url.endswith(puzzle)
    open_view(page, "Play")
    assert page.url.endswith("view=play&history=112=1,0+133=0,1")


def test_the_form_shows_the_rules_of_the_game_in_hand(page, server):
    visit(page, f"{server.url}#pegs=2&colors=10&blanks=false&guess_repeats=1&no_leading_zero=yes")
    first = form(page)
    usual = {"repeats": "allowed", "feedback": "black-white", "strategy": "entropy"}
    assert first == usual | {"pegs": "2", "colors": "10", "no_leading_zero": "true"}
    build(page, pegs=3, colors=3, feedback="black-only")
    expect(page.locator("#remaining")).to_have_text("27")
    page.go_back()
    expect(page.locator("#remaining")).to_have_text("90")
    assert form(page) == first
    page.get_by_label("Game").select_option("hit-and-blow")
    assert form(page) == usual | {"pegs": "4", "colors": "6", "repeats": "in guesses only"}


def test_a_build_that_failed_is_asked_for_again_and_no_failure_is_in_a_parsers_words(page, server):
    visit(page, server.url)
    held = hold(page, "/v1/build")
    gone = server.get("/v0/build").body
    for answer, cause in [
        (lambda route: route.abort(), "The server could not be reached."),
        (lambda route: route.fulfill(body="<html>Sign in"), "What arrived is not a whole tree."),
        (lambda route: route.fulfill(status=502, body="<html>"), "The server answered 502."),
        (lambda route: route.fulfill(status=404, body=gone), "The server no longer offers it: reload the page."),
    ]:
        build(page, pegs=2)
        answer(next_held(page, held))
        expect(page.locator(".waiting .note")).to_have_text(cause)
    press(page, "Build")
    next_held(page, held).continue_()
    expect(page.locator("#remaining")).to_have_text("36")


def test_rules_past_a_limit_are_refused_by_that_limit_with_a_way_back(page, server):
    for rules, limit in [
        ("pegs=8&colors=10", "past the server's limit of 262,144: choose fewer pegs or colours."),
        ("colors=1000000000", "colours are past the limit of 36"),
        ("pegs=12&feedback=wordle", "past the limit of 7"),
        ("pegs=9&colors=4", "past the server's limit of 32,768 for 9 pegs"),
        ("pegs=7&colors=9", "4,782,969 codes, past the server's limit of 262,144"),
    ]:
        page.goto(f"{server.url}#{rules}")
        expect(page.locator(".waiting")).to_contain_text(limit)
        expect(page.locator(".waiting button")).to_have_text(["Change the rules"])
    press(page, "Change the rules")
    expect(page.get_by_label("Pegs")).to_have_value("7")
    page.get_by_label("Pegs").fill("1e30")
    page.keyboard.press("Enter")
    expect(page.locator(".waiting")).to_contain_text("pegs are past the limit of 9")
    page.get_by_label("Pegs").fill("2")
    page.keyboard.press("Enter")
    expect(page.locator("#remaining")).to_have_text("81")


def test_backspace_in_watch_steps_back_and_then_erases_the_last_peg(page, offline):
    visit(page, offline + "#view=watch")
    page.keyboard.type("3633")
    for key in "ArrowRight", "Backspace", "Backspace":
        page.keyboard.press(key)
    expect(page.locator(".secret .code")).to_have_text("363")
    page.keyboard.type("2")
    assert page.url.endswith("secret=3632")
    expect_board(page, GUESSES[:1])
