"""The examples of embedding.md."""

import shutil
import sys
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest

from tests.lookup.ports.examples import Examples
from tests.lookup.ports.tools import NPM, run

EXAMPLES = Examples("embedding.md")

RUNNERS = {
    "main.mjs": lambda folder: run("node", "main.mjs", cwd=folder),
    "opponents.mjs": lambda folder: run("node", "opponents.mjs", cwd=folder),
    "lock.mjs": lambda folder: run("node", "lock.mjs", cwd=folder),
    "app.mjs": lambda folder: run_in_browser(folder),
    "game.ts": lambda folder: run_typescript(folder),
    "main.py": lambda folder: run(sys.executable, "-S", "main.py", cwd=folder),
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return EXAMPLES.write(tmp_path_factory.mktemp("examples"))


def run_typescript(folder):
    # As in Vite's template.
    flags = "--strict --verbatimModuleSyntax --erasableSyntaxOnly --module esnext --moduleResolution bundler"
    run(NPM / "tsc", *flags.split(), "--skipLibCheck", "--outDir", "built", "game.ts", cwd=folder)
    (folder / "built" / "game.js").replace(folder / "compiled.mjs")
    return run("node", "compiled.mjs", cwd=folder)


def run_in_browser(folder):
    playwright = pytest.importorskip("playwright.sync_api")
    if not (chromium := shutil.which("chromium-headless-shell") or shutil.which("chromium")):
        pytest.skip("chromium is not on the PATH")
    (folder / "index.html").write_text('<link rel="icon" href="data:,"><script type="module" src="app.mjs"></script>')
    files = partial(SimpleHTTPRequestHandler, directory=folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), files) as server, playwright.sync_playwright() as driver:
        Thread(target=server.serve_forever, daemon=True).start()
        try:
            tab = driver.chromium.launch(executable_path=chromium).new_page()
            with tab.expect_console_message() as message:
                tab.goto(f"http://127.0.0.1:{server.server_port}/")
            return message.value.text + "\n"
        finally:
            server.shutdown()


def test_no_example_is_left_out():
    assert EXAMPLES.files.keys() == {*RUNNERS, "worker.mjs"}


@pytest.mark.parametrize("name", RUNNERS)
def test_an_example_prints_what_its_comments_say(name, folder):
    assert RUNNERS[name](folder) == EXAMPLES.printed(name)
