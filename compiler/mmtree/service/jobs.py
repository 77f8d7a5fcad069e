"""The work that can be slow, and its limits. Each job runs in the pool."""

from typing import Any, Literal

from mmtree_lookup.render import GraphvizError, draw

from .. import search
from ..coach.hints import Solver
from ..errors import BadInput, Infeasible
from ..formats.html import describe
from ..formats.pictures import drawing
from ..game import MAX_LEGAL_GUESSES, Rules
from ..game.arguments import feedback_named
from ..game.rules import MAX_PEGS
from ..notation.codes import read_secret
from ..notation.histories import read_history
from ..recipe import ONE_STEP_STRATEGIES, RANDOM, SEARCHES, strategy_named
from ..tree import Tree
from .pool import MAX_SECONDS
from .trees import palette_for

# Enough for any history of 5 pegs and 8 colours, whose 2^15 guesses meet at most 2^15 secrets.
MAX_PAIRS = 2**30
# Enough for the whole of a classic tree.
MAX_NODES = 1500
# Enough to build for 6 pegs and 8 colours. Other feedback rules have a slower kernel.
MAX_CODES = 2**18
MAX_OTHER_CODES = 2**15
# With so few colours the kernel can skip few guesses, and these cannot build 9 pegs and 4 colours within a job's time.
SLOW_WITH_MOST_PEGS = ("minimax", "entropy", "expected-size")
SEARCH_SECONDS = 5
BUILD_LIMITS = (
    f"The server builds games of up to {MAX_CODES:,} codes, or {MAX_OTHER_CODES:,} with {MAX_PEGS} pegs or with "
    f"feedback other than black-white. It cuts {' and '.join(SEARCHES)} short after {SEARCH_SECONDS} seconds, and "
    f"gives up on any build after {MAX_SECONDS}."
)


def next_guess(tree: Tree, history: list[str], strategy: str | None, palette: str | None) -> dict[str, object]:
    turns = read_history(history, tree.rules, palette, any_order=True)
    if strategy and strategy_named(strategy) in SEARCHES:
        choices = ", ".join([*ONE_STEP_STRATEGIES, RANDOM])
        raise BadInput(
            f"{strategy} is too slow for the service: choose from {choices}, or ask `mmtree next`", argument="strategy"
        )
    return Solver.of(tree, strategy).hint(turns, max_pairs=MAX_PAIRS).as_json()


def picture(
    tree: Tree,
    history: list[str],
    depth: int | Literal["all"],
    secret: str | None,
    overview: bool,
    palette: str | None,
) -> str:
    turns = read_history(history, tree.rules, palette)
    secret = None if secret is None else read_secret(secret, tree.rules, palette)
    try:
        with drawing():
            return draw(
                tree.book,
                turns,
                depth=depth,
                secret=secret,
                overview=overview,
                palette=palette,
                title=tree.name,
                max_nodes=MAX_NODES,
            ).svg()
    except GraphvizError as error:
        raise Infeasible(f"the server cannot draw this depth, since {error}") from error


def rules_to_build(strategy: str, **arguments: Any) -> Rules:
    """Raises Infeasible for rules past the server's limits, which are tighter than those of `Rules`."""
    most, where = MAX_CODES, ""
    if feedback_named(arguments["feedback"]) != Rules().feedback:
        most, where = MAX_OTHER_CODES, " for this feedback rule"
    elif arguments["pegs"] == MAX_PEGS and strategy_named(strategy) in SLOW_WITH_MOST_PEGS:
        most, where = MAX_OTHER_CODES, f" for {MAX_PEGS} pegs"
    try:
        rules = Rules(**arguments)
        if rules.guess_count <= most:
            return rules
        count, remedy = f"{rules.guess_count:,}", ", or run `mmtree build`"
    except Infeasible as error:
        if error.limit != MAX_LEGAL_GUESSES:
            raise
        count, remedy = "too many", ""
    raise Infeasible(
        f"these rules have {count} codes, past the server's limit of {most:,}{where}: "
        f"choose fewer pegs or colours{remedy}",
        limit=most,
    )


def build(rules: Rules, strategy: str, palette: str | None) -> dict[str, Any]:
    time_limit = SEARCH_SECONDS if strategy_named(strategy) in SEARCHES else None
    tree = search.build(rules, strategy, time_limit=time_limit, jobs=1)
    return describe(tree, palette=palette_for(rules, palette))
