"""Slow work is bounded, and leaves lookups alone."""

import asyncio
import json
import os
import time

import pytest

from mmtree import Infeasible
from mmtree.service import jobs, pool
from mmtree.service.app import create_app
from mmtree.service.shelf import read_shelf

KNUTH = "classic/minimax"


def spin(tree):
    while True:
        pass


def die(tree):
    os._exit(1)


def wait_for_the_gate(tree, history, gate, palette):
    while not os.path.exists(gate):
        time.sleep(0.01)
    return {}


async def get(app, query):
    """The status and the headers that the app gives for /v1/next, and its body."""
    sent = asyncio.Queue()
    scope = {"type": "http", "method": "GET", "path": "/v1/next", "query_string": query.encode(), "headers": []}
    await app(scope, None, sent.put)
    start, body = sent.get_nowait(), sent.get_nowait()
    return start["status"], dict(start["headers"]), json.loads(body["body"])


@pytest.fixture(autouse=True)
def jobs_of_this_file_can_be_imported(monkeypatch, pytestconfig):
    monkeypatch.syspath_prepend(pytestconfig.rootpath)


def test_a_full_pool_refuses_slow_work_while_lookups_go_on(monkeypatch, tmp_path):
    monkeypatch.setattr(jobs, "next_guess", wait_for_the_gate)
    app, gate = create_app(read_shelf([KNUTH])), tmp_path / "gate"

    async def crowd():
        async with app.router.lifespan_context(app):
            slow = [asyncio.create_task(get(app, f"strategy={gate}")) for _ in range(pool.MAX_JOBS + 1)]
            status, headers, _ = await next(asyncio.as_completed(slow))
            assert (status, headers[b"retry-after"]) == (429, b"1")
            assert (await get(app, "history=1122=1,0+1344=0,1"))[2]["guess"] == "3526"
            assert sum(task.done() for task in slow) == 1
            gate.touch()
            assert [status for status, *_ in await asyncio.gather(*slow)].count(200) == pool.MAX_JOBS
            assert (await get(app, f"strategy={gate}"))[0] == 200

    asyncio.run(crowd())


@pytest.mark.parametrize(("job", "error", "cause"), [(spin, Infeasible, "0.2 seconds"), (die, pool.Busy, "stopped")])
def test_the_pool_works_on_after_a_job_goes_wrong(job, error, cause):
    workers = pool.Pool(read_shelf([KNUTH]), seconds=0.2)
    try:
        with pytest.raises(error, match=cause):
            asyncio.run(workers.run(job, KNUTH))
        assert asyncio.run(workers.run(getattr, KNUTH, "name")) == KNUTH
    finally:
        workers.close()


def test_work_off_the_tree_is_refused_past_the_limit(monkeypatch):
    tree = read_shelf([KNUTH])[KNUTH]
    monkeypatch.setattr(jobs, "MAX_PAIRS", 100_000)
    assert jobs.next_guess(tree, ["1122=1,1 3344=0,1"], None, None)["remaining"] == 52
    with pytest.raises(Infeasible, match="limit of 100,000"):
        jobs.next_guess(tree, ["1111=0,0"], None, None)
