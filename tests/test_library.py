import os
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import neo4j
import pandas as pd
import pytest
import typer
from helpers import BEES, OWLS, RELY, TEA, conllu, rows, write

from kgcomp import KgcompError, Store
from kgcomp.cli.main import app
from kgcomp.corpus import parser as parsing

TEXT = "She bought a big house.  Jo's  dog didn't like the <b>small</b> room."


@pytest.fixture(scope="module")
def document(parser):
    return parsing._pipeline("en")(TEXT)


def test_every_command_is_a_documented_method():
    commands = typer.main.get_command(app).commands
    names = [f"{name}_{own}" for name in ("db", "evaluate") for own in commands.pop(name).commands] + list(commands)
    assert all(getattr(Store, name.replace("import", "load")).__doc__ for name in names)
    reference = (Path(__file__).parents[1] / "docs" / "library.md").read_text(encoding="utf-8")
    assert [name for name in dir(Store) if not name.startswith("_") and f"`{name}(" not in reference] == []


def test_a_parsed_document_gives_what_its_text_does(demo, document):
    assert demo.paraphrase(document, n=3) == demo.paraphrase(TEXT, n=3) != []
    assert demo.substitutes(document, "big") == demo.substitutes(TEXT, "big")
    assert demo.check([document, "A big tea."]) == demo.check([TEXT, "A big tea."])


def test_documents_are_imported_with_or_without_offsets_and_refused_unparsed(empty, document):
    from stanza.utils.conll import CoNLL

    [imported] = empty.load(document, CoNLL.conll2doc(input_str=conllu(OWLS)), corpus="mine")
    assert (imported.corpus, imported.sentences) == ("mine", len(document.sentences) + 1)
    assert {("She bought a big house.",), ("Owls hoot",)} <= set(rows(empty, "MATCH (s:Sentence) RETURN s.text"))
    with pytest.raises(KgcompError, match="depparse"):
        empty.load(parsing._pipeline("en")("Owls hoot.", processors="tokenize"))


@pytest.mark.parametrize("texts", [pd.DataFrame({"big house": ["A big house."]}), {"text": "A big house."}, None, [3]])
def test_what_is_not_text_is_refused(demo, texts):
    with pytest.raises(KgcompError, match="not"):
        demo.paraphrase(texts)


def test_threads_that_share_a_store_get_the_answers_of_one(demo, home, parser):
    def ask(store, number):
        text = f"She bought {number} big houses."
        batch = store.augment_batch({"text": [text]})
        return store.similar("buy"), store.score("drink", "obj", "tea"), store.paraphrase(text), batch

    with Store(home, demo=True) as store, ThreadPoolExecutor(8) as pool:
        assert list(pool.map(lambda number: ask(store, number), range(16))) == [ask(demo, n) for n in range(16)]


def test_threads_that_write_take_turns(empty, tmp_path):
    paths = [write(tmp_path, f"{n}.conllu", conllu(OWLS, tree)) for n, tree in enumerate((TEA, BEES, RELY))]
    with ThreadPoolExecutor() as pool:
        list(pool.map(empty.load, paths))
    assert rows(empty, "MATCH (:Word {key: 'hoot/VERB'})-[e:NSUBJ]->() RETURN e.count") == [(3,)]


def test_the_users_driver_is_used_and_stays_open(demo, tmp_path):
    server = demo.db_start()
    with neo4j.GraphDatabase.driver(server.uri, auth=("neo4j", Path(server.password_file).read_text())) as driver:
        with Store(tmp_path, driver=driver) as store:
            assert store.similar("buy") == demo.similar("buy")
            assert (store.status().server, store.status().home) == (server.uri, None)
            with pytest.raises(KgcompError, match="another process"):
                pickle.loads(pickle.dumps(store)).status()
        assert driver.execute_query("RETURN 1").records == [(1,)]
    assert not list(tmp_path.iterdir())


def test_a_notebook_shows_results_as_tables_of_text(demo, document):
    found = demo.paraphrase(document)
    assert "&lt;b&gt;" in found._repr_html_() and "<b>" not in found._repr_html_() + found[0]._repr_html_()
    assert "en_sample" in demo.status()._repr_html_()
    assert demo.similar("buy").to_frame()["word2"][0] == "purchase/VERB"


def test_a_stored_model_that_is_a_pickle_is_refused_and_never_run(empty, tmp_path):
    class Payload:
        def __reduce__(self):
            return os.mkdir, (str(tmp_path / "ran"),)

    empty.load(write(tmp_path, "a.conllu", conllu(TEA)))
    run = empty.train(teacher="none", epochs=1).model
    empty._graph.write("write/model", id=run, properties={"weights": pickle.dumps(Payload())})
    with pytest.raises(KgcompError, match="cannot be read"):
        empty.model()
    assert not (tmp_path / "ran").exists()


UNOBTRUSIVE = """import pickle, random, sys, numpy, torch, kgcomp
def states():
    return random.getstate(), pickle.dumps(numpy.random.get_state()), torch.get_rng_state().tolist()
before = states()
demo, scratch = kgcomp.Store(demo=True), kgcomp.Store()
demo.paraphrase("She bought a big house."), demo.score("zorble", "obj", "tea"), demo.model(), demo.query("partners")
scratch.load(sys.argv[1]), scratch.train(teacher="none", epochs=1), scratch.lymphocytes(), scratch.stats()
assert [a == b for a, b in zip(states(), before)] == [True] * 3, [a == b for a, b in zip(states(), before)]"""


@pytest.mark.slow
def test_the_library_prints_nothing_and_leaves_random_state_alone(demo, empty, home, parser, tmp_path):
    command = [sys.executable, "-c", UNOBTRUSIVE, write(tmp_path, "a.conllu", conllu(TEA, RELY))]
    done = subprocess.run(command, env=os.environ | {"KGCOMP_HOME": str(home)}, capture_output=True, text=True)
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")
