"""`mmtree next`."""

from typing import Annotated

import typer

from ..coach.hints import Hint, hint
from ..formats import open_source
from .options import HistoryArgument, JsonOption, NameOption, TreeArgument
from .output import print_json
from .typed import TAKES_REPLIES, PaletteOption, corrections_as_json, history_from, refuse_options

CONTEXT = TAKES_REPLIES


def command(
    tree: TreeArgument,
    history: HistoryArgument = None,
    strategy: Annotated[
        str | None, typer.Option(metavar="S", help="The one-step strategy to use off the tree, in place of its own.")
    ] = None,
    palette: PaletteOption = None,
    name: NameOption = None,
    as_json: JsonOption = False,
) -> None:
    """Say what to guess next.

    The first line is the guess alone. After a guess that the tree would not have made, the next one is computed. If no
    secret fits, the corrections that would mend the history are listed, and the exit status is 3.

    \b
    Examples:
      mmtree next classic/minimax
      mmtree next classic/minimax 1122=1,0 1344=0,1
      mmtree next classic/minimax "red red blue blue = 1 black 2 white"
    """
    refuse_options(tree)
    opened = open_source(tree, name)
    turns = history_from(history, opened.rules, palette)
    with corrections_as_json(as_json):
        advice = hint(opened.book, opened.rules, opened.recipe, turns, strategy=strategy)
    if as_json:
        print_json(advice.as_json())
    elif advice.guess:
        print(advice.guess, *_remarks(advice), sep="\n")
    else:
        print(f"Solved on turn {advice.turn}: the secret is {turns[-1][0]}.")


def _remarks(advice: Hint) -> list[str]:
    if advice.remaining == 1:
        remarks = ["It is the only secret that fits."]
    else:
        remarks = [f"{advice.remaining:,} secrets fit, and at most {advice.largest_part:,} will remain."]
    if advice.source == "computed":
        remarks.append(f"The game has left the tree, so this guess was computed, with {advice.method}.")
    return [*remarks, advice.why] if advice.why else remarks
