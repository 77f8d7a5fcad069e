"""No tap or key enters what the person did not mean, and no position is lost without a word."""

import pytest

from tests.service.page.steps import (
    GUESSES,
    PHONE,
    centre,
    expect,
    expect_board,
    expect_prompt,
    history,
    hold,
    next_held,
    open_view,
    press,
    reload,
    visit,
)


@pytest.mark.parametrize(
    ("address", "control", "left"),
    [
        (history(4), "#undo", GUESSES[:2]),
        (history(5), "#undo", GUESSES[:3]),
        (history(4) + "&veiw=play", "#undo", GUESSES[:2]),
        ("view=watch&secret=3632&" + history(1), "#step", GUESSES),
        ("view=watch&secret=3632&" + history(5), "#back", GUESSES[:3]),
    ],
)
def test_a_control_stays_under_the_finger(page, offline, address, control, left):
    visit(page, f"{offline}#{address}", *PHONE)
    spot = centre(page.locator(control))
    for _ in range(3):
        page.touchscreen.tap(*spot)
        assert centre(page.locator(control)) == spot
    expect_board(page, left)


def test_a_reply_is_given_once(page, offline, clock):
    visit(page, offline, *PHONE)
    x, y = centre(page.locator("#reply-1-0"))
    page.touchscreen.tap(x, y)
    clock.run_for(300)
    page.touchscreen.tap(x, y)
    page.touchscreen.tap(x, y + 40)
    expect_board(page, GUESSES[:2])
    clock.run_for(300)
    page.locator("#reply-0-1").dblclick()
    clock.run_for(600)
    page.keyboard.press("Space")
    page.keyboard.press("Enter")
    expect_board(page, GUESSES[:3])


@pytest.mark.parametrize(
    ("focus", "key", "rows"),
    [("#reply-1-0", "Enter", 4), ("#undo", "Enter", 2), (".prompt", "1", 3), (".prompt", "Backspace", 2)],
)
def test_a_key_that_is_held_down_acts_once(page, offline, focus, key, rows):
    visit(page, f"{offline}#{history(2)}")
    page.locator(focus).focus()
    for _ in range(6):
        page.keyboard.down(key)
    page.keyboard.up(key)
    expect(page.locator(".board li:not(.empty)")).to_have_count(rows)


def test_a_typed_reply_that_cannot_occur_is_refused_whole(page, offline):
    visit(page, f"{offline}#{history(3)}")
    for digits in "30", "70":
        page.keyboard.type(digits)
        expect_prompt(page, f"{digits[0]},0 cannot occur")
        expect(page.locator("#status")).to_contain_text("cannot occur")
    page.keyboard.press("Backspace")
    page.keyboard.press("Backspace")
    page.keyboard.type("1")
    expect_prompt(page, "1 black, and how many white?")
    page.keyboard.press("Backspace")
    expect_prompt(page, "How does guess 4 score?")
    page.keyboard.type("30" + "20")
    assert page.url.endswith(f"{history(3)}+1462=2,0")


@pytest.mark.parametrize("view", ["Play", "Explore"])
def test_the_position_outlasts_a_look_elsewhere(page, server, view):
    address = f"{server.url}#tree=classic/minimax&view={view.lower()}&{history(3)}&guess=1356"
    visit(page, address)
    press(page, "minimax")
    open_view(page, view)
    assert page.url == address
    open_view(page, "Watch")
    page.keyboard.type("1234")
    press(page, "Step")
    watched = page.url
    open_view(page, "You guess")
    reload(page)
    open_view(page, "Watch")
    assert page.url == watched
    open_view(page, "Play")
    open_view(page, view)
    assert page.url == address
    for game in "blanks", "classic":
        page.get_by_label("Game").select_option(game)
    assert page.url == address
    page.get_by_label("Strategy").first.select_option("entropy")
    assert page.url == address.replace("minimax", "entropy")


@pytest.mark.parametrize(
    ("turns", "notice", "guesses"),
    [
        ("1122=1,0+1344=0,2", "Against 3632, 1344 scores 0,1. The game stops before turn 2", 2),
        ("1122=1,1+1344=0,1", "Against 3632, 1122 scores 1,0. The game stops before turn 1", 1),
        ("1122=1,0+1111=0,0", "The tree plays 1344 there, not 1111", 2),
    ],
)
def test_watch_names_the_turn_that_does_not_fit_its_secret(page, offline, turns, notice, guesses):
    address = f"{offline}#view=watch&secret=3632&history={turns}"
    visit(page, address)
    expect(page.locator("#notice")).to_contain_text(notice)
    expect_board(page, GUESSES[:guesses])
    assert page.url == address


def test_a_mistyped_address_says_what_was_wrong_and_gives_a_way_on(page, server):
    knuth = "#tree=classic/minimax&view="
    for address, notice, way_on in [
        ("#view=wach", "no view “wach”", knuth + "watch"),
        ("#view=constructor", "no view “constructor”", knuth + "play"),
        ("#histroy=1122=1,0", "no field “histroy”", knuth + "play&history=1122=1,0"),
        ("#1122=1,0", "no field “1122”", knuth + "play"),
        ("#view=watch&view=explore", "“view” twice", knuth + "explore"),
        ("#tree=super", "no tree “super”", "#tree=super/minimax&view=play"),
        ("#tree=clasic/entropy", "no tree “clasic/entropy”", "#tree=classic/entropy&view=play"),
        ("#tree=<b>gone</b>", "no tree “<b>gone</b>”", knuth + "play"),
        ("#tree=classic/minimax&pegs=5", "leaves out pegs", knuth + "play"),
        ("#history=1122=1,0+%zz", "such as 1122=4,0", knuth + "play&history=1122=1,0"),
        ("#history=1192=1,0", "no colour 9", knuth + "play"),
        ("#history=1122=5,0", "5,0 is not a reply", knuth + "play"),
        ("#history=1122=4,0+1344=0,1", "won on turn 1", knuth + "play&history=1122=4,0"),
        ("#guess=135", "A guess has 4 pegs", knuth + "play"),
        ("#view=watch&secret=1299", "1299 cannot be a secret", knuth + "watch"),
        ("#view=play&secret=3632", "Play has no use for “secret”", knuth + "play"),
        ("#view=watch&seed=4&guess=1234", "Watch has no use for “seed”", knuth + "watch"),
        ("#view=guess&secret=3632&seed=4", "its seed is left out", knuth + "guess&secret=3632"),
        ("#pegs=four", "“pegs” takes a whole number, not “four”", knuth + "play"),
        ("#blanks=maybe", "“blanks” takes true or false, not “maybe”", knuth + "play"),
        ("?view=explore&history=1122=1,0", "after “#”", knuth + "explore&history=1122=1,0"),
    ]:
        visit(page, server.url + address, *PHONE)
        expect(page.locator("#notice")).to_contain_text(notice)
        expect(page.locator("#notice")).to_be_in_viewport(ratio=1)
        press(page, "Go on from here")
        expect(page.locator("#notice")).to_be_empty()
        assert page.url == server.url + way_on


def test_a_mistyped_path_leads_to_the_game(page, server):
    visit(page, f"{server.url}index.html?utm_source=mail#{history(1)}")
    expect_board(page, GUESSES[:2])
    expect(page.locator("#notice")).to_be_empty()
    page.goto(server.url + "games/<b>play")
    expect(page.get_by_role("heading")).to_have_text("There is nothing at /games/<b>play")
    open_view(page, "Go to the game")
    expect_board(page, GUESSES[:1])


def test_a_slow_or_failed_file_never_shows_the_old_tree_under_the_new_name(page, server):
    visit(page, server.url)
    held = hold(page, "tree=super")
    page.get_by_label("Game").select_option("super")
    expect_prompt(page, "Loading super/minimax…")
    expect(page.locator(".board")).to_have_count(0)
    expect(page.locator("#figures")).to_contain_text("32,768 secrets")
    page.get_by_label("Game").select_option("blanks")
    expect(page.locator("#remaining")).to_have_text("2,401")
    page.get_by_label("Game").select_option("super")
    next_held(page, held).abort()
    expect_prompt(page, "super/minimax could not be loaded")
    page.unroute_all()
    press(page, "Try again")
    expect(page.locator("#remaining")).to_have_text("32,768")


@pytest.mark.parametrize(
    ("view", "keys", "sequel"),
    [
        ("play", "1 0", "&history=1234=1,0"),
        ("watch", "3 6 3 2 ArrowRight", "&secret=3632&history=1234=1,1"),
        ("explore", "ArrowDown ArrowRight", "&history=1234=0,1"),
    ],
)
def test_the_keys_play_after_a_menu(page, server, view, keys, sequel):
    visit(page, f"{server.url}#view={view}")
    page.locator("#strategy").focus()
    page.locator("#strategy").select_option("entropy")
    expect(page.locator(".table, .explorer")).to_be_visible()
    for key in keys.split():
        page.keyboard.press(key)
    assert page.url.endswith(f"#tree=classic/entropy&view={view}{sequel}")


def test_the_arrows_step_through_a_menu_and_the_digits_still_play(page, server):
    visit(page, server.url)
    page.locator("#strategy").focus()
    for _ in range(2):
        page.keyboard.press("ArrowDown")
    expect_board(page, ["1123"])
    page.keyboard.type("00")
    assert page.url.endswith("#tree=classic/optimal&view=play&history=1123=0,0")


def test_the_guess_and_its_replies_fit_a_small_phone(page, server):
    visit(page, f"{server.url}#tree=super/minimax&history=11234=1,1", 360, 640)
    while not page.locator(".victory").count():
        for part in ".current", ".pad", "#undo":
            expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
        page.keyboard.type(page.locator(".reply").first.inner_text().replace(", ", ""))


def test_a_run_does_not_swallow_a_press_or_a_menu(page, server, clock):
    visit(page, f"{server.url}#view=watch&secret=3632")
    press(page, "Crack it")
    page.mouse.down()
    clock.run_for(10_000)
    page.mouse.up()
    clock.run_for(10_000)
    expect_board(page, GUESSES[:2])
    press(page, "Crack it")
    page.locator("#game").click()
    clock.run_for(10_000)
    expect(page.locator("#game:open")).to_be_focused()
    expect_board(page, GUESSES[:3])


def test_the_browsers_back_takes_one_step(page, offline):
    visit(page, f"{offline}#view=watch&secret=3632")
    for _ in range(3):
        press(page, "Step")
    page.go_back()
    expect_board(page, GUESSES[:3])


def test_the_focus_stays_in_view_in_the_explorer(page, offline):
    visit(page, f"{offline}#view=explore", *PHONE)
    keys = "Down Down Right Down Right Down Enter Left Left Down Enter Right Shift+Tab Tab"
    for key in keys.split():
        page.keyboard.press(f"Arrow{key}" if key in ("Down", "Left", "Right") else key)
        expect(page.locator(".branch:focus")).to_be_in_viewport(ratio=0.98)
    assert page.url.endswith("history=1122=0,2")


@pytest.mark.parametrize(("width", "text"), [(320, "100%"), (360, "200%")])
def test_a_small_phone_or_large_text_hides_nothing(page, server, width, text):
    room_for_value = """menu => {
        const pen = new OffscreenCanvas(1, 1).getContext("2d"), style = getComputedStyle(menu);
        pen.font = `${style.fontSize} ${style.fontFamily}`;
        const padding = parseFloat(style.paddingLeft) + parseFloat(style.paddingRight);
        return menu.clientWidth - padding - pen.measureText(menu.value).width;
    }"""
    overflowing = "boxes => boxes.filter(box => box.scrollWidth > box.clientWidth).map(box => box.innerText)"
    for view in "play&history=11234=0,0", "guess", "watch&secret=88888&history=11234=0,0", "explore":
        visit(page, f"{server.url}#tree=super/minimax&view={view}", width, 640)
        page.add_style_tag(content=f"html {{ font-size: {text} }}")
        assert page.locator("html, nav, .board li, .actions button, .panel, .card").evaluate_all(overflowing) == []
    assert all(menu.evaluate(room_for_value) >= 0 for menu in page.locator("#chooser select").all())


@pytest.mark.parametrize(("view", "keys", "board"), [("play", "1 0 ", GUESSES[:2]), ("guess", "1 1 2 2 ", ["1122"])])
def test_a_space_between_symbols_does_not_scroll(page, offline, view, keys, board):
    visit(page, f"{offline}#view={view}", *PHONE)
    # A scroll may start some frames later, so this asks whether the browser was left to make one.
    page.evaluate("window.passed = []; onkeydown = key => { key.defaultPrevented || passed.push(key.key) }; 0")
    page.keyboard.type(keys)
    expect_board(page, board)
    assert page.evaluate("[passed, scrollY]") == [[], 0]
