"""Every other command: once on the sample's store with a small input, and once on EWT's with a large one."""

import shlex
import statistics
import tempfile
from collections.abc import Callable
from contextlib import chdir
from pathlib import Path

from kgcomp import Store
from timing.bench import Bench, duration, kgcomp, seconds, table, treebank

QUICK = 0.3  # seconds; the first call plans its queries, so one that is not slow is timed again


def features(bench: Bench) -> str:
    columns = []
    for name, size in (("sample", 10), ("ewt", 200)):
        with bench.store(name) as store, tempfile.TemporaryDirectory() as folder, chdir(folder):
            store.paraphrase("The models are loaded by a big sentence.")
            calls = _calls(bench, store, size)
            library = {command: duration(_timed(call)) if call else "" for command, call in calls.items()}
            store.close()
            columns += [library.values(), [duration(kgcomp(store.home, *shlex.split(c)).seconds) for c in calls]]
    header = ("command", "small, library", "small, process", "large, library", "large, process")
    return table(header, zip((f"`{command}`" for command in calls), *columns, strict=True))


def _calls(bench: Bench, store: Store, size: int) -> dict[str, Callable[[], object] | None]:
    """Each command with the library's equivalent. The files have `size` sentences, or the triplets in as many."""
    trees = [tree for tree in bench.unseen if len(tree) >= 10][:size]
    arcs = [
        (t.keys[h], t.relations[d], t.keys[d]) for t in trees for h, d in t.arcs() if t.relations[d] in ("obj", "amod")
    ]
    known = set(store.query(cypher="MATCH (w:Word) RETURN collect(w.key)").iloc[0, 0])
    triplets = [(head, relation, tail) for head, relation, tail in arcs if known.issuperset((head, tail))]
    lines = ["head\trelation\ttail\tword1\tword2", *("\t".join((*row, row[0], row[2])) for row in triplets)]
    Path("pairs.tsv").write_text("\n".join(lines), encoding="utf-8")
    Path("texts.txt").write_text("\n".join(tree.text for tree in trees), encoding="utf-8")
    parsed = treebank(Path("trees.conllu"), trees)
    return {
        "status": store.status,
        "similar buy purchase": lambda: store.similar("buy", "purchase"),
        "similar time --relation obj": lambda: store.similar("time", relation="obj"),
        "similar mango": lambda: store.similar("mango"),
        "similar --file pairs.tsv": lambda: store.similar_many([(head, tail) for head, _, tail in triplets]),
        "score --file pairs.tsv": lambda: store.score_many(triplets),
        "affinity buy car": lambda: store.affinity("buy", "car"),
        "sketch take make": lambda: store.sketch("take", "make"),
        "patterns --relation obj": lambda: store.patterns(relation="obj"),
        "query neighbourhood": lambda: store.query("neighbourhood"),
        "query surprising_pairs": lambda: store.query("surprising_pairs"),
        "substitutes 'She bought a big house.' big": lambda: store.substitutes("She bought a big house.", "big"),
        "paraphrase --file texts.txt": lambda: store.paraphrase(Path("texts.txt")),
        "paraphrase --file trees.conllu --graph-only": lambda: store.paraphrase(parsed, graph_only=True),
        "check --file trees.conllu": lambda: store.check(parsed),
        "stats --overwrite": lambda: store.stats("kgcomp-stats.html", overwrite=True),
        "export scores -o scores.parquet --overwrite": lambda: store.export("scores", "scores.parquet", overwrite=True),
        "browser --no-open": lambda: store.browser(open=False),
        # These spend their time in Neo4j's own programs, whichever way they are called.
        "db dump store.dump": None,
        "db restore store.dump --yes": None,
    }


def _timed(call: Callable[[], object]) -> float:
    first = seconds(call)
    return first if first > 5 * QUICK else statistics.median(seconds(call) for _ in range(5 if first < QUICK else 1))
