"""Each command that writes is struck inside a transaction, just before it would commit."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from helpers import OWLS, RELY, SAMPLE, TEA, conllu, kgcomp, servers, settled, write

from kgcomp import Store

pytestmark = pytest.mark.slow

STRUCK = """import os, signal, sys, pathlib, psutil
from kgcomp.__main__ import run
from kgcomp.graph.connection import Transaction
blow, point = sys.argv.pop(1), sys.argv.pop(1)
def strike(name):
    global point
    if name == point:
        point = None
        if blow == "server":
            mark = f"--home-dir={os.environ['KGCOMP_HOME']}/"
            for process in psutil.process_iter(["cmdline"]):
                if any(part.startswith(mark) for part in process.info["cmdline"] or []):
                    process.kill()
        else:
            os.kill(os.getpid(), signal.SIGKILL if blow == "client" else signal.SIGINT)
query, rename = Transaction.run, pathlib.Path.rename
Transaction.run = lambda self, name, /, **given: (query(self, name, **given), strike(name))[0]
pathlib.Path.rename = lambda self, target: (rename(self, target), strike(target.name))[0]
run()"""
EXITS = {"client": -9, "Ctrl-C": 130, "server": 1}


def struck(home, blow, point, *arguments):
    command = [sys.executable, "-c", STRUCK, blow, point, *map(str, arguments)]
    done = subprocess.run(command, env=os.environ | {"KGCOMP_HOME": str(home)}, capture_output=True, text=True)
    assert done.returncode == EXITS[blow], done.stderr
    assert "Traceback" not in done.stderr


def answers(store):
    return store.score("drink", "obj", "tea"), store.similar("tea"), store.similar("rely", "drink"), store.sketch("the")


@pytest.fixture(scope="module")
def own(tmp_path_factory):
    with Store(tmp_path_factory.mktemp("faults")) as store:
        yield store
        store.db_stop()


@pytest.fixture(scope="module")
def small(tmp_path_factory):
    sentences = SAMPLE.read_text(encoding="utf-8").split("\n\n")[:60]
    return write(tmp_path_factory.mktemp("input"), "small.conllu", "\n\n".join(sentences) + "\n\n" + conllu(TEA, RELY))


@pytest.fixture(scope="module")
def built(own, small):
    """The same after each test, since the steps are seeded."""
    own.load(small)
    own.train(teacher="none", epochs=1)
    own.lymphocytes()
    own.stats()
    return settled(own), answers(own)


@pytest.mark.parametrize("blow", EXITS)
@pytest.mark.parametrize(
    ("point", "arguments"),
    [
        ("write/edge_scores", ["train", "--teacher", "none", "--epochs", "1", "--seed", "1"]),
        ("write/lymphocytes", ["lymphocytes", "--weights", "ppmi", "--seed", "1"]),
    ],
)
def test_a_struck_step_leaves_the_old_answers_and_the_next_run_is_clean(own, built, blow, point, arguments):
    struck(own.home, blow, point, *arguments)
    own.close()
    assert answers(own) == built[1]
    if arguments[0] == "train":
        own.train(teacher="none", epochs=1)
    own.lymphocytes()
    assert settled(own) == built[0]


@pytest.mark.parametrize("blow", EXITS)
def test_a_struck_import_and_a_struck_removal_each_finish_when_run_again(empty, home, small, tmp_path, blow):
    empty.load(write(tmp_path, "other.conllu", conllu(OWLS, TEA)))
    without = settled(empty)
    empty.load(small)
    clean = settled(empty)
    for arguments, point, expected in (
        (["remove", "small"], "write/prune", without),
        (["import", small], "write/new_links", clean),
    ):
        struck(home, blow, point, *arguments)
        assert kgcomp(home, *arguments).returncode == 0
        empty.close()
        assert settled(empty) == expected


@pytest.mark.parametrize(
    ("blow", "point"),
    [*((blow, "build/state") for blow in EXITS), ("client", "data.old"), ("Ctrl-C", "data.old"), ("client", "data")],
)
def test_a_struck_restore_leaves_the_old_store_or_the_new(fresh_home, tmp_path, blow, point):
    dump = Path(__file__).parents[1] / "server" / "format-1.dump"
    with Store(fresh_home) as store:
        store.load(write(tmp_path, "old.conllu", conllu(OWLS)))
        struck(fresh_home, blow, point, "db", "restore", dump, "--yes")
        store.close()
        assert [corpus.name for corpus in store.status().corpora] == ["tiny" if point == "data" else "old"]
        assert store.sketch("house" if point == "data" else "owl")
        store.db_stop()
    assert not servers(fresh_home)
    assert not (fresh_home / "neo4j" / "restoring").exists()
