"""Several commands on one store at once."""

import json
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from helpers import BEES, OWLS, RELY, TEA, conllu, kgcomp, settled, tree, write

from kgcomp import Store

pytestmark = pytest.mark.slow
SLOT = tree("She|she|PRON|2|nsubj bought|buy|VERB|0|root big|big|ADJ|4|amod houses|house|NOUN|2|obj")
QUESTIONS = [
    lambda store: store.score_many([("drink", "obj", "tea"), ("buy", "obj", "mango")]),
    lambda store: store.similar("buy"),
    lambda store: store.similar("big", "large"),
    lambda store: store.similar("tea", relation="obj"),
    lambda store: store.sketch("the"),
    lambda store: store.sketch("buy", limit=2),
    lambda store: store.substitutes(SLOT, "big", graph_only=True),
    lambda store: store.query("substitutes").to_dict("records"),
]


def test_two_builds_at_once_give_what_one_after_the_other_does(empty, home, tmp_path):
    paths = write(tmp_path, "a.conllu", conllu(TEA, OWLS)), write(tmp_path, "b.conllu", conllu(RELY, BEES, TEA))
    with ThreadPoolExecutor() as pool:
        results = list(pool.map(lambda path: kgcomp(home, "build", path, "--lang", "de", "--json"), paths))
    assert sorted(len(json.loads(result.stdout)["corpora"]) for result in results) in ([1, 2], [2, 2])
    assert empty.status().stale == []
    together = settled(empty)
    for name in "ab":
        empty.remove(name)
    empty.build(*paths, lang="de")
    assert settled(empty) == together


def test_eight_readers_see_no_error_and_no_mixed_model_during_a_rebuild(demo, fresh_home, tmp_path):
    demo.db_dump(tmp_path / "demo.dump")
    done = threading.Event()

    def read(question):
        seen = set()
        while not done.wait(0.1):
            seen.add(repr(question(store)))
        return seen

    with Store(fresh_home) as store, ThreadPoolExecutor(8) as pool:
        store.db_restore(tmp_path / "demo.dump")
        whole = [{repr(question(store))} for question in QUESTIONS]
        readers = [pool.submit(read, question) for question in QUESTIONS]
        try:
            for step in (["train", "--teacher", "none", "--epochs", "2"], ["lymphocytes"], ["candidates"]):
                assert kgcomp(fresh_home, *step).returncode == 0
                for answers, question in zip(whole, QUESTIONS, strict=True):
                    answers.add(repr(question(store)))
        finally:
            done.set()
        for number, (reader, answers) in enumerate(zip(readers, whole, strict=True)):
            assert len(reader.result()) > 1, number
            assert reader.result() <= answers, number
