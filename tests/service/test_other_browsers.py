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
def test_a_whole_game_with_a_guess_of_ones_own(start, server, tmp_path):
    tree = mmtree.load("classic/minimax")
    mmtree.export(tree, tmp_path / "page.html", format="html")

    def click(name):
        ui.WebDriverWait(browser, 30, 0.05).until(
            lambda _: browser.find_element("css selector", f"#{name}:not([aria-disabled])")
        ).click()

    def text(selector):
        return browser.find_element("css selector", selector).get_property("textContent")

    with start(os.environ | {"HOME": str(tmp_path)}) as browser:
        for url in server.url, (tmp_path / "page.html").as_uri():
            browser.get(url)
            click("reply-1-0")
            click("change")
            webdriver.ActionChains(browser).send_keys("1356").perform()
            turns, guess = [("1122", (1, 0))], "1356"
            while guess:
                assert text(".current .code") == guess
                turns.append((guess, oracle.score(guess, "3632")))
                webdriver.ActionChains(browser).send_keys("{}{}".format(*turns[-1][1])).perform()
                guess = mmtree.advise(tree, turns).guess
            assert text(".prompt") == f"Found in {len(turns)} guesses"
