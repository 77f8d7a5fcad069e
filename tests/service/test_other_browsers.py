"""A whole game in Firefox and in WebKit, served and offline. Their drivers speak WebDriver, so Selenium leads them."""

import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest

import mmtree
from tests import oracle

webdriver = pytest.importorskip("selenium.webdriver")
ui = pytest.importorskip("selenium.webdriver.support.ui")

FIREFOX = {
    # With no names to look up, it cannot call home.
    "network.dns.disabled": True,
    # The rest spare it processes and frames that no test needs.
    "fission.autostart": False,
    "dom.ipc.processPrelaunch.enabled": False,
    "browser.newtab.preload": False,
    "browser.tabs.remote.separatePrivilegedContentProcess": False,
    "extensions.webextensions.remote": False,
    "network.process.enabled": False,
    "layout.frame_rate": 10,
    "ui.prefersReducedMotion": 1,
}
# A driver's own script cannot import the page's modules.
REPORT_WORKER = """document.body.append(Object.assign(document.createElement("script"), {
    type: "module",
    text: "import { trees } from 'trees.js'; document.title = 'worker: ' + trees.some(tree => tree.worker)",
}))"""


def tool(name):
    return shutil.which(name) or pytest.skip(f"{name} is not on the PATH")


def firefox(home):
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr") or tool("firefox")
    options.add_argument("--headless")
    for name, value in FIREFOX.items():
        options.set_preference(name, value)
    return webdriver.Firefox(options, webdriver.FirefoxService(tool("geckodriver"), env=home))


@contextmanager
def webkit(home):
    driver = tool("WebKitWebDriver")
    # With no graphics card, each frame of an animation is dear.
    (settings := Path(home["HOME"], "gtk-3.0/settings.ini")).parent.mkdir()
    settings.write_text("[Settings]\ngtk-enable-animations=false\n")
    # WebKitGTK has no headless mode.
    command = [tool("Xvfb"), "-displayfd", "1", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as screen:
        try:
            display = f":{screen.stdout.readline().strip()}"
            environment = home | {"DISPLAY": display, "XDG_CONFIG_HOME": home["HOME"]}
            service = webdriver.WebKitGTKService(driver, env=environment)
            with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as browser:
                yield browser
        finally:
            screen.terminate()


@pytest.mark.parametrize("start", [firefox, webkit])
def test_a_whole_game_with_its_history_keys_and_links(start, server, tmp_path):
    tree = mmtree.load("classic/minimax")
    mmtree.export(tree, tmp_path / "page.html", format="html")
    mmtree.export(mmtree.load("classic/optimal-within-5"), tmp_path / "limit.html", format="html")

    def click(name):
        ui.WebDriverWait(browser, 30, 0.05).until(
            lambda _: browser.find_element("css selector", f"#{name}:not([aria-disabled])")
        ).click()

    def expect(selector, text):
        script = "return document.querySelector(arguments[0])?.textContent"
        ui.WebDriverWait(browser, 30, 0.05).until(
            lambda _: text in (browser.execute_script(script, selector) or ""), text
        )

    def press(*keys):
        webdriver.ActionChains(browser).send_keys(*keys).perform()

    with start(os.environ | {"HOME": str(tmp_path)}) as browser:
        for url in server.url, (tmp_path / "page.html").as_uri():
            browser.get(url)
            click("reply-1-0")
            click("change")
            press("1356")
            turns, guess = [("1122", (1, 0))], "1356"
            while guess:
                expect(".current .code", guess)
                turns.append((guess, oracle.score(guess, "3632")))
                press("{}{}".format(*turns[-1][1]))
                guess = mmtree.advise(tree, turns).guess
            expect(".prompt", won := f"Found in {len(turns)} guesses")

            browser.back()
            expect(".current .code", turns[-1][0])
            browser.forward()
            expect(".prompt", won)

            # From the prompt, the keyboard reaches New game, and comes back to the prompt after a reply.
            expect(":focus", won)
            shift = webdriver.Keys.SHIFT
            webdriver.ActionChains(browser).key_down(shift).send_keys(webdriver.Keys.TAB).key_up(shift).perform()
            expect(":focus", "New game")
            press(webdriver.Keys.ENTER, "10")
            expect(":focus", "How does guess 2 score?")

            browser.get(url + "#view=guess&seed=42")
            click("copy")
            expect(".message", "Copied")
            browser.execute_script("onpaste = ({ clipboardData }) => window.pasted = clipboardData.getData('text')")
            click("typed")
            control = webdriver.Keys.CONTROL
            webdriver.ActionChains(browser).key_down(control).send_keys("v").key_up(control).perform()
            link = ui.WebDriverWait(browser, 30, 0.05).until(lambda _: browser.execute_script("return window.pasted"))
            assert link.endswith("#tree=classic/minimax&view=guess&seed=42")

        # A limit is kept by a worker, which each browser starts in its own way.
        for url in server.url, (tmp_path / "limit.html").as_uri():
            # Firefox's driver can return while the last page still shows.
            browser.get("about:blank")
            browser.get(url + "#tree=classic/optimal-within-5&history=1111=0,0+2222=0,0")
            expect(".panel", "A win within 5 guesses is no longer sure")
            assert browser.execute_script("return document.documentElement.scrollWidth <= innerWidth")
            # The page would have done without a worker that failed.
            browser.execute_script(REPORT_WORKER)
            expect("title", "worker: true")
