"""The forecast, on frontiers that are made up, since a real search's pace varies."""

from array import array

from mmtree.kernel import Position
from mmtree.search.forecast import Clock
from mmtree.search.frontier import INHERITED, Branch, Frontier, Subproblem

SECRETS, FIRST_BOUND, TOTAL = 1000, 3000, 4000


def share_of_all(frontier):
    return Clock(frontier, SECRETS).read(TOTAL, FIRST_BOUND)[1]


def test_the_last_step_of_a_proof_nears_its_end_as_its_branches_are_refuted():
    def share_after(refuted):
        branches = {guess: Branch(INHERITED, b"", []) for guess in range(100)}
        part = Subproblem(2950, target=3000, branches=branches, tried=set(range(refuted)))
        # This step is cheaper than the one before it would suggest.
        part.earlier_effort, part.last_effort, part.effort = 1500, 1000, 1500 + 15 * refuted
        proof = Subproblem(3950, branches={0: Branch(INHERITED, b"", [part])}, effort=part.effort)
        return share_of_all(Frontier(widths=[None], proof=proof))

    shares = [share_after(refuted) for refuted in range(0, 101, 10)]
    assert shares == sorted(shares) and shares[0] < 0.5 and shares[-1] > 0.95


def test_the_start_of_the_first_pass_gives_no_forecast():
    def share_after(solved):
        parts = [Subproblem(0, solved=n < solved, position=Position(array("I", [0]))) for n in range(100)]
        narrow = Subproblem(0, branches={0: Branch(INHERITED, b"", parts)}, effort=1000)
        return share_of_all(Frontier(widths=[2, 8], narrow=narrow))

    assert share_after(5) == 0 < share_after(20)
