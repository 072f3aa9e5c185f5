"""A dependency tree, and its place in a text.

Words are numbered from 0 here; only `heads` keeps CoNLL-U's numbering, where 0 means the root.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, fields
from functools import cached_property
from typing import Any

from kgcomp.corpus.words import fold, make_key, tag_of, universal

Span = tuple[int, int]


@dataclass(frozen=True)
class Sentence:
    """One list per CoNLL-U column, over the syntactic words alone."""

    forms: list[str]
    lemmas: list[str]
    upos: list[str]
    xpos: list[str]
    feats: list[str]
    heads: list[int]
    deprels: list[str]
    deps: list[str]
    misc: list[str]
    comments: list[str] = field(default_factory=list)
    extra_lines: list[str] = field(default_factory=list)  # multiword tokens and empty nodes, verbatim

    def __len__(self) -> int:
        return len(self.forms)

    def columns(self) -> dict[str, list[Any]]:
        """What `Sentence(**columns)` takes."""
        return {column.name: getattr(self, column.name) for column in fields(self)}

    def to_conllu(self) -> str:
        """The sentence's lines, and the empty one that ends it."""
        columns = self.forms, self.lemmas, self.upos, self.xpos, self.feats, map(str, self.heads)
        rows = zip(map(str, range(1, len(self) + 1)), *columns, self.deprels, self.deps, self.misc, strict=True)
        lines = list(map("\t".join, rows))
        if self.extra_lines:
            lines = sorted(self.extra_lines + lines, key=_place_in_sentence)
        return "\n".join([*self.comments, *lines, "\n"])

    @cached_property
    def spellings(self) -> list[str]:
        """Each word's lemma, or its form where it has none."""
        return [form if lemma == "_" else lemma for form, lemma in zip(self.forms, self.lemmas, strict=True)]

    @cached_property
    def keys(self) -> list[str]:
        return list(map(make_key, self.spellings, map(tag_of, self.upos)))

    @cached_property
    def folded(self) -> frozenset[str]:
        """Every form and lemma, as it is looked up."""
        return frozenset(map(fold, self.forms + self.spellings))

    @cached_property
    def relations(self) -> list[str]:
        return list(map(universal, self.deprels))

    @cached_property
    def children(self) -> list[list[int]]:
        return _dependents(self.heads)[1:]

    @cached_property
    def text(self) -> str:
        """The `# text` comment, or else the tokens spaced as `SpaceAfter` says."""
        for comment in self.comments:
            if match := re.fullmatch(r"#\s*text\s*=\s*(.+)", comment):
                return match[1]
        spaced = (form + ("" if "SpaceAfter=No" in misc else " ") for _, form, misc in self.tokens())
        return "".join(spaced).rstrip()

    def arcs(self) -> list[tuple[int, int]]:
        """(head, dependent) for every word but the root."""
        return [(head - 1, dependent) for dependent, head in enumerate(self.heads) if head]

    def preposition(self, word: int) -> str | None:
        """What introduces an oblique or nominal modifier, such as "on" or "because of"; never the "'s" of "Jo's"."""
        if self.relations[word] not in ("obl", "nmod"):
            return None
        markers = [c for c in self.children[word] if self.relations[c] == "case" and self.upos[c] != "PART"]
        fixed = [part for marker in markers for part in self.children[marker] if self.relations[part] == "fixed"]
        # "according to" is not "accord to", but German "im" is "in".
        spelled = (self.spellings[w] if self.upos[w] == "ADP" else self.forms[w] for w in sorted(markers + fixed))
        return fold(" ".join(spelled)) or None

    def head(self, word: int) -> int | None:
        return self.heads[word] - 1 if self.heads[word] else None

    def tokens(self) -> Iterator[tuple[range, str, str]]:
        """Surface tokens as (words, form, MISC): a multiword token stands in for its words."""
        multiword = {}
        for identifier, form, *_, misc in (line.split("\t") for line in self.extra_lines):
            if "-" in identifier:
                first, last = map(int, identifier.split("-"))
                multiword[first - 1] = range(first - 1, last), form, misc
        word = 0
        while word < len(self):
            token = multiword.get(word) or (range(word, word + 1), self.forms[word], self.misc[word])
            yield token
            word = token[0].stop


def top_down(heads: list[int]) -> list[int]:
    """The words that can be reached from the root, each after its head."""
    order, *children = _dependents(heads)
    for word in order:
        order += children[word]
    return order


def _dependents(heads: list[int]) -> list[list[int]]:
    """The roots, and then each word's dependents."""
    dependents: list[list[int]] = [[] for _ in range(len(heads) + 1)]
    for word, head in enumerate(heads):
        dependents[head].append(word)
    return dependents


def _place_in_sentence(line: str) -> tuple[int, int]:
    """A multiword token comes before its first word, and an empty node after the word that it is numbered from."""
    word, _, empty_node = line.partition("\t")[0].partition(".")
    first, is_range, _ = word.partition("-")
    return int(first), -1 if is_range else int(empty_node or 0)


@dataclass(frozen=True)
class Placed:
    """A tree, with where each word stands in a text. Words that cannot be told apart there have no span."""

    tree: Sentence
    spans: list[Span | None]
    fused: frozenset[int]  # the words that share a token, as in "Jo's" or Spanish "al"

    @cached_property
    def extent(self) -> Span:
        spans = [span for span in self.spans if span]
        return spans[0][0], spans[-1][1]


@dataclass(frozen=True)
class Passage:
    """A user's text and its parse."""

    text: str
    sentences: list[Placed]
    language: str
    protected: tuple[Span, ...] = ()  # what no edit may touch

    @classmethod
    def of(cls, tree: Sentence, language: str = "en") -> "Passage":
        """An annotated sentence, aligned with its own text for as long as the two agree."""
        spans: list[Span] = []
        end = 0
        for _, form, _ in tree.tokens():
            start = tree.text.find(form, end)
            if start < 0 or tree.text[end:start].strip():
                break
            end = start + len(form)
            spans.append((start, end))
        return cls(tree.text, [place(tree, tree.text, spans)], language)


def place(tree: Sentence, text: str, token_spans: list[Span]) -> Placed:
    """Give each word that is spelled out in its token a span of its own."""
    spans: list[Span | None] = [None] * len(tree)
    fused: set[int] = set()
    for (words, _, _), (start, end) in zip(tree.tokens(), token_spans, strict=False):
        if len(words) > 1:
            fused.update(words)
        if "".join(tree.forms[word] for word in words) == text[start:end]:
            for word in words:
                spans[word] = start, start + len(tree.forms[word])
                start += len(tree.forms[word])
    return Placed(tree, spans, frozenset(fused))
