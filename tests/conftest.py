import os
import re
import signal
import subprocess
import sys
from contextlib import suppress
from functools import cache

import pytest

from tests import commands

# NumPy would start a thread on each core in every process, for routines that mmtree never calls.
os.environ["OPENBLAS_NUM_THREADS"] = "1"
# As it is before any test changes it.
ENVIRONMENT = dict(os.environ)


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="skip each test that starts another program")


def pytest_configure(config):
    # A shell ignores SIGINT in a background job, and nohup ignores SIGHUP. Children inherit that, but not a handler.
    for name, handler in ("SIGINT", signal.default_int_handler), ("SIGHUP", lambda *_: None):
        if hasattr(signal, name) and signal.getsignal(signal.Signals[name]) == signal.SIG_IGN:
            signal.signal(signal.Signals[name], handler)
    if config.option.quick:
        config.option.reportchars = "fE"


def pytest_ignore_collect(collection_path, config):
    """The service's tests start their programs in event loops, from which they cannot be skipped."""
    return (config.option.quick and collection_path == config.rootpath / "tests" / "service") or None


@pytest.fixture(scope="session", autouse=True)
def no_other_program_if_quick(pytestconfig):
    """Compilers, browsers, servers and fresh Pythons take most of the time. `cli` forks, so its tests stay."""

    def skip(*_, **__):
        pytest.skip("--quick starts no other program")

    with pytest.MonkeyPatch.context() as patch:
        if pytestconfig.option.quick:
            patch.setattr(subprocess.Popen, "__init__", skip)
            # Playwright starts its driver in an event loop, from which a test cannot be skipped.
            with suppress(ImportError):
                patch.setattr("playwright.sync_api.sync_playwright", skip)
        yield


@pytest.fixture
def cli(tmp_path):
    """Run `mmtree` as a user would, in an empty folder, and check its exit status."""

    def run(*arguments, status=0, stdin="", env=None):
        done = commands.mmtree(arguments, tmp_path, stdin, env)
        assert "Traceback" not in done.stderr, done.stderr
        assert done.returncode == status, done.stdout + done.stderr
        return done

    return run


@cache
def why_graphviz_fails():
    trial = (
        "from mmtree_lookup.render.engine import *\nfor f in 'json0', 'svg', 'png', 'pdf': run_dot('graph { a }', f)"
    )
    done = subprocess.run([sys.executable, "-c", trial], env=ENVIRONMENT, capture_output=True, text=True)
    return done.returncode and done.stderr.rpartition("GraphvizError: ")[2].strip()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    """Graphviz and the browsers can be installed and yet lack a library. A test that fails for that is skipped."""
    report = yield
    if report.failed:
        text = report.longreprtext + report.capstderr
        refusal = re.search(r"(?m)^E +\S*Error: (BrowserType\.launch.*)", text)
        if reason := refusal[1] if refusal else "Graphviz" in text and why_graphviz_fails():
            report.outcome, report.longrepr = "skipped", (str(item.path), item.location[1] + 1, reason)
    return report


def pytest_sessionfinish(session):
    """CI installs every tool, so there a skipped test is a failed run."""
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("CI") and not session.config.option.quick and reporter and reporter.stats.get("skipped"):
        reporter.write_line("\nA test was skipped, which fails the run in CI.", red=True)
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
