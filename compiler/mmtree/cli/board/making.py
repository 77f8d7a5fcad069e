"""The computer holds the secret, and a person guesses."""

import random
from dataclasses import replace

from mmtree_lookup.phrases import counted

from ...coach.hints import Hint, Solver, contradicted_turn, why_not_secret
from ...coach.positions import position_after, winning_turn
from ...errors import BadInput
from ...game import Turn
from ...recipe import Allowed
from ..analyze import print_review
from .screen import Screen, hint_from

USUAL_TURNS = 10
TURNS = {"hit-and-blow": 8}
HELP = """\
  CODE   a guess, in symbols, colours or their initials
  hint   a good guess
  board, help, quit"""


def challenge(screen: Screen, solver: Solver, turns: int | None, seed: int | None) -> None:
    rules, history = solver.rules, list[Turn]()
    turns = turns or TURNS.get(rules.name, USUAL_TURNS)
    secret = rules.spell(random.Random(seed).choice(position_after(rules, []).secrets))
    # Its hints could be the secret, whatever the tree would play or promise, unless the player has set a limit.
    guessing = replace(solver, recipe=replace(solver.recipe, max_guesses=None), tree=None, allowed=Allowed.CONSISTENT)
    screen.introduce("I hold")
    screen.say(f"You have {counted(turns, 'turn')}. Type a guess, hint, help or quit.")
    try:
        while len(history) < turns and not winning_turn(rules, history):
            match screen.command(line := screen.ask(f"guess {len(history) + 1}> ")):
                case "quit":
                    break
                case "hint":
                    _offer(screen, hint_from(solver if solver.max_guesses else guessing, history))
                case "undo":
                    screen.say("A guess stands once its reply has been seen.")
                case "board":
                    screen.show_board(history)
                case "help":
                    screen.say(HELP, "\n", screen.reply_rule)
                case _:
                    _play(screen, history, line, secret)
    except EOFError:
        pass
    finally:
        if winning_turn(rules, history):
            screen.say(f"You found it in {counted(len(history), 'guess')}.")
        else:
            ending = "Out of turns." if len(history) == turns else "Stopped."
            screen.say(ending, " The secret was ", screen.code(secret), screen.in_words(secret))
    if history:
        print()
        print_review(solver, history)


def _offer(screen: Screen, hint: Hint) -> None:
    may = "could" if hint.could_be_secret else "cannot"
    leaves = f"it {may} be the secret, and leaves at most {hint.largest_part:,} of {hint.remaining:,}"
    guess = screen.code(str(hint.guess)), screen.in_words(str(hint.guess))
    screen.say("Try ", *guess, ": ", leaves if hint.remaining > 1 else "no other secret fits")
    for sentence in filter(None, [hint.warning, hint.standing]):
        screen.say(sentence)


def _play(screen: Screen, history: list[Turn], line: str, secret: str) -> None:
    """Add the line's guess to the history."""
    try:
        guess = screen.read_code(line)
    except BadInput as error:
        screen.apologize(error)
        return
    rules, before = screen.rules, list(history)
    history.append((guess, rules.scoring.score(guess, secret)))
    remaining = len(position_after(rules, history).secrets)
    fit = "" if guess == secret else f"  {counted(remaining, 'secret')} {'fits' if remaining == 1 else 'fit'}"
    screen.say(screen.row(len(history), history[-1]), fit)
    if contradicted_turn(guess, rules, before):
        screen.say(f"    {why_not_secret(guess, rules, before)}.")
    screen.point_out_breach(guess, before, indent="    ")
