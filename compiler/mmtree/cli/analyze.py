"""`mmtree analyze`."""

import textwrap
from typing import TYPE_CHECKING, Annotated

import typer

from mmtree_lookup.phrases import counted

from ..coach.appraisal import Appraisal, table_of
from ..coach.hints import Solver, breach, why_not_secret
from ..coach.positions import others_that_fit, winning_turn
from ..coach.review import for_analysis, judging_recipe, review_of, review_rows
from ..errors import BadInput
from ..game import Turn, spell_reply
from ..kernel.search_tables import capacity
from ..notation.codes import read_code
from ..recipe import SEARCHES, Allowed
from ..strategies import SCORING_STRATEGIES
from .notes import note, showing_progress
from .options import HintFlags, HistoryArgument, JsonOption, NameOption, PaletteOption, RuleFlags, takes_flags
from .output import FormatOption, TableFormat, fixed, print_json, print_table, refuse_both
from .request import OptionalTree, corrections_as_json, in_colors, read_request, with_flags

if TYPE_CHECKING:
    # It imports numpy, which `mmtree --help` should not wait for.
    from ..coach.analysis import Analysis


@takes_flags
def command(
    tree: OptionalTree = None,
    history: HistoryArgument = None,
    tries: Annotated[
        list[str] | None, typer.Option("--try", metavar="CODE", help="Show how this guess would fare. Repeatable.")
    ] = None,
    strategy: Annotated[
        str | None,
        typer.Option(metavar="S", help=f"Rank by {', '.join([*SCORING_STRATEGIES, *SEARCHES])}.  [default: entropy]"),
    ] = None,
    top: Annotated[int, typer.Option(metavar="N", min=1, help="How many guesses to list.")] = 10,
    review: Annotated[bool, typer.Option("--review", help="Set each guess of the history beside the best.")] = False,
    *,
    hint_flags: HintFlags,
    rule_flags: RuleFlags,
    palette: PaletteOption = None,
    name: NameOption = None,
    table_format: FormatOption = "text",
    as_json: JsonOption = False,
) -> None:
    """Show what is known after a history, and which guesses are best.

    A tree gives only its rules, hard mode, and its own plays. A review keeps its limit too, and goes by totals if it
    was searched. The turns may come in any order, except for --review. With --format, only the table is printed.

    \b
    Examples:
      mmtree analyze no-repeats
      mmtree analyze 1122=1,0 1344=0,1 --try 3526
      mmtree analyze 1122=1,0 1344=0,1 3526=1,2 --review --strategy optimal
      mmtree analyze --pegs 5 --colors 8 11234=1,1 --json
      mmtree analyze --feedback wordle --secrets words.txt CRANE=-Y--G
    """
    refuse_both(table_format, as_json)
    solver, turns, _, words = read_request(tree, history, rule_flags, name, palette)
    rules = solver.rules
    codes = [read_code(code, rules, palette, note) for code in tries or []]
    if review and not turns:
        raise BadInput("--review goes through the turns of a game: give them, as GUESS=REPLY")
    if review and tries and not as_json:
        raise BadInput("--review is for the guesses so far, and --try for the next: ask for each apart, or add --json")
    solver = with_flags(for_analysis(solver, strategy, review), hint_flags, turns)
    if review and not as_json:
        print_review(solver, turns, table_format)
        return
    from ..coach.analysis import analysis_of

    with corrections_as_json(as_json), showing_progress():
        analysis = analysis_of(solver, turns, codes, top, review)
    if as_json:
        print_json(analysis.as_json())
    elif table_format != "text":
        print_table(analysis.rows(fixed), table_format)
    elif won := winning_turn(rules, turns):
        print(f"Solved on turn {won}: the secret is {turns[won - 1][0]}.")
        if won == len(turns):
            print("Add --review to see each guess beside the best, and --strategy optimal for what it cost.")
    else:
        _print_secrets(analysis)
        _print_bounds(analysis)
        _print_guesses(analysis)
        words, typed = [*words, *(tries or [])], [*(guess for guess, _ in turns), *codes]
        for guess in dict.fromkeys([analysis.guesses[0].guess, *analysis.choices.values()]):
            for line in in_colors(guess, rules, palette, words, typed):
                print(line)
        for tried in analysis.tried:
            _print_tried(tried, analysis, solver.off_tree.allowed)


def print_review(solver: Solver, history: list[Turn], table_format: TableFormat = "text") -> None:
    recipe = judging_recipe(solver)
    with showing_progress():
        rows = review_rows(review_of(solver, history), recipe.strategy, fixed)
    if table_format == "text":
        measure = recipe.strategy if solver.strategy or recipe.is_one_step else "total"
        print(f"Your guesses beside the best by {'sampled ' if recipe.sample else ''}{measure}")
    print_table(rows, table_format)


def _print_secrets(analysis: "Analysis") -> None:
    print(f"{counted(analysis.remaining, 'secret')} left, so {analysis.bits:.2f} bits are still needed.")
    if analysis.remaining_secrets:
        print(textwrap.indent(textwrap.fill(" ".join(analysis.remaining_secrets), 76), "  "))
    if analysis.remaining == 1 and (others := others_that_fit(analysis.rules, analysis.history)):
        print(others)
    if not analysis.history:
        return
    print("\nWhat is certain")
    for peg, symbols in enumerate(analysis.positions, 1):
        print(f"  peg {peg} is {_one_of(symbols, analysis.rules.alphabet)}")
    by_count: dict[tuple[int, int], list[str]] = {}
    for symbol, count in analysis.counts.items():
        by_count.setdefault(count, []).append(symbol)
    for (fewest, most), alike in sorted(by_count.items(), reverse=True):
        subject = f"symbol {alike[0]} is" if len(alike) == 1 else f"symbols {' '.join(alike)} are each"
        print(f"  {subject} {_how_often(fewest, most)}")


def _one_of(symbols: str, alphabet: str) -> str:
    return symbols if len(symbols) == 1 else "anything" if symbols == alphabet else f"one of {' '.join(symbols)}"


def _how_often(fewest: int, most: int) -> str:
    times = {1: "once", 2: "twice"}.get(most, f"{most} times")
    if not fewest:
        return f"there at most {times}" if most else "ruled out"
    return f"there exactly {times}" if fewest == most else f"there {fewest} to {most} times"


def _print_bounds(analysis: "Analysis") -> None:
    replies, (information, counting) = len(analysis.possible_replies), analysis.lower_bounds
    too_few, most = counting - 1, capacity(counting - 1, replies - 1)
    found = f"with {counted(too_few, 'guess')}, at most {counted(most, 'secret')} can be found"
    print("\nGuesses still needed in the worst case, whatever the strategy")
    print(
        f"  by information, at least {information}: "
        f"with {counted(replies, 'reply')}, a turn yields at most {analysis.bits_per_turn:.2f} bits"
    )
    print(f"  by counting, at least {counting}: {found if too_few else 'the secret must still be played'}")


def _print_guesses(analysis: "Analysis") -> None:
    classes = f"{counted(analysis.classes, 'class')} of equivalent guesses"
    classes = counted(analysis.classes, "guess") if analysis.rules.has_lists else classes
    among = f"a sample of {classes}, as the game is too large to score all" if analysis.sampled else classes
    print(f"\nBest by {analysis.strategy}, among {among}")
    print_table(table_of([guess.cells(fixed) for guess in analysis.guesses]))
    print("Choices: " + ", ".join(f"{strategy} {guess}" for strategy, guess in analysis.choices.items()))


def _print_tried(tried: Appraisal, analysis: "Analysis", allowed: Allowed) -> None:
    could = f"{tried.guess} could be the secret"
    print(f"\n{could if tried.could_be_secret else why_not_secret(tried.guess, analysis.rules, analysis.history)}.")
    if sentence := breach(tried.guess, allowed, analysis.history):
        print(sentence)
    if tried.total and (best := analysis.guesses[0]).total:
        cost, found = (tried.total - best.total) / analysis.remaining, "" if best.proved_optimal else " found"
        totals = f"It totals {tried.total:,}, and the best{found} {best.total:,}"
        print(f"{totals}, so it costs {cost:.4f} guesses on average.")
    print_table(table_of([tried.cells(fixed)]))
    print()
    rows = [
        [spell_reply(reply), f"{size:,}", f"{size / analysis.remaining:.1%}"] for reply, size in tried.replies.items()
    ]
    print_table([["reply", "secrets", "chance"], *rows])
