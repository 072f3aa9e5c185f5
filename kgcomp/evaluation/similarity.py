"""How well `similarity` agrees with people's ratings and with WordNet, and what each signal adds."""

import math
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.stats import spearmanr

from kgcomp import thesaurus
from kgcomp.corpus.words import CONTENT_UPOS, UPOS, make_key, split_typed, upos_of
from kgcomp.errors import InputError
from kgcomp.graph.bulk import read_sentences, read_words, sentence_ids
from kgcomp.graph.connection import Graph, Row
from kgcomp.item_files import read_columns
from kgcomp.lexicon.wordnet import WordNet, load_wordnet
from kgcomp.lookup import Lookup
from kgcomp.lymphocyte.blend import MEANING, USE, Signals, blend, blend_weights
from kgcomp.lymphocyte.meanings import meaning_vectors
from kgcomp.progress import Progress
from kgcomp.results import Measure

SENTENCES = 100  # whose content words the paper judged
SIGNALS = (*MEANING, *USE, "opposite", "evidence")
_LEFT_OUT = {name: (name,) for name in (*MEANING, "opposite", *USE)} | {
    "WordNet": ("senses", "concepts", "opposite"),
    "the corpus": USE,
}


def read_ratings(path: Path) -> tuple[list[tuple[str, str, str]], list[float]]:
    """Each pair with its part of speech, which may be empty, and its rating."""
    rows = read_columns(path, ("word1", "word2", "score"), optional=("pos",))
    ratings = [_number(row[2]) for row in rows]
    if bad := [row for row, rating in zip(rows, ratings, strict=True) if not math.isfinite(rating)]:
        raise InputError(f"{path}: the score of {bad[0][0]} and {bad[0][1]} is {bad[0][2]!r}.\nGive a number.")
    if len(set(ratings)) < 2:
        raise InputError(f"{path}: there is nothing to rank.\nGive at least two pairs with different scores.")
    return [(first, second, pos.upper()) for first, second, _, pos in rows], ratings


def pair_signals(
    graph: Graph, language: str | None, pairs: Sequence[tuple[str, str, str]], progress: Progress
) -> tuple[Signals, NDArray[np.bool_]]:
    """Each pair's signals, and whether the store has both words. If it does not, their vectors alone speak."""
    lookup = Lookup(graph, language, progress)
    tagged = [(f"{a}/{pos}", f"{b}/{pos}") if pos in UPOS else (a, b) for a, b, pos in pairs]
    rows = thesaurus.signals(graph, lookup.key_pairs(tagged))
    missing = [at for at, row in enumerate(rows) if row["similarity"] is None]
    untagged = lookup.key_pairs([pairs[at][:2] for at in missing])
    for at, row in zip(missing, thesaurus.signals(graph, untagged), strict=True):
        rows[at] = row
    known = np.array([row["similarity"] is not None for row in rows])
    if outside := np.flatnonzero(~known).tolist():
        keys = [make_key(split_typed(word)[0], "X") for at in outside for word in pairs[at][:2]]
        vectors = meaning_vectors(keys, list(read_words(graph)), language, progress)
        for at, cosine in zip(outside, (vectors[::2] * vectors[1::2]).sum(axis=1).clip(0, 1), strict=True):
            rows[at] = {"vectors": cosine, "senses": cosine, "concepts": cosine**2}
    return {name: np.array([row.get(name, 0) for row in rows], float) for name in SIGNALS}, known


def ablation(graph: Graph, language: str | None, path: Path, progress: Progress) -> Iterator[Measure]:
    """Spearman correlations. `items` counts the pairs that a row's signal knows; the others take its median."""
    pairs, ratings = read_ratings(path)
    signals, known = pair_signals(graph, language, pairs, progress)
    weights, everything = blend_weights(), np.ones(len(pairs), bool)

    def measured(name: str, values: NDArray[np.floating], covered: NDArray[np.bool_]) -> Measure:
        filled = np.where(covered, values, np.median(values[covered]) if covered.any() else 0)
        rho = float(spearmanr(filled, ratings).statistic) if np.ptp(filled) else None
        return Measure(name, path.name, int(covered.sum()), rho, None)

    def applies(names: Sequence[str]) -> bool:
        return language == "en" or names[0] in USE or names == ["vectors"]

    yield measured("blend", blend(signals, weights), everything)
    yield measured("blend, words in the store", blend(signals, weights), known)
    for name in filter(lambda name: applies([name]), (*MEANING, *USE)):
        covered = signals["evidence"] > 0 if name in USE else everything if name == "vectors" else known
        yield measured(f"{name} alone", signals[name], covered)
    for name, parts in _LEFT_OUT.items():
        if applies(parts):
            yield measured(f"without {name}", blend(signals, weights | dict.fromkeys(parts, 0)), everything)


def neighbour_precision(graph: Graph, progress: Progress) -> Iterator[Measure]:
    """The share of words with a synonym, direct hypernym, hyponym or sister among their first neighbours."""
    wordnet = load_wordnet(progress)
    trees = read_sentences(graph, sentence_ids(graph)[:SENTENCES])
    words = sorted({key for _, tree in trees for key in tree.keys if upos_of(key) in CONTENT_UPOS})
    for by, query in (("similarity", "similar_words"), ("lymphocyte", "used_alike")):
        hits = [[_is_near(wordnet, row) for row in graph.read(query, word=word, limit=5)] for word in words]
        for first in (1, 5):
            share = sum(any(row[:first]) for row in hits) / len(words) if words else None
            yield Measure(f"top-{first} precision", f"by {by}", len(words), share, None)


def _is_near(wordnet: WordNet, pair: Row) -> bool:
    def senses_and_parents(key: str) -> set[int]:
        synsets = [sense.synset for sense in wordnet.senses.get(key, [])]
        parents = [wordnet.synsets[target] for s in synsets for symbol, target in s.pointers if symbol == "@"]
        return {synset.number for synset in synsets + parents}

    return bool(senses_and_parents(pair["word1"]) & senses_and_parents(pair["word2"]))


def _number(text: str) -> float:
    try:
        return float(text.replace(",", "."))
    except ValueError:
        return math.nan
