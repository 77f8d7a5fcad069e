"""A real Dask scheduler and its workers, as processes on loopback."""

import json
import socket
import subprocess
import sys
import time

import pytest

import mmtree
from mmtree import Rules

distributed = pytest.importorskip("distributed")


class Cluster:
    def __init__(self, folder):
        self.folder, self.processes = folder, []
        self._start("scheduler", "--port", "0", "--scheduler-file", "scheduler.json")
        file = folder / "scheduler.json"
        while not (file.exists() and file.read_text().endswith("}")):
            assert self.processes[0].poll() is None
            time.sleep(0.05)
        self.address = json.loads(file.read_text())["address"]
        self.client = distributed.Client(self.address, set_as_default=False)

    def add_workers(self, count, *flags):
        wanted = len(self.client.nthreads()) + count
        workers = [self._start("worker", self.address, "--no-nanny", "--nthreads", "1", *flags) for _ in range(count)]
        self.client.wait_for_workers(wanted, timeout=120)
        return workers

    def _start(self, *arguments):
        loopback = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        command = [sys.executable, "-m", "dask", *arguments, *loopback]
        self.processes.append(subprocess.Popen(command, cwd=self.folder, stderr=subprocess.DEVNULL))
        return self.processes[-1]


@pytest.fixture
def cluster(tmp_path):
    cluster = Cluster(tmp_path)
    yield cluster
    cluster.client.close()
    for process in cluster.processes:
        process.kill()
        process.wait()


def test_the_bytes_equal_a_local_builds(cluster, cli, tmp_path):
    doomed, _ = cluster.add_workers(2)
    for rules, options in [(Rules.named("super"), {}), (Rules(), {"sample": 10}), (Rules(), {"strategy": "lookahead"})]:
        remote = mmtree.build(rules, scheduler=cluster.address, **options)
        assert remote.to_bytes() == mmtree.build(rules, **options).to_bytes()
    assert all(cluster.client.run(lambda dask_worker: dask_worker.state.executed_count).values())

    cli("build", "--scheduler", cluster.address, "-o", "remote.msgpack")
    assert (tmp_path / "remote.msgpack").read_bytes() == mmtree.build(Rules()).to_bytes()

    def kill_midway(progress):
        if progress.stage.startswith("proof") and progress.lower_bound > 2400:
            doomed.kill()

    remote = mmtree.build(Rules(colors=5), "optimal", scheduler=cluster.address, progress=kill_midway)
    assert doomed.poll() is not None
    assert remote.to_bytes() == mmtree.build(Rules(colors=5), "optimal").to_bytes()


def test_a_worker_of_another_version_or_none_at_all(cluster, monkeypatch):
    monkeypatch.setattr("mmtree.search.workers.NO_WORKER_SECONDS", 0.5)
    with pytest.raises(mmtree.Infeasible, match="has no workers"):
        mmtree.build(Rules(), scheduler=cluster.address)
    cluster.add_workers(1, "--preload", "import mmtree; mmtree.__version__ = '0.1.0'")
    with pytest.raises(mmtree.Infeasible, match=r"has mmtree 0\.1\.0, but this is mmtree 0\.[2-9]"):
        mmtree.build(Rules(), scheduler=cluster.address)


@pytest.mark.parametrize("healthy", [0, 1])
def test_a_worker_that_is_paused_for_lack_of_memory(cluster, monkeypatch, healthy):
    monkeypatch.setattr("mmtree.search.workers.NO_WORKER_SECONDS", 0.5)
    if healthy:
        cluster.add_workers(1)
    cluster._start("worker", cluster.address, "--no-nanny", "--nthreads", "1", "--memory-limit", "10MB")
    while "paused" not in [worker["status"] for worker in cluster.client.scheduler_info(-1)["workers"].values()]:
        time.sleep(0.05)
    if healthy:
        assert mmtree.build(Rules(), scheduler=cluster.address).total == 5722
    else:
        with pytest.raises(mmtree.Infeasible, match=r"lack of memory.*`cache_size`"):
            mmtree.build(Rules(), "optimal", scheduler=cluster.address)


def test_a_scheduler_that_dies_midway(cluster):
    cluster.add_workers(1)
    with pytest.raises(mmtree.Infeasible, match=cluster.address) as failure:
        mmtree.build(
            Rules(),
            "optimal",
            scheduler=cluster.address,
            progress=lambda now: now.total and cluster.processes[0].kill(),
        )
    assert mmtree.verify(failure.value.tree)["total"] == 5722


def test_sigterm_frees_the_workers_for_the_next_build(cluster, tmp_path):
    cluster.add_workers(1)
    # Left alone, the first task of this build would hold the only worker for many minutes.
    flags = ["--pegs", "8", "--colors", "8", "--exhaustive", "--first", "11223344", "--scheduler"]
    command = [sys.executable, "-m", "mmtree", "build", *flags, cluster.address]
    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE) as build:
        build.stderr.readline()
        build.terminate()
    assert build.returncode == 143
    assert mmtree.build(Rules(), scheduler=cluster.address).total == 5722


def test_an_unreachable_scheduler(cli):
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        done = cli("build", "--scheduler", f"tcp://127.0.0.1:{reserved.getsockname()[1]}", status=1)
    assert done.stderr.startswith("error: no Dask scheduler answers") and done.stderr.count("\n") == 1
