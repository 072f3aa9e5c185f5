"""English candidates: add the dictionary's words, and rank each word's pairs out of context."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from kgcomp.batching import batches_of
from kgcomp.candidates.examples import most_telling, taught_features
from kgcomp.candidates.pairs import Ints, Pairs, candidate_pairs
from kgcomp.corpus.sentence import Sentence
from kgcomp.corpus.words import CONTENT_UPOS, lemma_of, upos_of
from kgcomp.graph.bulk import read_sentences, sentence_ids
from kgcomp.graph.connection import BATCH_ROWS, Graph, Row
from kgcomp.lexicon.dictionary import upos_share
from kgcomp.lexicon.frequency import frequency
from kgcomp.lexicon.masked_model import release
from kgcomp.lexicon.senses import load_senses
from kgcomp.lexicon.wordnet import WordNet, load_wordnet
from kgcomp.lymphocyte.meanings import Meanings
from kgcomp.lymphocyte.step import write_meanings
from kgcomp.memory import give_back
from kgcomp.paraphrase.frames import count_frames, frames_taken
from kgcomp.paraphrase.ranker import log_odds, ranker
from kgcomp.paraphrase.teacher import Teacher
from kgcomp.progress import SILENT, Progress
from kgcomp.selection import best_of_each

MOST_SUBSTITUTES, FEWEST_SUBSTITUTES = 12, 3
MIN_ODDS, MIN_RARE_ODDS = -3.0, -1.0  # in logs, for any beyond the fewest. Most words are rare, and seldom asked about.
RARE_ZIPF = 3.3
LYMPHOCYTE_NEIGHBOURS = 3
SENTENCES_SEARCHED = 15_000  # for examples to show the teacher
SENTENCES_COUNTED = 100_000  # for the frames that words take


def vocabulary(counts: dict[str, int], progress: Progress) -> Meanings:
    """The dictionary's words, and the corpus's content words that English text at large has too."""
    used = (key for key, n in counts.items() if n and upos_of(key) in CONTENT_UPOS and frequency(lemma_of(key)))
    keys = sorted({*load_senses(progress).common, *(key for key in used if lemma_of(key).isalpha())})
    return Meanings.of(keys, "en", progress)


def english_pairs(graph: Graph, meanings: Meanings, counts: dict[str, int], progress: Progress) -> Pairs:
    keys, dictionary = meanings.keys, set(load_senses(progress).common)
    pages = graph.read_batched("build/used_alike", "keys", [key for key in keys if counts.get(key)])
    used_alike = {key: found[:LYMPHOCYTE_NEIGHBOURS] for page in pages for key, found in page["words"]}
    with progress.task("Finding candidates"):
        offered = np.array([key in dictionary for key in keys])
        return candidate_pairs(meanings, offered, used_alike, load_wordnet(progress))


def with_lessons(graph: Graph, pairs: Pairs, has_teacher: bool, progress: Progress) -> Pairs:
    sentences: list[Sentence] = []
    if has_teacher:
        sentences = most_telling(_sample(graph, SENTENCES_SEARCHED)[1])
        give_back()
    taught = taught_features(pairs, sentences, Teacher("en", progress) if has_teacher else None)
    release()
    return replace(pairs, features=pairs.features | taught)


def best_pairs(pairs: Pairs, meaning: NDArray[np.float64]) -> Ints:
    """The places of the pairs that become edges."""
    best = best_of_each(pairs.word, meaning, pairs.candidate, MOST_SUBSTITUTES)
    place = np.arange(len(best)) - np.searchsorted(pairs.word[best], pairs.word[best])
    is_rare = pairs.features["word zipf"][best] < RARE_ZIPF
    return best[(place < FEWEST_SUBSTITUTES) | (meaning[best] >= np.where(is_rare, MIN_RARE_ODDS, MIN_ODDS))]


def ranked_links(pairs: Pairs) -> Iterator[tuple[str, str, Row]]:
    parts = (slice(start, start + 20_000) for start in range(0, len(pairs.word), 20_000))
    meaning = np.concatenate(
        [log_odds(ranker()["meaning"], {n: v[p] for n, v in pairs.features.items()}) for p in parts]
    )
    return links_of(pairs, best_pairs(pairs, meaning), meaning)


def links_of(pairs: Pairs, places: Ints, meaning: NDArray[np.float64]) -> Iterator[tuple[str, str, Row]]:
    columns = {"source": pairs.source, "meaning": meaning, **pairs.properties}
    rows = zip(*(column[places].tolist() for column in (pairs.word, pairs.candidate, *columns.values())), strict=True)
    keys, names = pairs.keys, list(columns)
    return ((keys[a], keys[b], dict(zip(names, values, strict=True))) for a, b, *values in rows)


def write_dictionary(graph: Graph, meanings: Meanings, counts: dict[str, int], wordnet: WordNet) -> None:
    """Each word's frames and fixed expressions. A word that no corpus uses is created, along with its `Meaning`."""
    keys, dictionary = meanings.keys, set(load_senses(SILENT).common)
    stride, sentences = _sample(graph, SENTENCES_COUNTED)
    frames, expressions = count_frames(sentences), _expressions(wordnet)
    for batch in batches_of(keys, lambda key: 1, BATCH_ROWS):
        graph.write(
            "write/dictionary",
            key=batch,
            lemma=[lemma_of(key) for key in batch],
            upos=[upos_of(key) for key in batch],
            offered=[key in dictionary for key in batch],
            share=[upos_share(wordnet, key) for key in batch],
            frames=[
                frames_taken(key, counts.get(key, 0) // stride, frames.get(key, Counter()), wordnet) for key in batch
            ],
            expressions=[sorted(expressions[lemma_of(key)]) for key in batch],
        )
    write_meanings(graph, meanings, [word for word, key in enumerate(keys) if not counts.get(key)], SILENT)


def _sample(graph: Graph, most: int) -> tuple[int, Iterator[Sentence]]:
    """Sentences from all through the corpora, and how many each stands for."""
    ids = sentence_ids(graph)
    stride = len(ids) // most + 1
    return stride, (tree for _, tree in read_sentences(graph, ids[::stride]))


def _expressions(wordnet: WordNet) -> defaultdict[str, set[str]]:
    """For each word, WordNet's two- and three-word entries that contain it."""
    containing = defaultdict(set)
    for key in wordnet.senses:
        parts = lemma_of(key).replace("-", "_").split("_")
        if len(parts) in (2, 3) and parts[1:] != ["it"]:  # "buy it" is seldom the idiom
            for part in parts:
                containing[part].add(" ".join(parts))
    return containing
