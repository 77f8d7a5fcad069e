"""A tree's promises after a guess of one's own: a renamed game stays on it, and its limit holds or is said not to."""

import pytest

import mmtree
from tests.service.page.steps import (
    expect,
    expect_board,
    expect_columns,
    expect_prompt,
    exported,
    open_view,
    play_against,
    press,
    visit,
)

KNUTH = mmtree.load("classic/minimax")
HTML = {"content-type": "text/html; charset=utf-8"}


@pytest.fixture(params=["served", "offline"])
def within_five(request, tmp_path):
    name = "classic/optimal-within-5"
    url = request.getfixturevalue("server").url if request.param == "served" else exported(name, tmp_path)
    return f"{url}#tree={name}"


def test_a_renamed_opening_stays_on_the_tree_in_every_view(page, offline):
    turns = [("6565", mmtree.score("6565", "3632"))]
    hint = mmtree.advise(KNUTH, turns)
    assert hint.source == "tree"
    visit(page, offline)
    page.keyboard.type("/6565")
    expect(page.locator(".panel")).to_contain_text("This guess of your own is the tree's, renamed or reordered")
    page.keyboard.type("01")
    expect(page.locator(".panel")).to_contain_text("the game stays on the tree")
    open_view(page, "Explore")
    expect_columns(page, ["6565", hint.guess])
    expect(page.locator(".explorer")).not_to_contain_text("leaves the tree")
    page.locator("#branch-1-0-1").click()
    expect_columns(page, ["6565"])
    open_view(page, "Play")
    play_against(page, KNUTH, "3632", turns)
    expect(page.locator(".victory")).to_contain_text("This tree takes")
    guesses = page.locator(".board li:not(.empty) .code").all_text_contents()

    visit(page, offline + "#view=watch&secret=3632&history=6565=0,1")
    for _ in guesses:
        page.keyboard.press("ArrowRight")
    expect_board(page, guesses)
    visit(page, offline + "#view=guess&secret=3632&history=6565=0,1")
    press(page, "Hint")
    expect_prompt(page, f"Try {hint.guess}")


def test_the_secrets_left_on_a_renamed_tree_are_in_the_players_colours(page, offline):
    visit(page, offline + "#history=6565=2,2")
    left = [secret for secret in sorted(KNUTH.secrets()) if mmtree.score("6565", secret) == (2, 2)]
    expect(page.locator(".few .code")).to_have_text(left)


def test_a_limit_is_kept_or_said_to_be_lost(page, within_five):
    visit(page, within_five + "&history=1356=0,2")
    expect(page.locator(".panel")).to_contain_text("A win within 5 guesses is still sure.")
    visit(page, within_five + "&guess=1111", 375, 480)
    page.keyboard.type("00")
    expect(page.locator(".warning")).to_have_text("A win within 5 guesses is no longer sure.")
    expect(page.locator(".warning")).to_be_in_viewport(ratio=0.99)
    visit(page, within_five + "&view=guess&secret=3632&history=1111=0,0+4444=0,0")
    press(page, "Hint")
    expect(page.locator(".prompt")).to_contain_text("Try ")
    expect(page.locator(".warning")).to_have_text("A win within 5 guesses is no longer sure.")


def test_the_page_answers_while_a_hint_is_worked_out(page, within_five):
    visit(page, within_five + "&guess=1356")
    # The request is held back, so that the search lasts as long as the test needs.
    page.evaluate("""() => {
        const post = Worker.prototype.postMessage;
        Worker.prototype.postMessage = function (...request) { window.release = () => post.apply(this, request) };
    }""")
    page.keyboard.type("02")
    expect_prompt(page, "Working out guess 2…")
    page.keyboard.type("/22")
    page.evaluate("new Promise(done => { addEventListener('hint', () => done()); release() })")
    expect_board(page, ["1356", "22"])
    page.keyboard.press("Escape")
    expect_prompt(page, "How does guess 2 score?")


def test_an_answer_that_the_list_lacks_is_played_on_past_the_limit(page, tmp_path):
    rhymes = ["BATCH", "CATCH", "HATCH", "LATCH"]
    rules = mmtree.Rules(secrets=["CRANE", "SLOTH"], guesses=rhymes, feedback="wordle")
    visit(page, exported(mmtree.build(rules, "optimal", max_guesses=2), tmp_path) + "#history=BATCH=-GGGG")
    expect(page.locator(".warning")).to_contain_text(["No listed secret fits", "within 2 guesses is no longer sure"])


def test_a_warning_is_in_view_once_a_slow_hint_has_come(page, tmp_path):
    rules = mmtree.Rules(secrets=["CRANE", "SLOTH"], guesses=["BATCH", "CATCH"], feedback="wordle")
    visit(page, exported(mmtree.build(rules, "optimal", max_guesses=3), tmp_path) + "#guess=BATCH", 375, 480)
    page.keyboard.type("-GGGG\n")
    expect_prompt(page, "This is the only legal guess that fits")
    expect(page.locator(".warning")).to_be_in_viewport(ratio=0.99)


def test_slow_hints_come_where_a_host_forbids_workers(browser, server):
    def forbid_workers(route):
        route.fulfill(body=server.get("/").body, headers={"content-security-policy": "worker-src 'none'"} | HTML)

    # The browser logs its refusal, so this has a tab of its own.
    with browser.new_page() as page:
        page.route(server.url, forbid_workers)
        visit(page, server.url + "#tree=classic/optimal-within-5&history=1111=0,0+2222=0,0")
        expect_prompt(page, "How does guess 3 score?")
        page.keyboard.type("10")
        expect_prompt(page, "How does guess 4 score?")
        assert not page.workers
