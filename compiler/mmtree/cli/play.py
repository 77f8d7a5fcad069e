"""`mmtree play`."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Annotated, Any

import typer

from ..coach.games import Breaker, Maker
from ..coach.hints import Hint, Solver
from ..errors import BadInput, Infeasible
from ..game import MAX_TURNS, Turn
from ..game.allowed import Allowed
from ..notation.codes import read_secret
from ..tree.tree import CUT_SHORT
from .app import in_flags
from .board.breaking import Dialogue, play_through
from .board.making import challenge
from .board.screen import Screen, listen
from .notes import note, showing_progress
from .options import HistoryArgument, NameOption, flag_words, takes_rules
from .solver import OptionalTree, StrategyOption, note_breaches, read_request
from .typed import TAKES_REPLIES, PaletteOption

CONTEXT = TAKES_REPLIES


@takes_rules
def command(
    tree: OptionalTree = None,
    history: HistoryArgument = None,
    secret: Annotated[str | None, typer.Option(metavar="CODE", help="Play against this secret, and show it.")] = None,
    guess: Annotated[bool, typer.Option("--guess", help="You guess, and the computer holds the secret.")] = False,
    turns: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, max=MAX_TURNS, help="Turns for --guess.  [default: 10, or 8 in hit-and-blow]"),
    ] = None,
    seed: Annotated[int | None, typer.Option(metavar="K", help="For --guess: the same seed, the same secret.")] = None,
    strategy: StrategyOption = None,
    *,
    hint_flags: dict[str, Any],
    rule_flags: dict[str, Any],
    palette: PaletteOption = None,
    name: NameOption = None,
) -> None:
    """Play a game, from either side of the board.

    Without --secret or --guess, you hold the secret and type the replies, from the start or after HISTORY.

    \b
    Examples:
      mmtree play
      mmtree play classic/entropy --secret 3632
      mmtree play hit-and-blow --guess
      mmtree play --pegs 5 --colors 10 --feedback black-only
    """
    if not guess and (turns, seed) != (None, None):
        raise BadInput("--turns and --seed are for when the computer holds the secret: add --guess")
    if secret is None and any(getattr(given, "path", None) == "-" for given in rule_flags.values()):
        raise BadInput("the game is typed on standard input, so a list cannot come from there: put it in a file")
    solver, history_so_far, tree, words = read_request(tree, history, rule_flags, name, palette, strategy)
    if (secret is not None) + guess + bool(history_so_far) > 1:
        raise BadInput("--secret, --guess and a history are different ways to play: choose one")
    solver = solver.given(**hint_flags)
    rules, adviser, allowed = solver.rules, partial(_hint, solver), solver.off_tree.allowed
    note_breaches(history_so_far, allowed)
    screen = Screen(rules, palette, allowed)
    if not solver.finished and not guess and not solver.searcher:
        note(CUT_SHORT)
    screen.notice(words, [played for played, _ in history_so_far])
    if secret is not None:
        code = read_secret(secret, rules, palette, note)
        screen.notice([secret], [code])
        play_through(screen, Breaker(rules, adviser, []), code)
        return
    listen()
    if guess:
        # Its hints could be the secret, whatever the tree would play.
        adviser = partial(_hint, solver._replace(book=None, allowed=Allowed.CONSISTENT))
        challenge(screen, Maker(rules, adviser, turns, seed), solver)
        return
    options = flag_words(rule_flags | hint_flags | {"strategy": strategy, "name": name, "palette": palette})
    game = Breaker(rules, adviser, history_so_far)
    with suppress(EOFError):
        Dialogue(screen, game, resume=["mmtree", "play", *options, *filter(None, [tree])]).run()
    if game.refused:
        raise typer.Exit(3)


def _hint(solver: Solver, history: list[Turn]) -> Hint:
    """A game goes on even if it can no longer be won within the tree's limit."""
    try:
        with showing_progress():
            return solver.hint(history)
    except Infeasible as refusal:
        if not (solver.searcher and solver.recipe.max_guesses):
            raise
        note(f"note: {in_flags(refusal)}. This guess is the best without that limit.")
        return _hint(solver._replace(book=None, recipe=replace(solver.recipe, max_guesses=None)), history)
