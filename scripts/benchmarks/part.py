"""Prints the least total of 5×8 after 11223=0,2, found on one thread. It runs under earlier releases too."""

from contextlib import closing

from mmtree import Rules
from mmtree.kernel import kernel_for
from mmtree.kernel.interface import Terms, branch
from mmtree.search import tasks
from mmtree.search.branch_and_bound import BranchAndBound
from mmtree.search.frontier import Subproblem
from mmtree.search.workers import Threads


def least_total() -> int:
    kernel = kernel_for(rules := Rules.named("super"))
    parts = branch(kernel, tasks.start(kernel), rules.number("11223"))[1]
    position = next(part for part in parts if part.history[-1][1] == rules.scoring.index((0, 2)))
    with closing(Threads(kernel, 1)) as workers:
        root = Subproblem(workers.call(tasks.lower_bound, position, Terms()), position=position)
        search = BranchAndBound(workers, kernel, Terms(), root)
        search.advance()
        while not search.finished:
            workers.collect()
            search.advance()
    return root.best.total


if __name__ == "__main__":
    print(f'{{"total": {least_total()}}}')
