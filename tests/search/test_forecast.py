"""The forecast, on frontiers that are made up, since a real search's pace varies."""

from array import array
from collections import deque

import pytest

from mmtree.kernel import Position
from mmtree.kernel.search_tables import increment_for
from mmtree.search.frontier import Subproblem, proof_done

ROOT, TOTAL, STEP = Position(array("I", range(1000))), 4000, increment_for(1000)


def test_each_step_of_the_bound_multiplies_the_work_by_four():
    done = [proof_done(Subproblem(TOTAL - steps * STEP, position=ROOT), TOTAL) for steps in range(4)]
    assert done == pytest.approx([1, 1 / 4, 1 / 16, 1 / 64])


def test_within_a_step_the_guesses_count():
    proof = Subproblem(TOTAL - STEP, target=TOTAL, position=ROOT, tried={1, 2}, waiting=deque([3]))
    assert proof_done(proof, TOTAL) == pytest.approx(1 / 4 + 3 / 4 * 2 / 3)
