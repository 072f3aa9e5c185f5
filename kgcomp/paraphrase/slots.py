"""A slot is one content word of a user's text, described as `cypher/substitutes.cypher` needs it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from kgcomp.corpus.sentence import Passage, Placed, Sentence
from kgcomp.corpus.words import CONTENT_UPOS, fold, lemma_of, upos_of
from kgcomp.lexicon.inflection import inflect, match_case, tag_of
from kgcomp.paraphrase.frames import frames_of

# The relations in which a partner says something about a word's meaning.
_TELLING = frozenset("acl advcl advmod amod appos ccomp compound conj iobj nmod nsubj obj obl xcomp".split())


@dataclass(frozen=True)
class Slot:
    passage: Passage
    sentence: Placed
    word: int
    start: int
    end: int

    @property
    def tree(self) -> Sentence:
        return self.sentence.tree

    @property
    def key(self) -> str:
        return self.tree.keys[self.word]

    @property
    def text(self) -> str:
        return self.passage.text[self.start : self.end]

    @cached_property
    def tag(self) -> str | None:
        return tag_of(self.key, fold(self.text), self.tree.xpos[self.word])

    def form_of(self, key: str) -> str | None:
        """Another word, inflected and cased to stand here; None if it has no such form."""
        form = inflect(key, self.tag) if self.tag else None
        return match_case(form, self.text) if form else None

    def edges(self) -> list[dict[str, str]]:
        """The word's telling links to its dependents and its head, each with the word's own side of it."""
        tree, word = self.tree, self.word
        edges = [(child, "head", child) for child in tree.children[word]]
        if (head := tree.head(word)) is not None:
            edges.append((word, "tail", head))
        return [
            {"relation": tree.relations[dependent], "side": side, "partner": tree.keys[partner]}
            for dependent, side, partner in edges
            if tree.relations[dependent] in _TELLING
        ]

    def parameters(self) -> dict[str, Any]:
        frames = frames_of(self.tree, self.word)
        return {"word": self.key, "edges": self.edges(), "frames": frames, "phrases": self._phrases()}

    def _phrases(self) -> list[str]:
        """The runs of two or three words through this one that hang together, as lemmas and as written."""
        runs = [
            range(start, start + size)
            for size in (2, 3)
            for start in range(max(self.word - size + 1, 0), min(self.word, len(self.tree) - size) + 1)
        ]
        runs = [run for run in runs if sum(self.tree.head(at) not in run for at in run) == 1]
        spellings = [lambda at: lemma_of(self.tree.keys[at]), lambda at: fold(self.tree.forms[at])]
        return sorted({" ".join(map(spelling, run)) for run in runs for spelling in spellings})


def slots_of(passage: Passage) -> Iterator[Slot]:
    for sentence in passage.sentences:
        for word, span in enumerate(sentence.spans):
            if span and upos_of(sentence.tree.keys[word]) in CONTENT_UPOS:
                yield Slot(passage, sentence, word, *span)
