"""`mmtree play`."""

import sys
from contextlib import suppress
from functools import partial
from typing import Annotated

import typer

from ..coach.hints import contradicted_turn, why_not_secret
from ..errors import BadInput
from ..game import MAX_TURNS, Rules, Turn
from ..notation.codes import read_code, read_secret
from ..recipe import SEARCHES, flag_words
from ..tree import CUT_SHORT
from .board.breaking import Breaker, Dialogue, play_through
from .board.making import challenge
from .board.screen import Screen
from .notes import note
from .options import HintFlags, HistoryArgument, NameOption, PaletteOption, RuleFlags, takes_flags
from .request import OptionalTree, StrategyOption, read_request, with_flags


@takes_flags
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
    hint_flags: HintFlags,
    rule_flags: RuleFlags,
    palette: PaletteOption = None,
    name: NameOption = None,
) -> None:
    """Play a game, from either side of the board.

    Without --secret or --guess, you hold the secret and type the replies, from the start or after HISTORY. With
    --secret, HISTORY can be your own guesses without their replies.

    \b
    Examples:
      mmtree play
      mmtree play classic/entropy --secret 3632
      mmtree play classic/optimal 1356 --secret 3632
      mmtree play hit-and-blow --guess
      mmtree play --pegs 5 --colors 10 --feedback black-only
    """
    if not guess and (turns, seed) != (None, None):
        raise BadInput("--turns and --seed are for when the computer holds the secret: add --guess")
    if secret is None and any(getattr(given, "path", None) == "-" for given in rule_flags.values()):
        raise BadInput("the game is typed on standard input, so a list cannot come from there: put it in a file")
    scored = partial(_scored, secret, palette)
    solver, history_so_far, tree, words = read_request(tree, history, rule_flags, name, palette, strategy, scored)
    if guess and (secret is not None or history_so_far):
        raise BadInput("with --guess, the computer picks the secret of a new game: drop --secret and the history")
    solver, rules = with_flags(solver, hint_flags, history_so_far), solver.rules
    screen = Screen(rules, palette, solver.off_tree.allowed)
    if solver.tree and not solver.tree.finished and not guess and solver.strategy not in SEARCHES:
        note(CUT_SHORT)
    screen.notice(words, [played for played, _ in history_so_far])
    if secret is not None:
        # The list may lack the answer, if it is one of the further guesses.
        read = read_code if isinstance(rules.guesses, tuple) else read_secret
        code = read(secret, rules, palette, note)
        if contradicted_turn(code, rules, history_so_far):
            raise BadInput(f"{why_not_secret(code, rules, history_so_far)}: correct it, or give the guesses alone")
        screen.notice([secret], [code])
        play_through(screen, Breaker(solver, history_so_far), code)
        return
    # Lines are read however they end.
    sys.stdin.reconfigure(newline=None)  # type: ignore[union-attr]
    if guess:
        challenge(screen, solver, turns, seed)
        return
    options = flag_words(rule_flags | hint_flags | {"strategy": strategy, "name": name, "palette": palette})
    game = Breaker(solver, history_so_far)
    with suppress(EOFError):
        Dialogue(screen, game, resume=["mmtree", "play", *options, *filter(None, [tree])]).run()
    if game.refused:
        raise typer.Exit(3)


def _scored(secret: str | None, palette: str | None, words: list[str], rules: Rules) -> list[Turn] | None:
    """Against a secret, guesses need no replies. None if the words are not guesses alone."""
    if secret is None:
        return None
    code, guesses, pegs = read_code(secret, rules, palette), [], []
    # A guess in colours takes several words.
    for word in " ".join(words).split():
        pegs.append(word)
        with suppress(BadInput):
            guesses.append(read_code(" ".join(pegs), rules, palette))
            pegs.clear()
    return None if pegs else [(guess, rules.scoring.score(guess, code)) for guess in guesses]
