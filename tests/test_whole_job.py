"""The product at full size, and as it is installed."""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest
from helpers import BEES, OWLS, RELY, TEA, conllu, kgcomp, rows, settled, shared, write

from kgcomp import Store
from kgcomp.corpus.sentence import Passage
from kgcomp.corpus.treebank import read_treebank
from kgcomp.corpus.words import fold
from kgcomp.settings import cache_dir

pytestmark = pytest.mark.slow
CHECKOUT = Path(__file__).parents[1]


def test_ewt_builds_whole_and_paraphrases_most_sentences(fresh_home, parser):
    status = json.loads(kgcomp(fresh_home, "build", shared("data/ud/en_ewt-ud-train.conllu"), "--json").stdout)
    assert (status["sentences"], status["triplets"], status["stale"]) == (12_544, 192_033, [])
    texts = [s.text for s in read_treebank(shared("data/ud/en_ewt-ud-dev.conllu")) if len(s.text.split()) >= 10]
    with Store(fresh_home) as store:
        scored = "MATCH (:Word)-[e]->(:Word) WHERE e.score IS NOT NULL RETURN sum(e.count)"
        assert rows(store, scored) == [(192_033,)]
        assert len(store.paraphrase(texts)) >= 0.85 * len(texts)
        assert all(len(store.query(query.name)) for query in store.queries())


@pytest.mark.parametrize(
    ("file", "language", "word", "neighbour"),
    [("de_gsd-ud-dev", "de", "Jahr", "monat/NOUN"), ("zh_gsdsimp-ud-dev", "zh", "城市", "市/NOUN")],
)
def test_other_languages_build_without_english_resources(fresh_home, tmp_path, file, language, word, neighbour):
    (cache := tmp_path / "cache").mkdir()
    (cache / "jars").symlink_to(cache_dir() / "jars")
    built = kgcomp(fresh_home, "build", shared(f"data/ud/{file}.conllu.gz"), "--json", KGCOMP_CACHE=str(cache))
    assert (json.loads(built.stdout)["language"], json.loads(built.stdout)["stale"]) == (language, [])
    assert [path.stem for path in cache.glob("vectors/*.safetensors")] == ["paraphrase-multilingual-MiniLM-L12-v2"]
    with Store(fresh_home) as store:
        assert rows(store, "MATCH (w:Word {count: 0}) RETURN count(w)") == [(0,)]
        assert rows(store, "MATCH (m:Model) RETURN m.teacher") == [("none",)]
        assert neighbour in [pair.word2 for pair in store.similar(word)]
        assert store.score(word, "nmod", word).known
        trees = list(read_treebank(shared(f"data/ud/{file}.conllu.gz")))
        attested = {(key, *rest) for t in trees for key, *rest in zip(t.keys, t.feats, map(fold, t.forms), strict=True)}
        for graph_only in (False, True):
            found = store.paraphrase(trees[:300], graph_only=graph_only)
            assert len(found) > 10
            for paraphrase in found:
                tree = trees[paraphrase.index]
                for edit in paraphrase.edits:
                    at = Passage.of(tree).sentences[0].spans.index((edit.start, edit.end))
                    assert (f"{edit.lemma}/{tree.upos[at]}", tree.feats[at], fold(edit.new)) in attested


def test_removing_a_corpus_and_building_gives_what_the_rest_would_have_built(fresh_home, tmp_path):
    def built(store):
        store.build()
        return settled(store)

    kept = write(tmp_path, "kept.conllu", conllu(TEA, OWLS))
    with Store(fresh_home) as store:
        store.load(kept, lang="de")
        alone = built(store)
        store.build(write(tmp_path, "gone.conllu", conllu(RELY, BEES, TEA)))
        store.remove("gone")
        assert built(store) == alone


@pytest.mark.parametrize("route", ["wheel", "git"])
def test_the_demo_runs_from_an_installed_copy(route, tmp_path, fresh_home):
    def run(*command, cwd=tmp_path, **options):
        return subprocess.run(command, cwd=cwd, check=True, capture_output=True, text=True, **options).stdout

    source, target = tmp_path / "source", tmp_path / "installed"
    shutil.copytree(CHECKOUT, source, ignore=shutil.ignore_patterns(".*", "*.egg-info", "dist"))
    if route == "wheel":
        run(sys.executable, "-m", "build", "--wheel", "--outdir", tmp_path, source)
        [package] = tmp_path.glob("*.whl")
    else:
        for command in (["init"], ["add", "."], ["-c", "user.name=t", "-c", "user.email=t@t", "commit", "-m", "t"]):
            run("git", *command, cwd=source)
        package = f"git+{source.as_uri()}"
    run(sys.executable, "-m", "pip", "install", "--no-deps", "--target", target, package)

    # -S skips the editable install's import hook, so only the libraries are borrowed from this environment.
    path = os.pathsep.join([str(target), sysconfig.get_path("purelib")])
    environment = os.environ | {"PYTHONPATH": path, "KGCOMP_HOME": str(fresh_home)}
    assert "buy: purchase" in run(sys.executable, "-S", target / "bin" / "kgcomp", "demo", env=environment)
    run(sys.executable, "-S", target / "bin" / "kgcomp", "stats", "--demo", env=environment)
    assert (tmp_path / "kgcomp-stats.html").is_file()
    run(sys.executable, "-S", target / "bin" / "kgcomp", "browser", "--demo", "--no-open", env=environment)
    assert (target / "kgcomp" / "py.typed").is_file()
    assert (target / "kgcomp" / "loaders" / "ud.toml").is_file()
