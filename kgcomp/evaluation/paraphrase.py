"""How close, varied and faithful paraphrases are, beside the paper's Sem baseline."""

import random
import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from statistics import fmean

import numpy as np
from sacrebleu import sentence_bleu

from kgcomp.corpus.sentence import Passage
from kgcomp.corpus.words import fold, lemma_of, make_key
from kgcomp.evaluation import judges
from kgcomp.lexicon.inflection import match_case
from kgcomp.lexicon.senses import load_senses
from kgcomp.lexicon.vectors import ENGLISH_ENCODER, word_vectors
from kgcomp.paraphrase.slots import Slot, slots_of
from kgcomp.progress import Progress
from kgcomp.results import Measure, Paraphrase


def measure(system: str, pairs: Sequence[judges.Pair], entailment: bool, progress: Progress) -> Iterator[Measure]:
    """Self-BLEU is a paraphrase's BLEU against its own source: lower is more varied."""
    if not pairs:
        return
    changed = [words_changed(*pair) for pair in pairs]
    figures = {
        "share of words changed": sum(changed) / max(sum(len(_words(source)) for source, _ in pairs), 1),
        "BERTScore": fmean(judges.bert_scores(pairs, progress)),
        "Self-BLEU": fmean(sentence_bleu(text, [source], lowercase=True).score / 100 for source, text in pairs),
        "sentiment flipped": fmean(judges.flipped(pairs, progress)),
    }
    if entailment:
        figures["entail each other"] = fmean(judges.entail_each_other(pairs, progress))
    yield from (Measure(name, system, len(pairs), value, None) for name, value in figures.items())


def words_changed(source: str, text: str) -> int:
    """Letter case and spacing are not counted."""
    blocks = SequenceMatcher(None, _words(source), _words(text), autojunk=False).get_opcodes()
    return sum(max(end - start, last - first) for kind, start, end, first, last in blocks if kind != "equal")


def drawn_slots(passages: Sequence[Passage], found: Sequence[Paraphrase], seed: int) -> list[list[Slot]]:
    """For each paraphrase, as many content words of its source as it changed, drawn at random."""
    generator, drawn = random.Random(seed), []
    for paraphrase in found:
        slots = [slot for slot in slots_of(passages[paraphrase.index]) if slot.text.isalpha()]
        chosen = generator.sample(slots, min(len(paraphrase.edits), len(slots)))
        drawn.append(sorted(chosen, key=lambda slot: -slot.start))
    return drawn


def with_words(text: str, slots: Sequence[Slot], words: Sequence[str]) -> str:
    """The slots come last first."""
    for slot, word in zip(slots, words, strict=True):
        text = text[: slot.start] + match_case(word, slot.text) + text[slot.end :]
    return text


def sem_baseline(passages: Sequence[Passage], found: Sequence[Paraphrase], seed: int, progress: Progress) -> list[str]:
    """Replace words by the common word whose vector is nearest."""
    drawn = drawn_slots(passages, found, seed)
    lemmas = sorted(set(map(lemma_of, load_senses(progress).common)))
    own = sorted({(lemma_of(slot.key), fold(slot.text)) for slots in drawn for slot in slots})
    table = word_vectors(
        [make_key(word, "X") for word in (*lemmas, *(lemma for lemma, _ in own))], ENGLISH_ENCODER, progress
    )
    nearest = {}
    for start in range(0, len(own), 500):
        cosines = table[len(lemmas) + start :][:500] @ table[: len(lemmas)].T
        for word, row in zip(own[start:], cosines, strict=False):
            best = np.argpartition(-row, 3)[:3]
            nearest[word] = next(lemmas[at] for at in best[np.argsort(-row[best])] if lemmas[at] not in word)
    return [
        with_words(paraphrase.source, slots, [nearest[lemma_of(slot.key), fold(slot.text)] for slot in slots])
        for paraphrase, slots in zip(found, drawn, strict=True)
    ]


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text.lower())
