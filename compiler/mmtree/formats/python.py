"""The `python` and `micropython` formats: one module with the runtime, and the tree as `book`."""

import re
from base64 import encodebytes
from collections.abc import Iterator

from ..game import spell_turn
from ..tree import Tree
from .embedding import Palette, colors_by_symbol, example, runtime_source, summary

BYTES_A_LINE = 28
# In the order of their imports.
BOOK_MODULES = ["core", "feedback", "description", "book"]
SHARED_ERRORS = """

class _Errors:
    kinds = BadTree, OffTree, ImpossibleReply


# Every export in an app raises the errors of the first one imported, so that one `except` catches them all.
BadTree, OffTree, ImpossibleReply = sys.modules.setdefault("_mmtree_errors", _Errors).kinds
"""
SCORE = '''

def score(guess, secret, feedback=book.feedback):
    """The reply that `guess` earns against `secret`, under this tree's feedback rule or the one named."""
    return score_in(book.symbols, guess, secret, feedback)

'''
SCRIPT = """
if __name__ == "__main__":
    try:
        print(book.next_guess(" ".join(sys.argv[1:])) or "solved")
    except (ValueError, OffTree, ImpossibleReply) as error:
        sys.exit(str(error))
"""
# The core reads no text, so the turns are taken apart here.
CORE_SCRIPT = """
if __name__ == "__main__":
    try:
        turns = [word.split("=") for word in " ".join(sys.argv[1:]).split()]
        print(book.next_guess([(guess, tuple(map(int, reply.split(",")))) for guess, reply in turns]) or "solved")
    except (TypeError, ValueError):
        sys.exit("write each turn as GUESS=BLACK,WHITE")
    except (OffTree, ImpossibleReply) as error:
        sys.exit(str(error))
"""


def write(tree: Tree, palette: Palette = None) -> Iterator[str]:
    yield heading(tree, palette, has_hints=True)
    yield "# For a board with a small heap, `mmtree export --format micropython` leaves the hints out.\n"
    yield from map(inlined, [*BOOK_MODULES, "rules", "symmetry", "hints"])
    yield "\n\nfrom binascii import a2b_base64\n"
    encoded = encodebytes(tree.to_bytes()).decode()
    yield from (book(tree, palette, f'a2b_base64(b"""\n{encoded}""")'), SCORE, SCRIPT)


def write_micropython(tree: Tree, palette: Palette = None) -> Iterator[str]:
    """Without the hints, for a small heap."""
    yield heading(tree, palette, has_hints=False)
    yield from map(inlined, ["core"] if tree.rules.is_plain else BOOK_MODULES)
    # Base64 would be in the heap twice, as text and as bytes.
    data = tree.to_bytes()
    lines = "".join(f"    {data[start : start + BYTES_A_LINE]!r}\n" for start in range(0, len(data), BYTES_A_LINE))
    yield book(tree, palette, f"\n{lines}")
    yield CORE_SCRIPT if tree.rules.is_plain else SCRIPT


def heading(tree: Tree, palette: Palette, has_hints: bool) -> str:
    turn, following = example(tree)
    names = "book, hint" if has_hints else "book"
    hint = f"\n    >>> print(hint(book, [{turn!r}]).guess)\n    {following}" if has_hints else ""
    # The name stays off the first two lines, where a comment can declare the file's encoding.
    about = "\n# ".join(summary(tree, palette))
    return f'''\
"""Play Mastermind, with no packages installed.

    >>> from solver import {names}
    >>> print(book.next_guess([{turn!r}]))
    {following}{hint}
    >>> game = book.cursor()
    >>> print(game.guess(), game.reply({repr(turn[1]).strip("()")}))
    {turn[0]} {following}

Or from a shell: python solver.py {spell_turn(turn)}
"""

# {about}
'''


def inlined(module: str) -> str:
    """A module's source, to follow those that it imports from: its docstring is a comment, and its imports are gone."""
    _, docstring, source = runtime_source(f"{module}.py").split('"""', 2)
    source = re.sub(r"(?m)^( *)from \.\w+ import (\w+) as (\w+)$", r"\1\3 = \2", source)
    source = re.sub(r"(?m)^ *from \.\w+ import (\([^)]*\)|.*)\n", "", source)
    # This block may have held nothing else.
    source = source.replace("if TYPE_CHECKING:\n\n", "\n")
    return f"\n\n# {module}.py: {docstring.splitlines()[0]}{source}"


def book(tree: Tree, palette: Palette, data: str) -> str:
    """The statements that follow the runtime, and open the tree from an expression for its bytes."""
    colors = "" if palette is None else f"colors = {colors_by_symbol(tree, palette)!a}\n"
    return f"{SHARED_ERRORS}\nbook = from_bytes({data})\n{colors}"
