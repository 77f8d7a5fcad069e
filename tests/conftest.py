import os
import subprocess
import sys

import pytest


@pytest.fixture
def cli(tmp_path):
    """Run `mmtree` as a user would, in an empty folder, and check its exit status."""

    def run(*arguments, status=0, stdin="", env=None):
        done = subprocess.run(
            [sys.executable, "-m", "mmtree", *map(str, arguments)],
            cwd=tmp_path,
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            env=os.environ | (env or {}),
            timeout=300,
        )
        assert "Traceback" not in done.stderr, done.stderr
        assert done.returncode == status, done.stdout + done.stderr
        return done

    return run


def pytest_sessionfinish(session):
    """CI installs every tool, so there a skipped test is a failed run."""
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("CI") and reporter and reporter.stats.get("skipped"):
        reporter.write_line("\nA test was skipped, which fails the run in CI.", red=True)
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
