"""A slot is one word of a user's text, described as `cypher/substitutes.cypher` needs it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from kgcomp.corpus.sentence import Passage, Placed, Sentence
from kgcomp.corpus.words import CONTENT_UPOS, fold, lemma_of, upos_of
from kgcomp.graph.connection import Row
from kgcomp.lexicon.inflection import Reading, inflect, match_case, reading_of
from kgcomp.paraphrase.frames import frames_of

# The relations in which a partner says something about a word's meaning.
TELLING = frozenset("acl advcl advmod amod appos ccomp compound conj iobj nmod nsubj obj obl xcomp".split())


@dataclass(frozen=True, eq=False)
class Slot:
    passage: Passage
    sentence: Placed
    word: int
    start: int
    end: int
    replaced: Mapping[int, str] = field(default_factory=dict)  # the new keys of words that have been changed already

    @property
    def tree(self) -> Sentence:
        return self.sentence.tree

    @property
    def language(self) -> str:
        return self.passage.language

    @property
    def text(self) -> str:
        return self.passage.text[self.start : self.end]

    @cached_property
    def reading(self) -> Reading:
        """Outside English, the tag is the FEATS column."""
        if self.language != "en":
            return Reading(self.tree.keys[self.word], self.tree.feats[self.word], True)
        return reading_of(fold(self.text), self.tree.keys[self.word], self.tree.xpos[self.word])

    @property
    def key(self) -> str:
        return self.reading.key

    @property
    def tag(self) -> str | None:
        return self.reading.tag

    def in_sentence(self) -> tuple[str, int]:
        """The text of the word's own sentence, and where the word starts in it."""
        start, end = self.sentence.extent
        return self.passage.text[start:end], self.start - start

    def form_of(self, candidate: Row) -> str | None:
        """A candidate, inflected and cased to stand here; None if it is not known to have such a form."""
        if self.language == "en":
            form = inflect(candidate["key"], self.tag) if self.tag else None
        else:
            form = dict(zip(candidate["inflections"], candidate["inflected"], strict=True)).get(self.tag)
        return match_case(form, self.text) if form and form[0].isalnum() else None  # `=x` would start a formula

    def edges(self) -> list[dict[str, str]]:
        """The word's telling links to its dependents and its head, each with the word's own side of it."""
        tree, word = self.tree, self.word
        edges = [(child, "head", child) for child in tree.children[word]]
        if (head := tree.head(word)) is not None:
            edges.append((word, "tail", head))
        return [
            {"relation": tree.relations[dependent], "side": side, "partner": self.key_of(partner)}
            for dependent, side, partner in edges
            if tree.relations[dependent] in TELLING
        ]

    def key_of(self, word: int) -> str:
        return self.replaced.get(word, self.tree.keys[word])

    def parameters(self) -> dict[str, Any]:
        has_frames = self.language == "en" and upos_of(self.key) == upos_of(self.tree.keys[self.word]) in CONTENT_UPOS
        frames = frames_of(self.tree, self.word) if has_frames else []
        return {"word": self.key, "edges": self.edges(), "frames": frames, "phrases": self.phrases()}

    def phrases(self) -> list[str]:
        """The runs of two or three words through this one that hang together, as lemmas, as written, or mixed."""
        tree, phrases = self.tree, set()
        for size in (2, 3):
            for start in range(max(self.word - size + 1, 0), min(self.word, len(tree) - size) + 1):
                if sum(not start < head <= start + size for head in tree.heads[start : start + size]) == 1:
                    phrases.add(" ".join(map(lemma_of, tree.keys[start : start + size])))
                    rest = fold(" ".join(tree.forms[start + 1 : start + size]))
                    phrases |= {f"{first} {rest}" for first in (fold(tree.forms[start]), lemma_of(tree.keys[start]))}
        return sorted(phrases)


def slots_of(passage: Passage, tags: tuple[str, ...] | None = CONTENT_UPOS) -> Iterator[Slot]:
    """The words with these tags, or with any."""
    for sentence in passage.sentences:
        for word, (span, key) in enumerate(zip(sentence.spans, sentence.tree.keys, strict=True)):
            if span and (tags is None or upos_of(key) in tags):
                yield Slot(passage, sentence, word, *span)
