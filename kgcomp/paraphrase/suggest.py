"""Ranked substitutes for one marked word of each text."""

import re
from collections.abc import Sequence
from itertools import islice

from kgcomp.corpus.sentence import Passage
from kgcomp.corpus.words import fold, lemma_of, split_typed, upos_of
from kgcomp.errors import InputError
from kgcomp.paraphrase.ranking import Ranker, explain
from kgcomp.paraphrase.slots import Slot, slots_of
from kgcomp.results import Substitutes


def suggest(ranker: Ranker, marked: Sequence[tuple[Passage, int]], limit: int) -> list[Substitutes]:
    """A record for each passage and offset, in order; it lists nothing unless a content word is there."""
    slots = [slot_at(passage, offset) for passage, offset in marked]
    found = [slot for slot in slots if slot]
    ranked = [rows[:limit] for rows in ranker.rank(found)]
    substitutes = iter(
        explain(ranker.graph, [(slot, row) for slot, rows in zip(found, ranked, strict=True) for row in rows])
    )
    counts = map(len, ranked)
    return [
        Substitutes(slot.text, slot.start, list(islice(substitutes, next(counts))))
        if slot
        else Substitutes(re.split(r"\s", passage.text[offset:], maxsplit=1)[0], offset, [])
        for slot, (passage, offset) in zip(slots, marked, strict=True)
    ]


def offset_of(passage: Passage, word: str) -> int:
    """Where a typed word first occurs: as written if it does, else as the lemma of another form."""
    text, upos = split_typed(word)
    placed = [
        (span[0], fold(sentence.tree.forms[at]), sentence.tree.keys[at])
        for sentence in passage.sentences
        for at, span in enumerate(sentence.spans)
        if span and upos in (None, upos_of(sentence.tree.keys[at]))
    ]
    offsets = [start for start, form, _ in placed if form == text]
    offsets += [start for start, _, key in placed if lemma_of(key) == text]
    if not offsets:
        raise InputError(f"The text does not contain the word {word!r}.\nGive one word, as it is spelled in the text.")
    return offsets[0]


def slot_at(passage: Passage, offset: int) -> Slot | None:
    return next((slot for slot in slots_of(passage, None) if slot.start <= offset < slot.end), None)
