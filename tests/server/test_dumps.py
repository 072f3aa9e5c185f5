import json
from pathlib import Path

import pytest
from helpers import OWLS, TEA, assert_refused, conllu, kgcomp, servers, snapshot, write

from kgcomp import Store
from kgcomp.corpus.treebank import read_treebank
from kgcomp.server import dumps


@pytest.mark.parametrize("dump", sorted(Path(__file__).parent.glob("format-*.dump")), ids=lambda path: path.stem)
def test_a_store_of_each_released_format_opens_whole(dump, fresh_home, tmp_path):
    held = json.loads(dump.with_suffix(".json").read_text())
    with Store(fresh_home) as store:
        status = store.db_restore(dump)
        assert (status.words, status.stale) == (held["words"], [])
        store.export("sentences", tmp_path / "a.conllu")
        assert (tmp_path / "a.conllu").read_text() == held["treebank"]
        assert vars(store.score("buy", "obj", "house")) == pytest.approx(held["score"])
        assert store.similar("buy")[0].similarity == pytest.approx(held["similar"]["similarity"])
        assert {use.collocate for use in store.sketch("house")} >= {"big/ADJ", "buy/VERB"}
        slot = next(read_treebank(tmp_path / "a.conllu"))
        assert [s.form for s in store.substitutes(slot, "big", graph_only=True).substitutes] == held["substitutes"]
        assert not store.score("zorble", "obj", "house").known  # loads the stored weights


@pytest.mark.slow
def test_a_store_moves_whole_and_a_failed_or_unconfirmed_restore_leaves_the_old_one(empty, home, fresh_home, tmp_path):
    dump = tmp_path / "a store é.dump"
    assert_refused(kgcomp(home, "db", "dump", dump), "empty")
    empty.load(write(tmp_path, "tea.conllu", conllu(TEA)))
    empty.lymphocytes()
    assert kgcomp(home, "db", "dump", dump).returncode == 0
    assert_refused(kgcomp(home, "db", "dump", dump), "--overwrite")
    empty.close()
    empty._graph.write("write/store", properties={"format": 99})
    empty._graph.close()
    dumps.dump(empty._server, newer := tmp_path / "newer.dump", False)
    empty._graph.write("write/store", properties={"format": 1})

    with Store(fresh_home) as store:
        store.load(write(tmp_path, "owls.conllu", conllu(OWLS)))
        before = snapshot(store)
        assert_refused(kgcomp(fresh_home, "db", "restore", dump, stdin=""), "holds owls", "--overwrite")
        cut_short = write(tmp_path, "cut.dump", dump.read_bytes()[: dump.stat().st_size // 2])
        for bad, cause in ((cut_short, "unchanged"), (tmp_path / "tea.conllu", "unchanged"), (newer, "format 99")):
            assert_refused(kgcomp(fresh_home, "db", "restore", bad, "--yes"), cause)
            assert snapshot(store) == before
        assert kgcomp(fresh_home, "db", "restore", dump, "--yes").returncode == 0
        assert snapshot(store) == snapshot(empty)
    assert len(servers(fresh_home)) == 1
    assert [path.name for path in (fresh_home / "neo4j").glob("[dr]*") if path.name != "run"] == ["data"]
