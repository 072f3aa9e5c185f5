"""Subtree patterns: the shape of a dependent with all that hangs from it, words left out.

"a very old car" as an object is `obj(det(DET) amod(advmod(ADV) ADJ) NOUN)`. Parts keep their order in the
sentence, and the bare tag in each bracket is that subtree's root. Punctuation is left out.
"""

from collections.abc import Iterator
from typing import NamedTuple

from kgcomp.corpus.sentence import Sentence
from kgcomp.corpus.words import upos_of

MAX_PATTERN_WORDS = 10  # larger subtrees hardly ever recur, and their signatures grow with the square of depth


class Subtree(NamedTuple):
    signature: str
    size: int
    root: int
    governor: int


def subtrees(sentence: Sentence) -> Iterator[Subtree]:
    sizes: dict[int, int] = {}
    signatures: dict[int, str] = {}
    for word in reversed(sentence.top_down()):
        governor = sentence.head(word)
        if governor is None or sentence.relations[word] == "punct":
            continue
        children = [child for child in sentence.children[word] if child in sizes]
        sizes[word] = 1 + sum(sizes[child] for child in children)
        if sizes[word] <= MAX_PATTERN_WORDS:
            tag = upos_of(sentence.keys[word])
            parts = (tag if part == word else signatures[part] for part in sorted([word, *children]))
            signatures[word] = f"{sentence.relations[word]}({' '.join(parts)})"
            yield Subtree(signatures[word], sizes[word], word, governor)
