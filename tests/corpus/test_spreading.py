"""Parsing on a real Dask scheduler with two worker processes."""

import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest
from helpers import SAMPLE, write

from kgcomp import KgcompError
from kgcomp.augment import augmenter
from kgcomp.corpus import checked, spreading
from kgcomp.corpus.treebank import read_treebank

pytestmark = pytest.mark.slow


@pytest.fixture
def cluster(tmp_path, parser):
    def start(*arguments):
        command = [sys.executable, "-m", "dask", *arguments, "--host", "127.0.0.1", "--no-dashboard"]
        process = stack.enter_context(subprocess.Popen([*command, "--scheduler-file", tmp_path / "scheduler.json"]))
        stack.callback(process.kill)
        return process

    from distributed import Client

    with ExitStack() as stack:
        start("scheduler", "--port", "0", "--dashboard-address", "127.0.0.1:0")
        options = "--no-nanny", "--nthreads", "1", "--memory-limit", "0", "--local-directory", tmp_path
        workers = [start("worker", *options, "--name", str(number)) for number in range(2)]
        client = stack.enter_context(Client(scheduler_file=str(tmp_path / "scheduler.json"), set_as_default=False))
        client.wait_for_workers(2, 120)
        yield client, workers


def test_a_cluster_gives_the_same_bytes_even_if_a_worker_is_killed(cluster, demo, empty, tmp_path, monkeypatch):
    client, workers = cluster
    monkeypatch.setattr(checked, "PARSED_CHARACTERS", 1_000)
    monkeypatch.setattr(augmenter, "CHARACTERS_PER_BATCH", 1_000)
    text = write(tmp_path, "a.txt", "".join(f"{tree.text}\n" for tree in read_treebank(SAMPLE)))

    def run(name, scheduler):
        demo.augment(text, tmp_path / f"{name}.txt", graph_only=True, scheduler=scheduler)
        empty.load(text, scheduler=scheduler)
        empty.export("sentences", tmp_path / f"{name}.conllu")
        empty.remove("a")
        return [(tmp_path / f"{name}.{ending}").read_bytes() for ending in ("txt", "conllu")]

    with ThreadPoolExecutor() as pool:
        running = pool.submit(run, "spread", client.scheduler.address)
        while not (running.done() or (len(busy := client.processing()) == 2 and all(busy.values()))):
            time.sleep(0.05)
        assert not running.done(), running.result()
        workers[0].kill()
        assert running.result() == run("local", None)

    endless = write(tmp_path, "b.txt", "A fine line.\n" + "x" * 5_000 + "\n")
    with pytest.raises(KgcompError, match=r"b.txt:2|c.txt:1"):
        empty.load(endless, write(tmp_path, "c.txt", "word " * 2_500), scheduler=client.scheduler.address)

    monkeypatch.setattr(spreading, "WORKER_SECONDS", 2)
    workers[1].kill()
    with pytest.raises(KgcompError, match="with workers"):
        empty.load(text, scheduler=client.scheduler.address)
    assert empty.status().corpora == []
