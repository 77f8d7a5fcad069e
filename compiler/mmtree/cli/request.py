"""The TREE, RULES and HISTORY that a person types, of which any may be left out."""

import os
import re
import shlex
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Annotated

import typer

from ..coach.corrections import NothingFits
from ..coach.hints import Solver, breach, tree_meant_by
from ..errors import BadInput
from ..formats.sources import open_source
from ..game import CodeList, Rules, Turn
from ..notation.codes import color_names, names_colors
from ..notation.histories import read_history
from ..run import Run
from ..tree import Tree
from .app import in_flags
from .notes import note
from .options import RECIPE_FLAGS, RUN_FLAGS, Flags, rules_from
from .output import print_json

MARKS = r"(?i)[-._gybwx]{2,}[,;]?"
USUAL_TREE = "classic/minimax"

OptionalTree = Annotated[
    str | None,
    typer.Argument(
        metavar="TREE",
        help="A file, a catalogue name, or a game's name for its minimax tree. Rules can take its place.",
        show_default=False,
    ),
]
StrategyOption = Annotated[
    str | None,
    typer.Option(
        metavar="S",
        help="What computes guesses off the tree; optimal searches anywhere.  [default: as the tree, or entropy]",
    ),
]
# The solver, the history, the tree's name if there is one, and the history as it was typed.
Request = tuple[Solver, list[Turn], str | None, list[str]]


def read_request(
    tree: str | None,
    history: list[str] | None,
    rule_flags: Flags,
    name: str | None,
    palette: str | None,
    strategy: str | None = None,
    read_turns: Callable[[list[str], Rules], list[Turn] | None] = lambda *_: None,
) -> Request:
    """Without a tree, the guesses are computed. With no rules or strategy either, the tree is the usual one.

    `read_turns` has the first try at the history.
    """

    def request(solver: Solver, words: list[str], tree: str | None) -> Request:
        # Whether the game may go on after a win is for the coach to say.
        turns = read_turns(words, solver.rules) or history_from(words, solver.rules, palette, any_order=True)
        return solver, turns, tree, words

    words = [] if tree is None else [tree, *(history or [])]
    refuse_options(*words)
    missing = None
    if tree is not None and ("=" not in tree or os.path.exists(tree)) and not _is_listed(tree, rule_flags):
        try:
            opened = open_source(tree_meant_by(tree), name)
        except FileNotFoundError as error:
            missing = error
        else:
            return request(_beside(opened, rule_flags, strategy), words[1:], tree)
    try:
        if name is not None:
            raise missing or BadInput("--name picks a tree of a SQLite file: give the file, or drop --name")
        if rule_flags or strategy:
            return request(Solver.of(rules_from(rule_flags), strategy), words, None)
        return request(Solver.of(open_source(USUAL_TREE)), words, USUAL_TREE)
    except BadInput as error:
        if missing and _looks_like_a_name(words, has_words="secrets" in rule_flags):
            raise missing from None
        if name is None and (fault := _other_size(words, rule_flags)):
            raise BadInput(fault) from error
        raise


def with_flags(solver: Solver, flags: Flags, history: list[Turn]) -> Solver:
    """It also notes each guess that breaks hard mode, which has been played all the same."""
    run, options = ({name: flags[name] for name in flags if name in group} for group in (RUN_FLAGS, RECIPE_FLAGS))
    solver = solver.given(Run(**run), **options)
    for turn, (guess, _) in enumerate(history):
        if sentence := breach(guess, solver.off_tree.allowed, history[:turn]):
            note(f"note: on turn {turn + 1}, {sentence}")
    return solver


def refuse_options(*words: str) -> None:
    """A reply can start with a dash, so a mistyped option arrives among the arguments."""
    for word in words:
        if re.match("--?[A-Za-z]", word) and not re.fullmatch(MARKS, word):
            raise BadInput(f"there is no option {word.partition('=')[0]}: see --help")


def history_from(words: list[str] | None, rules: Rules, palette: str | None, any_order: bool = False) -> list[Turn]:
    refuse_options(*words or [])
    try:
        return read_history(words or [], rules, palette, lambda line: note(in_flags(line)), any_order)
    except BadInput:
        if file := next(filter(os.path.isfile, words or []), None):
            raise BadInput(f'{file} is a file: give the history in it as "$(cat {shlex.quote(file)})"') from None
        raise


def in_colors(code: str, rules: Rules, palette: str | None, words: list[str], typed: list[str]) -> list[str]:
    """A line that names the code's colours, if there is a palette or the `typed` codes were given as colours."""
    speaks_of_colors = palette is not None or names_colors(words, rules, typed)
    return [f"In colours, {code} is {color_names(code, rules, palette)}."] if speaks_of_colors else []


@contextmanager
def corrections_as_json(wanted: bool) -> Iterator[None]:
    """With --json, a history that nothing fits is reported on standard output too."""
    try:
        yield
    except NothingFits as error:
        if wanted:
            print_json(error.as_json())
        raise


def _other_size(words: list[str], rule_flags: Flags) -> str | None:
    """Someone with a lock puzzle may not know that its size must be given."""
    guesses = re.findall(r"\b([0-9]{2,7})=", " ".join(words))
    lengths = set(map(len, guesses))
    if len(guesses) < 2 or len(lengths) > 1 or lengths == {4} or rule_flags.keys() - {"colors", "feedback"}:
        return None
    has_colors = "colors" in rule_flags or set("".join(guesses)) <= set("123456")
    pegs, colors = lengths.pop(), "" if has_colors else " --colors 10"
    return f"these guesses have {pegs} pegs, and the usual game has 4: give --pegs {pegs}{colors}"


def _beside(tree: Tree, rule_flags: Flags, strategy: str | None) -> Solver:
    """Flags that change a tree's game leave only its strategy to go by."""
    rules = rules_from(rule_flags, tree.rules)
    return Solver.of(tree, strategy) if rules == tree.rules else Solver.of(rules, strategy, like=tree.recipe)


def _is_listed(word: str, rule_flags: Flags) -> bool:
    """In a game of words, SUPER is a guess and no game's name."""
    lists = [rule_flags.get("secrets"), rule_flags.get("guesses")]
    return any(word in each for each in lists if isinstance(each, CodeList))


def _looks_like_a_name(words: list[str], has_words: bool) -> bool:
    """Of a first word that is no tree and starts no history, whether it was more likely meant as a tree."""
    first, second, *_ = *words, "="
    is_path = re.search(r"[^\W\d][/\\]|[/\\.][^\W\d]{2}", first)
    is_word = first.replace("-", "").isalpha() and not first.isupper() and not has_words
    return bool(is_path) or (is_word and "=" in second)
