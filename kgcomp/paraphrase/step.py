"""The `candidates` step: add the dictionary's words and link each word to its likeliest substitutes."""

from collections import Counter, defaultdict

import numpy as np

from kgcomp.composition.embedder import Embedder
from kgcomp.corpus.words import lemma_of, upos_of
from kgcomp.graph.bulk import read_sentences, read_words, sentence_ids
from kgcomp.graph.connection import BATCH_ROWS, Graph
from kgcomp.graph.state import begin, finish, serve
from kgcomp.lexicon.dictionary import upos_share
from kgcomp.lexicon.senses import load_senses
from kgcomp.lexicon.wordnet import WordNet, load_wordnet
from kgcomp.lymphocyte.meanings import Meanings
from kgcomp.lymphocyte.step import write_unused_meanings
from kgcomp.memory import give_back
from kgcomp.paraphrase.candidates import Pairs, candidate_pairs
from kgcomp.paraphrase.frames import count_frames, frames_taken
from kgcomp.paraphrase.weights import ranker_weights
from kgcomp.progress import Progress
from kgcomp.results import Linked
from kgcomp.selection import best_of_each

SUBSTITUTES_PER_WORD = 12


def write_candidates(graph: Graph, progress: Progress) -> Linked:
    wordnet = load_wordnet(progress)
    counts = read_words(graph)
    dictionary = set(load_senses(progress).common)
    keys = sorted({*dictionary, *(key for key, count in counts.items() if count and key in wordnet.senses)})
    pairs = candidate_pairs(keys, dictionary, wordnet, progress)
    with progress.task("Counting frames"):
        frames = count_frames(sentence for _, sentence in read_sentences(graph, sentence_ids(graph)))
        expressions = _expressions(wordnet)
    run = begin(graph, "candidates")
    for batch in progress.batches("Adding dictionary words", keys, BATCH_ROWS):
        graph.write(
            "write/dictionary",
            key=batch,
            lemma=[lemma_of(key) for key in batch],
            upos=[upos_of(key) for key in batch],
            offered=[key in dictionary for key in batch],
            share=[upos_share(wordnet, key) for key in batch],
            frames=[frames_taken(key, counts.get(key, 0), frames.get(key, Counter()), wordnet) for key in batch],
            expressions=[sorted(expressions[lemma_of(key)]) for key in batch],
        )
    unused = [word for word, key in enumerate(keys) if not counts.get(key)]
    write_unused_meanings(graph, Meanings.of(keys, "en", progress), unused, progress)
    give_back()
    embedder = Embedder.served(graph, progress)
    if unembedded := [row["key"] for row in graph.read("build/words_without_vectors", model=embedder.run)]:
        embedder.write(graph, unembedded)

    ranker = ranker_weights()
    links = _write_links(graph, run, keys, pairs, ranker["meaning"], progress)
    serve(graph, "candidates", run, ranker["context"])
    graph.run_script("write/drop_old_substitutes", run=run)
    finish(graph, "candidates")
    return Linked(len(keys), links)


def _write_links(
    graph: Graph, run: str, keys: list[str], pairs: Pairs, weights: dict[str, float], progress: Progress
) -> int:
    meaning = np.sum([weights[name] * values for name, values in pairs.features.items()], axis=0) + weights["bias"]
    best = best_of_each(pairs.word, meaning, pairs.candidate, SUBSTITUTES_PER_WORD)
    for batch in progress.batches("Linking substitutes", best.tolist(), 2 * BATCH_ROWS):
        graph.write(
            "write/substitutes",
            run=run,
            word=[keys[word] for word in pairs.word[batch]],
            candidate=[keys[candidate] for candidate in pairs.candidate[batch]],
            source=pairs.source[batch].tolist(),
            meaning=meaning[batch].tolist(),
            cosine=pairs.features["cosine"][batch].tolist(),
            overlap=pairs.overlap[batch].tolist(),
            reverse_overlap=pairs.reverse_overlap[batch].tolist(),
        )
    return len(best)


def _expressions(wordnet: WordNet) -> defaultdict[str, set[str]]:
    """For each word, WordNet's two- and three-word entries that contain it."""
    containing = defaultdict(set)
    for key in wordnet.senses:
        parts = lemma_of(key).replace("-", "_").split("_")
        if len(parts) in (2, 3) and parts[1:] != ["it"]:  # "buy it" is seldom the idiom
            for part in parts:
                containing[part].add(" ".join(parts))
    return containing
