"""Time look-ups and `augment` through each interface, and nlpaug on the same sentences in the same run.

    python benchmarks/speed.py TREEBANK PYTHON

KGCOMP_HOME names a built store. For PYTHON, see peer.py.
"""

import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from functools import partial
from itertools import product
from pathlib import Path
from typing import Any

from peer import nlpaug

from kgcomp import Store
from kgcomp.corpus.parser import parse
from kgcomp.corpus.treebank import read_treebank
from kgcomp.evaluation.paraphrase import words_changed

PEER_SHARE = 8  # nlpaug is timed on every eighth sentence


def seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def latency(name: str, look_up: Callable[[Any], object], inputs: Sequence[Any]) -> None:
    for warm_up in inputs[:50]:
        look_up(warm_up)
    times = [1000 * seconds(partial(look_up, item)) for item in inputs[50:]]
    print(f"{name}: median {statistics.median(times):.0f} ms, p95 {statistics.quantiles(times, n=20)[-1]:.0f} ms")


def look_ups(store: Store) -> None:
    commonest = """MATCH (h:Word)-[e:OBJ]->(t:Word {upos: 'NOUN'})
        RETURN h.key AS head, t.key AS tail ORDER BY e.count DESC, head, tail LIMIT 250"""
    pairs = store.query(cypher=commonest).to_dict("records")
    latency("similar, library", lambda pair: store.similar(pair["tail"]), pairs)
    latency("score, library", lambda pair: store.score(pair["head"], "obj", pair["tail"]), pairs)
    latency("similar_words, query", lambda pair: store.query("similar_words", {"word": pair["tail"]}), pairs)
    latency("score_pairs, query", lambda p: store.query("score_pairs", {"pairs": [p | {"relation": "obj"}]}), pairs)
    for arguments in (["-c", "import neo4j, typer"], ["-m", "kgcomp", "similar", "take"]):
        run = partial(subprocess.run, [sys.executable, *arguments], capture_output=True, check=True)
        print(f"python {' '.join(arguments)}: {statistics.median(seconds(run) for _ in range(7)):.2f} s")


def augmenting(treebank: Path, peer_python: str) -> None:
    """Each run has a new connection, and so has read nothing of the store. The models are loaded already."""
    trees = [tree for tree in read_treebank(treebank) if len(tree.text.split()) >= 10]
    texts, rates = [tree.text for tree in trees], {}
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "raw text.txt").write_text("".join(f"{text}\n" for text in texts), encoding="utf-8")
        Path(folder, "CoNLL-U.conllu").write_text("".join(tree.to_conllu() for tree in trees), encoding="utf-8")
        with Store() as store:
            store.paraphrase("The models are loaded by a big sentence.")
            edits = {p.index: words_changed(p.source, p.text) for p in store.paraphrase(trees[::PEER_SHARE])}
        rates["the parse alone"] = len(texts) / seconds(partial(parse, texts, "en"))
        for path, graph_only in product(sorted(Path(folder).iterdir()), (False, True)):
            with Store() as store:
                output = path.with_stem("out")
                taken = seconds(partial(store.augment, path, output, graph_only=graph_only, overwrite=True))
            rates[f"{path.stem}, {'graph-only' if graph_only else 'default'}"] = len(texts) / taken
    sample = texts[::PEER_SHARE]
    peers = {
        "nlpaug with bert-base, as it comes": nlpaug(peer_python, "bert", sample)[1],
        "the same, with as many edits": nlpaug(
            peer_python, "bert", sample, [edits.get(n, 1) for n in range(len(sample))]
        )[1],
        "nlpaug with WordNet": nlpaug(peer_python, "wordnet", sample)[1],
    }
    usual, equal, _ = (len(sample) / taken for taken in peers.values())
    for name, rate in (rates | {name: len(sample) / taken for name, taken in peers.items()}).items():
        print(f"{name}: {rate:.1f} texts a second, {rate / usual:.1f} times nlpaug, {rate / equal:.1f} at equal edits")


if __name__ == "__main__":
    with Store() as built:
        look_ups(built)
    augmenting(Path(sys.argv[1]), sys.argv[2])
