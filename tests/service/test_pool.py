"""Slow work is bounded, is dropped when nobody waits for it, and leaves lookups and hints alone."""

import asyncio
import json
import os
from contextlib import suppress
from functools import partial

import psutil
import pytest

from mmtree import Infeasible
from mmtree.service import jobs, pool
from mmtree.service.app import create_app
from mmtree.service.trees import read_trees
from tests.service.servers import wait_until_gone
from tests.service.stand_ins import die, draw_until_the_gate_opens, spin

KNUTH = "classic/minimax"


async def get(app, path, query, left=None):
    """The status, headers and body that the app gives to a client that leaves when `left` is set."""

    async def receive():
        await (left or asyncio.Event()).wait()
        return {"type": "http.disconnect"}

    sent = asyncio.Queue()
    scope = {"type": "http", "method": "GET", "path": path, "query_string": query.encode(), "headers": []}
    await app(scope, receive, sent.put)
    start, body = sent.get_nowait(), sent.get_nowait()
    return start["status"], dict(start["headers"]), json.loads(body["body"])


@pytest.fixture(autouse=True)
def the_stand_ins_can_be_imported(monkeypatch, pytestconfig):
    monkeypatch.syspath_prepend(pytestconfig.rootpath)


@pytest.fixture
def app(monkeypatch):
    monkeypatch.setattr(jobs, "picture", draw_until_the_gate_opens)
    # The gate decides how long a picture takes, however slow this machine is.
    monkeypatch.setattr("mmtree.service.app.Pool", partial(pool.Pool, seconds=600))
    return create_app(read_trees([KNUTH]))


def test_a_pool_full_of_pictures_refuses_more_while_hints_go_on(app, tmp_path):
    gate = tmp_path / "gate"

    async def crowd():
        async with app.router.lifespan_context(app):
            slow = [asyncio.create_task(get(app, "/v1/picture", f"history={gate}")) for _ in range(pool.MAX_JOBS + 1)]
            status, headers, _ = await next(asyncio.as_completed(slow))
            assert (status, headers[b"retry-after"]) == (429, b"1")
            assert (await get(app, "/v1/next", "history=1122=1,0+1344=0,1"))[2]["guess"] == "3526"
            assert (await get(app, "/v1/next", "history=1356=1,1"))[2]["guess"] == "1126"
            assert sum(task.done() for task in slow) == 1
            gate.touch()
            assert [status for status, *_ in await asyncio.gather(*slow)].count(200) == pool.MAX_JOBS

    asyncio.run(crowd())


def test_the_pictures_of_clients_that_left_are_dropped(app, tmp_path):
    async def abandon():
        async with app.router.lifespan_context(app):
            left = asyncio.Event()
            query = f"history={tmp_path / 'gate'}"
            asked = asyncio.gather(*(get(app, "/v1/picture", query, left) for _ in range(pool.MAX_JOBS)))
            while len(os.listdir(tmp_path)) < 2:
                await asyncio.sleep(0.01)
            drawing = [psutil.Process(int(name)) for name in os.listdir(tmp_path)]
            left.set()
            assert {status for status, *_ in await asked} == {429}
            wait_until_gone(drawing)
            assert len(os.listdir(tmp_path)) == 2, "a job that was waiting ran after its client left"
            assert (await get(app, "/v1/picture", f"history={tmp_path}"))[0] == 200

    asyncio.run(abandon())


@pytest.mark.parametrize(("job", "error", "cause"), [(spin, Infeasible, "0.1 seconds"), (die, pool.Busy, "stopped")])
def test_the_pool_works_on_after_a_job_goes_wrong(job, error, cause):
    async def fail_then_work():
        processes = pool.Pool(processes=1, niceness=0, seconds=600)
        try:
            # A process is started first, so that it is the job that runs out of time.
            assert await processes.run(abs, -1) == 1
            processes._seconds = 0.1 if job is spin else 600
            with pytest.raises(error, match=cause):
                await processes.run(job)
            processes._seconds = 600
            assert await processes.run(abs, -1) == 1
        finally:
            processes.close()

    asyncio.run(fail_then_work())


def test_the_pool_works_on_after_an_idle_process_is_killed():
    async def kill_then_work():
        processes = pool.Pool(processes=1, niceness=0, seconds=600)
        try:
            psutil.Process(await processes.run(os.getpid)).kill()
            with suppress(pool.Busy):
                await processes.run(abs, -1)
            assert await processes.run(abs, -1) == 1
        finally:
            processes.close()

    asyncio.run(kill_then_work())


def test_work_off_the_tree_is_refused_past_the_limit(monkeypatch):
    tree = read_trees([KNUTH])[KNUTH]
    monkeypatch.setattr(jobs, "MAX_PAIRS", 100_000)
    assert jobs.next_guess(tree, ["1122=1,1 3344=0,1"], None, None)["remaining"] == 52
    with pytest.raises(Infeasible, match="limit of 100,000"):
        jobs.next_guess(tree, ["1111=0,0"], None, None)
