"""Time look-ups and paraphrasing through each interface, and nlpaug on the same sentences in the same run.

    python benchmarks/speed.py TREEBANK [PYTHON]

KGCOMP_HOME names a built store. PYTHON is an interpreter that has nlpaug, torch and transformers<5.
"""

import json
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from kgcomp import Store
from kgcomp.corpus.treebank import read_treebank

SENTENCES = 200
PEER = """
import json, sys, time
from nlpaug.augmenter.word import ContextualWordEmbsAug
texts, words = json.load(sys.stdin)
augmenter = ContextualWordEmbsAug("bert-base-uncased", model_type="bert", aug_min=words, aug_max=words, batch_size=32)
augmenter.augment(texts[:8])
started = time.perf_counter()
augmenter.augment(texts)
print(time.perf_counter() - started)
"""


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


def paraphrasing(store: Store, treebank: Path, peer_python: str | None) -> None:
    parsed = [sentence for sentence in read_treebank(treebank) if len(sentence) >= 10][:SENTENCES]
    texts = [sentence.text for sentence in parsed]
    warm_up = store.paraphrase(texts)
    print(f"edits to a sentence: {sum(len(paraphrase.edits) for paraphrase in warm_up) / len(texts):.1f}")
    for name, inputs in (("raw text", texts), ("CoNLL-U", parsed)):
        for graph_only in (False, True):
            taken = seconds(partial(store.paraphrase, inputs, graph_only=graph_only))
            print(f"paraphrase, {name}, {'graph-only' if graph_only else 'default'}: {len(texts) / taken:.1f} a second")
    for words in (1, 2) if peer_python else ():
        command = [str(peer_python), "-c", PEER]
        peer = subprocess.run(command, input=json.dumps([texts, words]), stdout=subprocess.PIPE, text=True, check=True)
        print(f"nlpaug with bert-base, {words} to a sentence: {len(texts) / float(peer.stdout):.1f} a second")


if __name__ == "__main__":
    with Store() as built:
        look_ups(built)
        paraphrasing(built, Path(sys.argv[1]), sys.argv[2] if len(sys.argv) > 2 else None)
