"""Small treebanks, and ways to look at a store from outside."""

import os
import re
import subprocess
import sys
from collections import Counter
from importlib import resources
from itertools import pairwise
from pathlib import Path

import psutil
import pytest
from hypothesis import strategies as st

from kgcomp.corpus.treebank import read_treebank
from kgcomp.graph.state import read_state
from kgcomp.paraphrase.bulk_ranker import BulkRanker
from kgcomp.paraphrase.ranking import Ranker
from kgcomp.progress import SILENT

SAMPLE = Path(str(resources.files("kgcomp.loaders") / "en_sample.conllu"))


def shared(relative):
    """A path in the folder of outside data, or a skip where that is absent."""
    path = Path(os.environ.get("KGCOMP_TEST_DATA", "/nonexistent"), relative)
    if not path.exists():
        pytest.skip(f"needs {relative} under KGCOMP_TEST_DATA")
    return path


def conllu(*sentences):
    """CoNLL-U from words written `form|lemma|UPOS|head|deprel`, with spaces between them."""
    blocks = []
    for sentence in sentences:
        rows = [(number, *word.split("|")) for number, word in enumerate(sentence.split(" "), 1)]
        blocks.append("".join(f"{n}\t{f}\t{lemma}\t{u}\t_\t_\t{h}\t{d}\t_\t_\n" for n, f, lemma, u, h, d in rows))
    return "\n".join(blocks) + "\n"


def tree(sentence):
    return next(read_treebank(Path("test"), list(enumerate(conllu(sentence).splitlines(), 1))))


def write(folder, name, text):
    (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return folder / name


OWLS = "Owls|owl|NOUN|2|nsubj hoot|hoot|VERB|0|root"
BEES = "Bees|bee|NOUN|2|nsubj hum|hum|VERB|0|root"
RELY = "Owls|owl|NOUN|2|nsubj rely|rely|VERB|0|root on|on|ADP|4|case mice|mouse|NOUN|2|obl"
TEA = "She|she|PRON|2|nsubj drank|drink|VERB|0|root strong|strong|ADJ|4|amod tea|tea|NOUN|2|obj .|.|PUNCT|2|punct"


@st.composite
def trees(draw, max_words=7):
    """Any tree over a few words, in the notation of `conllu`."""
    order = draw(st.permutations(range(1, draw(st.integers(1, max_words)) + 1)))
    heads = {word: draw(st.sampled_from(order[:at])) if at else 0 for at, word in enumerate(order)}
    words = st.sampled_from(["cat|cat|NOUN", "Cats|Cat|NOUN", "saw|see|VERB", "saw|saw|NOUN", "a/b|_|X"])
    deprels = st.sampled_from(["obj", "nsubj", "nsubj:pass", "punct", "obl", "obl", "case", "case"])
    return " ".join(f"{draw(words)}|{heads[w]}|{draw(deprels) if heads[w] else 'root'}" for w in sorted(heads))


def rows(store, cypher, **parameters):
    return [tuple(row) for row in store.query(cypher=cypher, parameters=parameters).itertuples(index=False)]


def snapshot(store):
    """Every node and edge with its properties, free of order and of internal ids."""

    def read(cypher):
        with store._graph._session() as session:
            return session.run(cypher).single()[0]

    def frozen(labels, properties):
        return repr((labels, sorted(properties.items())))

    # The model is read apart: after its long weights, every short list would cost Neo4j as much.
    listed = "MATCH (n:{}) RETURN collect([elementId(n), labels(n), properties(n)])"
    nodes = {name: frozen(*node) for kind in ("!Store&!Model", "Model") for name, *node in read(listed.format(kind))}
    edges = read("MATCH (a)-[e]->(b) RETURN collect([elementId(a), elementId(b), type(e), properties(e)])")
    return Counter([*((node,) for node in nodes.values()), *((nodes[a], frozen(*e), nodes[b]) for a, b, *e in edges)])


def settled(store):
    """The same, less the ids that differ from run to run."""
    volatile = re.compile(r"\('(id|model|run|pool)', '[0-9a-f]{8}\b")
    return Counter(volatile.sub("", " ".join(item)) for item in snapshot(store).elements())


def servers(home):
    """The Neo4j processes that run on a folder, or in one inside it."""
    found = psutil.process_iter(["cmdline"])
    return [p for p in found if any(part.startswith(f"--home-dir={home}/") for part in p.info["cmdline"] or [])]


def kgcomp(home, *arguments, stdin=None, **environment):
    """Run the command as a user would."""
    return subprocess.run(
        [sys.executable, "-m", "kgcomp", *map(str, arguments)],
        env=os.environ | {"KGCOMP_HOME": str(home)} | environment,
        input=stdin,
        capture_output=True,
        text=True,
        check=False,
    )


def assert_refused(result, *expected):
    """A short message with a cause and a remedy, a failing exit, and no traceback."""
    message = result.stderr[result.stderr.find("Error: ") :]
    assert result.returncode == 1, result.stderr
    assert result.stdout == ""
    assert "Traceback" not in result.stderr
    assert 2 <= len(message.splitlines()) <= 6, result.stderr
    for text in expected:
        assert text in message


def assert_edits_give_text(paraphrase):
    text = paraphrase.source
    for edit in reversed(paraphrase.edits):
        assert paraphrase.source[edit.start : edit.end] == edit.old != edit.new
        text = text[: edit.start] + edit.new + text[edit.end :]
    assert text == paraphrase.text != paraphrase.source
    assert all(first.end <= second.start for first, second in pairwise(paraphrase.edits))


def assert_same_ranking(store, slots):
    """Between Cypher and the NumPy ranker that `augment` uses."""
    in_cypher = Ranker(store._graph, slots[0].language, True, SILENT).rank(slots)
    in_bulk = BulkRanker(store._graph, read_state(store._graph), True, SILENT).rank(slots)
    assert sum(map(len, in_cypher)) > len(slots) / 4
    for expected, found in zip(in_cypher, in_bulk, strict=True):
        for rows in (expected, found):
            rows[:] = [{name: str(v) if isinstance(v, list) else v for name, v in row.items()} for row in rows]
        assert found == [pytest.approx(row, abs=1e-4) for row in expected]
