"""`mmtree next`."""

from .notes import showing_progress
from .options import HintFlags, HistoryArgument, JsonOption, NameOption, PaletteOption, RuleFlags, takes_flags
from .output import print_json
from .request import OptionalTree, StrategyOption, corrections_as_json, in_colors, read_request, with_flags


@takes_flags
def command(
    tree: OptionalTree = None,
    history: HistoryArgument = None,
    strategy: StrategyOption = None,
    *,
    hint_flags: HintFlags,
    rule_flags: RuleFlags,
    palette: PaletteOption = None,
    name: NameOption = None,
    as_json: JsonOption = False,
) -> None:
    """Say what to guess next.

    The first line is the guess alone. It is the tree's while the game is the tree's in any colours and order of
    pegs, and otherwise computed. If no secret fits, the corrections that would mend the history are listed, and the
    exit status is 3.

    \b
    Examples:
      mmtree next classic/minimax 1122=1,0 1344=0,1
      mmtree next classic 1356=1,1 --strategy optimal
      mmtree next classic "red red blue blue = 1 black 2 white"
      mmtree next --pegs 3 --colors 10 682=1,0 614=0,1
      mmtree next --feedback wordle --secrets words.txt CRANE=-Y--G
    """
    solver, turns, _, words = read_request(tree, history, rule_flags, name, palette, strategy)
    with corrections_as_json(as_json), showing_progress():
        advice = with_flags(solver, hint_flags, turns).hint(turns)
    if as_json:
        print_json(advice.as_json())
        return
    played = [guess for guess, _ in turns]
    code = advice.guess or played[-1]
    names = in_colors(code, solver.rules, palette, words, played)
    print(advice.guess or f"Solved on turn {advice.turn}: the secret is {code}.", *names, *advice.remarks, sep="\n")
