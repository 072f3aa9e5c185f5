import contextlib
import json
import os
import signal
import subprocess
import sys
import time

import pandas as pd
import pytest
from helpers import SAMPLE, assert_refused, kgcomp, write

from kgcomp import KgcompError, Progress, Store
from kgcomp.augment import augmenter
from kgcomp.corpus.treebank import read_treebank
from kgcomp.graph.connection import Graph

SENTENCES = list(read_treebank(SAMPLE))


def test_the_command_augments_a_csv_and_reports_its_edits_as_text(demo, home, parser, tmp_path):
    rows = ["4471", "?!", "雨です", "", "<script>x</script> She bought a big car."]
    source = write(tmp_path, "in.csv", "label,text\n" + "".join(f"{n},{text}\n" for n, text in enumerate(rows)))
    arguments = ["augment", source, "-o", tmp_path / "out.csv", "-n", 99, "--report", tmp_path / "r.html", "--demo"]
    result = kgcomp(home, *arguments, "--json", PYTHONHASHSEED="1")
    summary, table = json.loads(result.stdout), pd.read_csv(tmp_path / "out.csv", keep_default_na=False)
    assert [summary[name] for name in ("rows", "paraphrases", "unchanged", "short")] == [5, len(table) - 5, 4, 1]
    assert "4 of 5" in result.stderr and "fewer than 99" in result.stderr
    assert table.text[:5].tolist() == rows and table.text.is_unique and (table.label == table.source_row).all()
    assert table.text[5:].tolist() == [p.text for p in demo.paraphrase(rows, n=99)]
    page = (tmp_path / "r.html").read_text()
    assert "<script>" not in page and "bought → purchased</b>: WordNet synonym" in page and "attested as" in page

    demo.augment(source, tmp_path / "again.csv", n=99)
    assert (tmp_path / "again.csv").read_bytes() == (tmp_path / "out.csv").read_bytes()
    assert_refused(kgcomp(home, *arguments), "exists already")
    assert {path.name for path in tmp_path.iterdir()} == {"in.csv", "out.csv", "again.csv", "r.html"}


def test_the_input_is_never_replaced(demo, tmp_path):
    source = write(tmp_path, "in.txt", "A big car.\n")
    (tmp_path / "link.txt").symlink_to(source)
    for output, report in ((source, None), (tmp_path / "link.txt", None), (tmp_path / "out.txt", source)):
        with pytest.raises(KgcompError, match="would replace"):
            demo.augment(source, output, report=report, overwrite=True)
    assert source.read_text() == "A big car.\n"


@pytest.mark.parametrize("graph_only", [False, True])
def test_an_interrupted_run_leaves_no_output_and_carries_on_to_the_same_bytes(
    demo, home, tmp_path, monkeypatch, graph_only
):
    class Stopping(Progress):
        def task(self, description, total=None):
            return contextlib.nullcontext(stop_after_two)

    def stop_after_two(done):
        batches.append(done)
        if len(batches) == 3:
            raise KeyboardInterrupt

    whole, output, batches = tmp_path / "whole.conllu", tmp_path / "out.conllu", []
    demo.augment(SAMPLE, whole, n=2, seed=11, graph_only=graph_only)
    monkeypatch.setattr(augmenter, "CHARACTERS_PER_BATCH", 3_000)
    with Store(home, demo=True, progress=Stopping()) as store:
        with pytest.raises(KeyboardInterrupt):
            store.augment(SAMPLE, output, n=2, seed=11, graph_only=graph_only)
        [journal] = tmp_path.glob(".*")
        assert not output.exists()
        journal.write_bytes(journal.read_bytes() + b'[[[[3, 4, "cut')
        store.augment(SAMPLE, output, n=2, seed=11, graph_only=graph_only)
    assert batches[3] == batches[1] + batches[2] > 0
    assert output.read_bytes() == whole.read_bytes() and not journal.exists()
    assert len(list(read_treebank(output))) > 1.8 * len(SENTENCES)


@pytest.mark.slow
def test_a_killed_run_carries_on_but_not_with_other_options(demo, home, parser, tmp_path):
    source = write(tmp_path, "in.txt", "".join(f"{s.text} {n}\n" for n in range(10) for s in SENTENCES))
    arguments = ["augment", source, "-o", tmp_path / "out.txt", "--graph-only", "--demo"]
    command = subprocess.Popen(
        [sys.executable, "-m", "kgcomp", *arguments], env=os.environ | {"KGCOMP_HOME": str(home)}
    )
    journal = tmp_path / ".out.txt.kgcomp-journal"
    while command.poll() is None and not (journal.exists() and journal.read_bytes().count(b"\n") > 1):
        time.sleep(0.1)
    command.send_signal(signal.SIGKILL)
    command.wait()
    left = journal.read_bytes()
    assert not (tmp_path / "out.txt").exists()
    assert "Carrying on" in kgcomp(home, *arguments).stderr
    journal.write_bytes(left)
    assert "Carrying on" not in kgcomp(home, *arguments, "--seed", 1, "--overwrite").stderr


def test_round_trips_grow_with_batches_and_not_with_words(demo, parser, monkeypatch):
    asked, read = [], Graph.read
    monkeypatch.setattr(Graph, "read", lambda graph, name, **given: asked.append(name) or read(graph, name, **given))
    frame = pd.DataFrame({"text": [f"The small shop sold {n} cheap lamps." for n in range(300)]})
    assert len(demo.augment(frame, graph_only=True)) == 600
    assert len(asked) < 12


def test_entity_spans_still_mark_the_same_words(demo, parser):
    frame = pd.DataFrame(
        {"text": ["An immense firm hired Ada Moss."], "entities": [[(22, 30, "PER"), (11, 15, "ORG")]]}
    )
    found = demo.augment(frame, n=9)
    assert any(text.startswith("A ") for text in found.text)
    for text, spans in zip(found.text, found.entities, strict=True):
        assert [text[start:end] for start, end, _ in spans] == ["Ada Moss", "firm"]


def test_a_long_document_is_edited_to_its_end(demo, parser):
    text = "\n\n".join(sentence.text for sentence in SENTENCES[:200])
    [paraphrase] = demo.paraphrase(text, min_score=0.05)
    assert len(paraphrase.edits) > 20 and paraphrase.edits[-1].start > 0.9 * len(text)


def test_the_library_call_fits_datasets_map(demo, parser):
    from datasets import Dataset

    data = Dataset.from_dict({"text": [sentence.text for sentence in SENTENCES[:7]], "label": list(range(7))})
    found = data.map(demo.augment_batch, batched=True, batch_size=3, with_indices=True, fn_kwargs={"n": 2})
    assert found.to_dict() == demo.augment(data.to_pandas(), n=2).to_dict("list")
    assert len(found) > 14 and found["label"] == found["source_row"]
