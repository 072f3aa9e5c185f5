"""Subtree patterns: the shape of a dependent with all that hangs from it, words left out.

"a very old car" as an object is `obj(det(DET) amod(advmod(ADV) ADJ) NOUN)`. Parts keep their order in the
sentence, and the bare tag in each bracket is that subtree's root. Punctuation is left out.
"""

from collections.abc import Iterator

from kgcomp.corpus.sentence import Sentence, top_down
from kgcomp.corpus.words import tag_of

MAX_PATTERN_WORDS = 10  # larger subtrees hardly ever recur, and their signatures grow with the square of depth

Subtree = tuple[str, int, int, int]  # signature, size, root and governor


def subtrees(sentence: Sentence) -> Iterator[Subtree]:
    heads, relations = sentence.heads, sentence.relations
    sizes = [1] * len(heads)
    parts: list[list[tuple[int, str]]] = [[] for _ in heads]
    for word in reversed(top_down(heads)):
        governor = heads[word] - 1
        if governor < 0 or relations[word] == "punct":
            continue
        sizes[governor] += sizes[word]
        if sizes[word] <= MAX_PATTERN_WORDS:
            inside = tag_of(sentence.upos[word]).replace("(", "[").replace(")", "]")
            if parts[word]:
                inside = " ".join([part for _, part in sorted([*parts[word], (word, inside)])])
            signature = f"{relations[word]}({inside})"
            parts[governor].append((word, signature))
            yield signature, sizes[word], word, governor


def members(sentence: Sentence, root: int) -> list[int]:
    """The words of a pattern's subtree, in order."""
    words = [root]
    for word in words:
        words += [child for child in sentence.children[word] if sentence.relations[child] != "punct"]
    return sorted(words)
