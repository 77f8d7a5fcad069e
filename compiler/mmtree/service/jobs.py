"""The work that can be slow, and its limits. Each job runs in the pool."""

from typing import Any

from mmtree_lookup.render import draw

from .. import catalogue
from ..coach.hints import Solver
from ..errors import Infeasible
from ..formats.html import describe
from ..formats.sources import load
from ..game import MAX_LEGAL_GUESSES, MAX_PEGS, Rules, plain_name
from ..notation.codes import read_secret
from ..notation.histories import read_history
from ..recipe import SEARCHES, strategy_named
from ..run import Run
from ..search import building
from ..tree import Tree
from .pool import MAX_SECONDS
from .trees import palette_for

# Enough for any history of 5 pegs and 8 colours, whose 2^15 guesses meet at most 2^15 secrets.
MAX_PAIRS = 2**30
# Then a hint's search gives its best so far.
SEARCH_SECONDS = 5
CACHE_MIB = 64
# Enough for the whole of a classic tree.
MAX_NODES = 1500
# Enough to build for 6 pegs and 8 colours. Other feedback rules have a slower kernel.
MAX_CODES = 2**18
MAX_OTHER_CODES = 2**15
# With so few colours the kernel can skip few guesses, and these cannot build 9 pegs and 4 colours within a job's time.
SLOW_WITH_MOST_PEGS = ("minimax", "entropy", "expected-size")
# The most symbols that `optimal` and `lookahead` take, for 1 peg, 2 pegs and so on. Each is up to about 2 s of CPU.
MAX_SEARCHED = {
    "black-white": ((36, 24, 12, 8, 5, 4, 3, 2, 1), (36, 36, 16, 10, 7, 5, 4, 2, 1)),
    "black-only": ((36, 10, 6, 4, 3, 2, 2, 1, 1), (36, 24, 10, 7, 4, 3, 3, 2, 2)),
    "each-peg": ((36, 24, 10, 6, 4, 2, 2, 1, 1), (36, 36, 12, 8, 5, 2, 2, 1, 1)),
    "wordle": ((36, 24, 12, 8, 5, 3, 2), (36, 36, 16, 10, 7, 4, 4)),
}
BUILD_LIMITS = (
    f"The server builds games of up to {MAX_CODES:,} codes, or {MAX_OTHER_CODES:,} with {MAX_PEGS} pegs or with "
    "feedback other than black-white. Where a search would take long, lookahead stands in for optimal, and entropy "
    f"for both. It gives up on any build after {MAX_SECONDS} seconds."
)


def next_guess(tree: Tree, history: list[str], strategy: str | None, palette: str | None) -> dict[str, object]:
    turns = read_history(history, tree.rules, palette, any_order=True)
    solver = Solver.of(tree, strategy)
    if solver.may_search:
        solver = solver.given(Run(time_limit=SEARCH_SECONDS, cache_size=CACHE_MIB, jobs=1))
    return solver.hint(turns, max_pairs=MAX_PAIRS).as_json()


def picture(tree: Tree, history: list[str], secret: str | None, palette: str | None, view: dict[str, Any]) -> str:
    turns = read_history(history, tree.rules, palette)
    secret = None if secret is None else read_secret(secret, tree.rules, palette)
    return draw(tree.book, turns, secret=secret, palette=palette, max_nodes=MAX_NODES, **view).svg()


def rules_to_build(strategy: str, **arguments: Any) -> Rules:
    """Raises Infeasible for rules past the server's limits, which are tighter than those of `Rules`."""
    most, where = MAX_CODES, ""
    if plain_name(arguments["feedback"]) != Rules().feedback:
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
    name = f"{rules.name}/{strategy_named(strategy)}"
    is_prebuilt = strategy_named(strategy) in SEARCHES and name in catalogue.names()
    tree = load(name) if is_prebuilt else building.build(rules, _affordable(rules, strategy_named(strategy)), jobs=1)
    return describe(tree, palette=palette_for(rules, palette))


def _affordable(rules: Rules, strategy: str) -> str:
    """It goes by sizes and never by the clock, so that a link gives every visitor the same tree."""
    optimal, lookahead = (len(rules.alphabet) <= most[rules.pegs - 1] for most in MAX_SEARCHED[rules.feedback])
    if strategy not in SEARCHES or optimal:
        return strategy
    return "lookahead" if lookahead else "entropy"
