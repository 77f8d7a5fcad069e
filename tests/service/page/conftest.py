"""One Chromium, and a few tabs of it, for all the tests of the page."""

import shutil
from collections import defaultdict

import pytest

import mmtree
from tests.service.page.steps import FURTHER, WORDS, exported, playwright

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
# No page lives long enough to repay a graphics process or an optimizing compiler.
FRUGAL = ["--disable-gpu", "--disable-software-rasterizer", "--js-flags=--no-opt --no-maglev --single-threaded-gc"]
DEVICE = {"has_touch": True, "reduced_motion": "reduce", "permissions": ["clipboard-read", "clipboard-write"]}
# No test looks at pixels. A transparent page is laid out and takes taps as usual, but is never rasterized.
UNPAINTED = "new CSSStyleSheet().replace('html { opacity: 0 }').then(sheet => document.adoptedStyleSheets = [sheet])"
# Loading costs more than most tests do, so a file stays open, and only forgets what was done on it.
FORGET = """() => {
    history.replaceState({ left: [] }, "", "#");
    dispatchEvent(new PopStateEvent("popstate"));
    document.activeElement.blur();
    scrollTo(0, 0);
}"""


# Playwright keeps an event loop running, so it must not last the whole session.
@pytest.fixture(scope="package")
def browser():
    # The shell is the same engine with no browser around it, and opens a page in a third of the time.
    if not (chromium := shutil.which("chromium-headless-shell") or shutil.which("chromium")):
        pytest.skip("chromium is not on the PATH")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=chromium, args=[*QUIET, *FRUGAL])


def new_tab(browser):
    tab = browser.new_page(**DEVICE)
    tab.add_init_script(UNPAINTED)
    return tab


@pytest.fixture(scope="package")
def tabs(browser):
    """One for each exported file that the tests share, and one for all else."""
    return defaultdict(lambda: new_tab(browser))


@pytest.fixture
def clock(page):
    """It stands still, so that the page's timers run only by `run_for`, however slow this machine is."""
    page.clock.install(time=0)
    page.clock.pause_at(3600)
    return page.clock


@pytest.fixture
def page(browser, tabs, request):
    file = next((name for name in ("offline", "wordle") if name in request.fixturenames), None)
    # A clock cannot be taken out of a tab.
    has_clock = "clock" in request.fixturenames
    page, faults = new_tab(browser) if has_clock else tabs[file], []
    listeners = {"pageerror": lambda error: faults.append(error), "console": lambda said: faults.append(said.text)}
    for event, listener in listeners.items():
        page.on(event, listener)
    yield page
    for event, listener in listeners.items():
        page.remove_listener(event, listener)
    if has_clock:
        page.close()
    else:
        page.unroute_all()
        page.evaluate(FORGET) if file else page.goto("about:blank")
        page.emulate_media(color_scheme="light")
    # Some tests make a request fail, which the browser logs.
    assert not [fault for fault in faults if "Failed to load resource" not in str(fault)]


@pytest.fixture(scope="session")
def offline(tmp_path_factory):
    return exported("classic/minimax", tmp_path_factory.mktemp("page"))


@pytest.fixture(scope="session")
def wordle(tmp_path_factory):
    """The page of a word game with further guesses."""
    rules = mmtree.Rules(secrets=WORDS, guesses=FURTHER, feedback="wordle")
    return exported(mmtree.build(rules), tmp_path_factory.mktemp("page"))


@pytest.fixture(params=["served", "offline"])
def url(request):
    return request.getfixturevalue("server").url if request.param == "served" else request.getfixturevalue("offline")
