"""Ask the teacher how well each candidate fits a word's uses in the corpus, within a fixed budget of text."""

import heapq
from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np

from kgcomp.candidates.pairs import Pairs
from kgcomp.corpus.sentence import Passage, Sentence
from kgcomp.corpus.words import CONTENT_UPOS, lemma_of, upos_of
from kgcomp.lexicon.inflection import inflect
from kgcomp.lexicon.matrices import paired_dots, unit
from kgcomp.lexicon.vectors import Vectors
from kgcomp.paraphrase.slots import slots_of
from kgcomp.paraphrase.teacher import Teacher

WORDS_READ = 22_000
SENTENCE_WORDS = range(5, 41)
EXAMPLES_PER_WORD = 6
OF_PIECES = ("taught", "piece cosine", "word is whole", "candidate is whole")
OF_EXAMPLES = ("examples", "example margin", "example rank", "example lift")


def taught_features(pairs: Pairs, sentences: Sequence[Sentence], teacher: Teacher | None) -> dict[str, Vectors]:
    """Zeros where there is no teacher, or no example of the word."""
    features = {name: np.zeros(len(pairs.word), np.float32) for name in (*OF_PIECES, *OF_EXAMPLES)}
    if teacher is None:
        return features
    features |= zip(OF_PIECES, _of_pieces(pairs, teacher), strict=True)

    starts = np.searchsorted(pairs.word, np.arange(len(pairs.keys) + 1))
    pairs_of = {key: range(starts[word], starts[word + 1]) for word, key in enumerate(pairs.keys)}
    candidates = [pairs.keys[candidate] for candidate in pairs.candidate.tolist()]
    seen: Counter[str] = Counter()
    slots = []
    for slot in (slot for tree in sentences for slot in slots_of(Passage.of(tree))):
        if slot.reading.is_sure and pairs_of.get(slot.key) and seen[slot.key] < EXAMPLES_PER_WORD:
            seen[slot.key] += 1
            slots.append(slot)
    if not slots:
        return features
    forms = [[inflect(candidates[at], s.tag) or lemma_of(candidates[at]) for at in pairs_of[s.key]] for s in slots]
    evidence, places = teacher.evidence(slots, forms), np.concatenate([pairs_of[slot.key] for slot in slots])
    examples = np.bincount(places, minlength=len(pairs.word))
    for name in ("margin", "rank", "lift"):
        features[f"example {name}"][:] = np.bincount(places, evidence[name], len(examples)) / examples.clip(min=1)
    features["examples"][:] = np.log1p(examples)
    return features


def most_telling(sentences: Iterable[Sentence]) -> list[Sentence]:
    """The sentences that add most, for their length, to the examples of common words."""
    usable = [tree for tree in sentences if len(tree) in SENTENCE_WORDS]
    words = [sorted({key for key in tree.keys if upos_of(key) in CONTENT_UPOS}) for tree in usable]
    worth = {key: min(count, 30) ** 0.7 for key, count in Counter(key for keys in words for key in keys).items()}
    seen: Counter[str] = Counter()

    def loss(at: int) -> float:
        return -sum(worth[key] / (1 + seen[key]) ** 2 for key in words[at]) / (len(usable[at]) + 2)

    queue, chosen, left = sorted((loss(at), at) for at in range(len(usable))), [], WORDS_READ
    while queue and left > 0:
        _, at = heapq.heappop(queue)
        if queue and (now := loss(at)) > queue[0][0]:  # a sentence's worth only falls, so most need no second look
            heapq.heappush(queue, (now, at))
            continue
        chosen.append(usable[at])
        seen.update(words[at])
        left -= len(usable[at])
    return chosen


def _of_pieces(pairs: Pairs, teacher: Teacher) -> list[Vectors]:
    pieces = teacher.pieces([lemma_of(key) for key in pairs.keys])
    vectors = teacher.piece_vectors(pieces).numpy()
    vectors -= vectors.mean(axis=0)
    vectors = unit(vectors)
    is_whole = np.array([len(spelled) == 1 for spelled in pieces], np.float32)
    cosines = paired_dots(vectors, pairs.word, vectors, pairs.candidate)
    return [np.ones_like(cosines), cosines, is_whole[pairs.word], is_whole[pairs.candidate]]
