"""The manual is true: its examples run, its links lead somewhere, and it leaves out no command or flag.

A page's `console` and `python` blocks run in order, in one empty folder, and its `python` blocks share their names.
Under a command stands all that it prints, notes and errors first; a line of `...` skips any lines. A command
must succeed, unless it shows an `error:`.
"""

import re
import shlex
import subprocess
import sys
from itertools import chain

import pytest

from tests.commands import mmtree
from tests.manual import PAGES, ROOT, page, parameters

BLOCK = re.compile(r"^```(\w*)\n(.*?)^```$", re.S | re.M)
LINK = re.compile(r"""(?:\]\(|(?:src|href)=")([^)"\s]+)""")

# Python blocks run here, one a line of standard input, and each answers with a line.
INTERPRETER = """
import ast, sys
answers, sys.stdout, names = sys.stdout, sys.stderr, {"__name__": "__main__"}
for line in sys.stdin:
    exec(ast.literal_eval(line), names)
    print("done", file=answers, flush=True)
"""

every_page = pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)


def matches(shown, printed):
    lines = [r"(?:.*\n)*" if line == "..." else re.escape(line) + r"\n" for line in shown.splitlines()]
    return bool(re.fullmatch("".join(lines), printed))


def run_commands(block, folder):
    before, *commands = re.split(r"^\$ ", block.replace("\\\n", ""), flags=re.M)
    assert commands and not before, f"a console block starts with a command:\n{block}"
    for command in commands:
        line, _, shown = command.partition("\n")
        program, *arguments = shlex.split(line, comments=True)
        assert program == "mmtree", f"only mmtree is run, so this belongs in an sh block: {line}"
        done = mmtree(arguments, folder)
        # Whether a build is slow enough to show its progress depends on the machine.
        printed = re.sub(r"(?m)^.*: \d+%(, about .* left)?\n", "", done.stderr) + done.stdout
        assert matches(shown, printed), f"$ {line}\n{printed}"
        assert bool(done.returncode) == bool(re.search("^error: ", shown, re.M)), f"$ {line}\n{printed}"


def run_examples(text, folder):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", INTERPRETER], cwd=folder, **pipes) as python:
        for language, block in BLOCK.findall(text):
            if language == "console":
                run_commands(block, folder)
            elif language == "python":
                print(ascii(block), file=python.stdin, flush=True)
                assert python.stdout.readline() == "done\n", f"this block failed:\n{block}"


def anchors(path):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"^#+ (.*)", BLOCK.sub("", path.read_text("utf-8")), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def broken_links(path):
    def leads_somewhere(link):
        file, _, anchor = link.partition("#")
        target = path.parent / file if file else path
        return target.exists() and (not anchor or anchor in anchors(target))

    links = LINK.findall(BLOCK.sub("", path.read_text("utf-8")))
    return [link for link in links if not re.match("[a-z]+:", link) and not leads_somewhere(link)]


def flags_in(text):
    return set(re.findall(r"(?<=`)--?[a-z][a-z-]*", text))


@every_page
def test_the_examples_run(path, tmp_path):
    run_examples(path.read_text("utf-8"), tmp_path)


@pytest.mark.parametrize(
    "text",
    [
        "```console\n$ mmtree next classic/minimax\n1234\n...\n```",
        "```console\n$ mmtree next classic/minimax\n1122\n```",
        "```console\n$ mmtree next nowhere\n...\n```",
        "```python\nassert 1 + 1 == 3\n```",
    ],
)
def test_a_false_example_fails(text, tmp_path):
    with pytest.raises(AssertionError):
        run_examples(text, tmp_path)


@every_page
def test_the_links_lead_somewhere(path):
    assert broken_links(path) == []


def test_a_broken_link_is_found(tmp_path):
    (tmp_path / "a.md").write_text("# A `b`\n[1](#a-b) [2](a.md#c) ![3](b.svg) [4](https://example.org) [5](a.md)")
    assert broken_links(tmp_path / "a.md") == ["a.md#c", "b.svg"]


def test_the_readme_leads_to_every_page():
    links = LINK.findall((ROOT / "README.md").read_text("utf-8"))
    assert {f"docs/{path.name}" for path in PAGES[1:]} <= {link.partition("#")[0] for link in links}


def test_every_command_and_flag_is_documented():
    sections = dict(re.findall(r"^## (.*)\n((?:(?!## ).*\n)*)", page("commands.md"), re.M))
    commands = parameters()
    for verb, words in commands.items():
        assert f"`mmtree {verb} " in sections.get(verb, ""), verb
        documented = flags_in(sections[verb] + sections["Rules"] * ("RULES" in sections[verb]))
        assert {word for word in words if word[0] == "-"} <= documented, verb
    assert flags_in(page("commands.md")) <= {"-h", *chain(*commands.values())}
