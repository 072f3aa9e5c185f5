"""`augment` beside nlpaug, and on ten times the rows."""

import tempfile
from functools import partial
from itertools import islice, product
from pathlib import Path

from generated import generated
from peer import nlpaug

from kgcomp.corpus.parser import parse
from kgcomp.evaluation.paraphrase import words_changed
from timing.bench import Bench, duration, kgcomp, seconds, table, treebank

PEER_SHARE = 8  # nlpaug is timed on every eighth sentence


def peers(bench: Bench) -> str:
    """Each run has a new connection, and so has read nothing of the store. The models are loaded already."""
    assert bench.peer, "This section needs --peer."
    trees = [tree for tree in bench.unseen if len(tree.text.split()) >= 10][::2]
    texts, rates = [tree.text for tree in trees], {}
    with bench.store("ewt") as store, tempfile.TemporaryDirectory() as folder:
        (raw := Path(folder, "raw text.txt")).write_text("".join(f"{text}\n" for text in texts), encoding="utf-8")
        store.paraphrase("The models are loaded by a big sentence.")
        edits = {p.index: words_changed(p.source, p.text) for p in store.paraphrase(trees[::PEER_SHARE])}
        rates["the parse alone"] = len(texts) / seconds(parse, texts, "en")
        for path, graph_only in product((raw, treebank(Path(folder, "CoNLL-U.conllu"), trees)), (False, True)):
            store.close()
            taken = seconds(partial(store.augment, path, path.with_stem("out"), graph_only=graph_only, overwrite=True))
            rates[path.stem + (", `--graph-only`" if graph_only else "")] = len(texts) / taken
    sample = texts[::PEER_SHARE]
    usual, equal = (
        len(sample) / nlpaug(bench.peer, "bert", sample, counts)[1]
        for counts in (None, [edits.get(number, 1) for number in range(len(sample))])
    )
    rates |= {"nlpaug as it comes": usual, "nlpaug with as many edits": equal}
    rates["nlpaug with WordNet"] = len(sample) / nlpaug(bench.peer, "wordnet", sample)[1]
    header = ("", "sentences a second", "times nlpaug as it comes", "times nlpaug at equal edits")
    return table(header, [(name, f"{r:.1f}", f"{r / usual:.1f}", f"{r / equal:.1f}") for name, r in rates.items()])


def rows(bench: Bench) -> str:
    runs = {}
    with bench.store("ewt") as store, tempfile.TemporaryDirectory() as folder:
        short = [tree for tree in bench.unseen if len(tree) <= 15]
        for size in (10_000, 100_000):
            path = treebank(Path(folder, f"{size}.conllu"), islice(generated(short, 15 * size), size))
            runs[size] = kgcomp(store.home, "augment", path, "-o", path.with_stem(f"out{size}"), "--graph-only")
    first = runs[10_000].seconds
    found = [
        (f"{n:,}", duration(r.seconds), f"{r.seconds / first:.1f}", f"{r.own_gigabytes:.2f} GB")
        for n, r in runs.items()
    ]
    return table(("rows", "time", "times the first", "the command's peak memory"), found)
