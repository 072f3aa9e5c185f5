"""A dependency tree, and its place in a text.

Words are numbered from 0 here; only `heads` keeps CoNLL-U's numbering, where 0 means the root.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, fields
from functools import cached_property
from typing import Any

from kgcomp.corpus.words import make_key, universal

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

    @cached_property
    def spellings(self) -> list[str]:
        """Each word's lemma, or its form where it has none."""
        return [form if lemma == "_" else lemma for form, lemma in zip(self.forms, self.lemmas, strict=True)]

    @cached_property
    def keys(self) -> list[str]:
        tags = ("X" if upos == "_" else upos.upper() for upos in self.upos)
        return list(map(make_key, self.spellings, tags))

    @cached_property
    def relations(self) -> list[str]:
        return list(map(universal, self.deprels))

    @cached_property
    def children(self) -> list[list[int]]:
        children: list[list[int]] = [[] for _ in self.heads]
        for head, dependent in self.arcs():
            children[head].append(dependent)
        return children

    @cached_property
    def text(self) -> str:
        """The `# text` comment, or else the tokens spaced as `SpaceAfter` says."""
        for comment in self.comments:
            if match := re.fullmatch(r"#\s*text\s*=\s*(.+)", comment):
                return match[1]
        spaced = (form + ("" if "SpaceAfter=No" in misc else " ") for _, form, misc in self.tokens())
        return "".join(spaced).rstrip()

    def arcs(self) -> Iterator[tuple[int, int]]:
        """(head, dependent) for every word but the root."""
        return ((head - 1, dependent) for dependent, head in enumerate(self.heads) if head)

    def head(self, word: int) -> int | None:
        return self.heads[word] - 1 if self.heads[word] else None

    def top_down(self) -> list[int]:
        """The words that can be reached from the root, each after its head."""
        order = [word for word, head in enumerate(self.heads) if not head]
        for word in order:
            order.extend(self.children[word])
        return order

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


@dataclass(frozen=True)
class Placed:
    """A tree, with where each word stands in a text. Words that cannot be told apart there have no span."""

    tree: Sentence
    spans: list[Span | None]
    fused: frozenset[int]  # the words that share a token, as in "Jo's" or Spanish "al"


@dataclass(frozen=True)
class Passage:
    """A user's text and its parse."""

    text: str
    sentences: list[Placed]

    @classmethod
    def of(cls, tree: Sentence) -> "Passage":
        """An annotated sentence, aligned with its own text for as long as the two agree."""
        spans: list[Span] = []
        end = 0
        for _, form, _ in tree.tokens():
            start = tree.text.find(form, end)
            if start < 0 or tree.text[end:start].strip():
                break
            end = start + len(form)
            spans.append((start, end))
        return cls(tree.text, [place(tree, tree.text, spans)])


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
