"""What a person does on the page, and sees there."""

import re

import pytest

import mmtree
from mmtree_lookup.feedback import spell_reply
from tests import oracle

playwright = pytest.importorskip("playwright.sync_api")
expect = playwright.expect
expect.set_options(timeout=30_000)

# Knuth's own example, against 3632.
GAME = [("1122", (1, 0)), ("1344", (0, 1)), ("3526", (1, 2)), ("1462", (1, 1)), ("3632", (4, 0))]
GUESSES = [guess for guess, _ in GAME]
WORDS = ["CRANE", "CRATE", "TRACE", "SLATE", "STALE", "LEAST", "EERIE", "GEESE", "ÉCLAT", "BRAVE", "GRAVE", "CRAVE"]
FURTHER = ["AUDIO", "PLANE", "PANEL", "METRE", "OUTRE", "CHIRP", "PLATE", "ELATE"]
PHONE = 390, 720


def exported(tree, folder):
    mmtree.export(tree if isinstance(tree, mmtree.Tree) else mmtree.load(tree), folder / "page.html", format="html")
    return (folder / "page.html").as_uri()


def history(turns):
    return "history=" + "+".join(f"{guess}={black},{white}" for guess, (black, white) in GAME[:turns])


def visit(page, url, width=1280, height=720):
    if page.viewport_size != (size := {"width": width, "height": height}):
        page.set_viewport_size(size)
    page.goto(url if "#" in url else url + "#")
    wait_for_tree(page)


def wait_for_tree(page):
    expect(page.locator(".table, .explorer")).to_be_visible()


def reload(page):
    page.reload()
    wait_for_tree(page)


def hold(page, part):
    """Requests whose address has this part wait in the list, until the test answers them."""
    held = []
    page.route(lambda url: part in url, lambda route: held.append(route))
    return held


def next_held(page, held):
    while not held:
        # Playwright hears of a request only during a call.
        page.evaluate("new Promise(requestAnimationFrame)")
    return held.pop(0)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def open_view(page, name):
    page.get_by_role("link", name=name, exact=True).click()


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def expect_board(page, guesses):
    expect(page.locator(".board li:not(.empty) .code")).to_have_text(guesses)


def expect_columns(page, guesses):
    expect(page.locator(".column > .code")).to_have_text(guesses)


def expect_prompt(page, text):
    expect(page.locator(".prompt")).to_have_text(text)


def play_against(page, tree, secret, turns=()):
    """Type the true replies, and expect the guesses that the library gives."""
    turns, width = list(turns), len(str(tree.rules.pegs))
    while guess := mmtree.advise(tree, turns).guess:
        expect_board(page, [*(played for played, _ in turns), guess])
        turns.append((guess, oracle.score(guess, secret, tree.rules.feedback)))
        page.keyboard.type(re.sub(r"\d+", lambda count: count[0].zfill(width), spell_reply(turns[-1][1])) + "\n")
    expect(page.locator(".victory .code")).to_have_text(secret)
