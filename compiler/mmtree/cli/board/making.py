"""The computer holds the secret, and a person guesses."""

from mmtree_lookup.plurals import counted

from ...coach.games import Maker
from ...coach.hints import Hint, Solver, contradicted_turn, why_not_secret
from ...errors import BadInput
from ..analyze import print_review
from .screen import Screen

HELP = """\
  CODE   a guess, in symbols, colours or their initials
  hint   a good guess that could be the secret
  board, help, quit"""


def challenge(screen: Screen, game: Maker, solver: Solver) -> None:
    screen.introduce("I hold")
    screen.say(f"You have {counted(game.turns, 'turn')}. Type a guess, hint, help or quit.")
    try:
        while not game.over and _obey(screen, game, screen.ask(f"guess {len(game.history) + 1}> ")):
            pass
    except EOFError:
        pass
    finally:
        if game.won:
            screen.say(f"You found it in {counted(len(game.history), 'guess')}.")
        else:
            secret = screen.code(game.secret), screen.in_words(game.secret)
            screen.say("Out of turns. " if game.over else "Stopped. ", "The secret was ", *secret)
    if game.history:
        print()
        print_review(solver, game.history)


def _obey(screen: Screen, game: Maker, line: str) -> bool:
    """False to stop."""
    try:
        match screen.command(line):
            case "quit":
                return False
            case "hint":
                _offer(screen, game.hint())
            case "undo":
                screen.say("A guess stands once its reply has been seen.")
            case "board":
                screen.show_board(game.history)
            case "help":
                screen.say(HELP, "\n", screen.reply_rule)
            case _:
                _play(screen, game, screen.read_code(line))
    except BadInput as error:
        screen.apologize(error)
    return True


def _offer(screen: Screen, hint: Hint) -> None:
    leaves = f"it could be the secret, and leaves at most {hint.largest_part:,} of {hint.remaining:,}"
    guess = screen.code(str(hint.guess)), screen.in_words(str(hint.guess))
    screen.say("Try ", *guess, ": ", leaves if hint.remaining > 1 else "no other secret fits")
    for sentence in filter(None, [hint.warning, hint.standing]):
        screen.say(sentence)


def _play(screen: Screen, game: Maker, guess: str) -> None:
    before = list(game.history)
    game.guess(guess)
    remaining = game.remaining
    fit = "" if game.won else f"  {counted(remaining, 'secret')} {'fits' if remaining == 1 else 'fit'}"
    screen.say(screen.row(len(game.history), game.history[-1]), fit)
    if contradicted_turn(guess, screen.rules, before):
        screen.say(f"    {why_not_secret(guess, screen.rules, before)}.")
    screen.point_out_breach(guess, before, indent="    ")
