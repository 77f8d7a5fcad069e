"""A tool that is present but incomplete skips its test, and a fault of ours still fails."""

import os

import pytest

from tests.lookup.ports import tools


@pytest.fixture
def broken(tmp_path, monkeypatch, pytestconfig):
    if pytestconfig.option.quick:
        pytest.skip("the test would catch the skip by which --quick starts no other program")

    def install(tool):
        (tmp_path / tool).write_text("#!/bin/sh\necho 'a library is missing' >&2\nexit 1\n")
        (tmp_path / tool).chmod(0o755)

    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    tools._first_failure.cache_clear()
    yield install
    tools._first_failure.cache_clear()


@pytest.mark.skipif(os.name != "posix", reason="the stand-ins are shell scripts")
@pytest.mark.parametrize("tool", ["clang", "avr-g++", "node", "tsc", "micropython", "mpy-cross"])
def test_an_incomplete_tool_skips_and_says_why(tool, broken, tmp_path):
    broken(tool)
    with pytest.raises(pytest.skip.Exception, match="incomplete: a library is missing"):
        tools.run(tool, "-fsanitize=fuzzer,address", "ours", cwd=tmp_path)


@pytest.mark.parametrize(
    "command",
    [
        "clang -fsanitize=fuzzer,address ours.c",
        "avr-g++ -mmcu=atmega328p -xc++ ours.c",
        "simavr ours.c",
        "qemu-aarch64 ours.c",
        "node ours.c",
        "micropython ours.c",
    ],
)
def test_a_fault_of_ours_fails(command, tmp_path):
    (tmp_path / "ours.c").write_text("not a program")
    with pytest.raises(AssertionError):
        tools.run(*command.split(), cwd=tmp_path)


def test_a_program_of_ours_that_fails_under_the_sanitizers_fails(tmp_path):
    (tmp_path / "ours.c").write_text("int main(void) { return 1; }\n")
    with pytest.raises(AssertionError):
        tools.run_on_host("ours.c", cwd=tmp_path)
