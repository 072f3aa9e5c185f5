"""The composition paper's analysis of each relation (its section 2). Entropies are in bits."""

import math
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Mapping
from typing import Any, TypeVar

import numpy as np

from kgcomp.corpus.sentence import top_down
from kgcomp.corpus.words import tag_of, universal

HIGH_ENTROPY = 1.25  # the paper gives no cut; on EWT, this one comes closest to its table 1
META_TYPES = ("Strict", "HeadFree", "TailFree", "Free")
PERCENTILES = (5, 25, 50, 75, 95)

T = TypeVar("T", bound=Hashable)
Tree = tuple[list[str], list[int], list[str]]  # the UPOS, HEAD and DEPREL columns


def analyse(trees: Iterable[Tree]) -> dict[str, dict[str, Any]]:
    """The properties of each relation."""
    tag_pairs: defaultdict[str, Counter[tuple[str, str]]] = defaultdict(Counter)
    parents: defaultdict[str, Counter[str]] = defaultdict(Counter)
    children: defaultdict[str, Counter[str]] = defaultdict(Counter)
    sizes: defaultdict[str, Counter[int]] = defaultdict(Counter)
    for upos, heads, deprels in trees:
        tags = list(map(tag_of, upos))
        relations = [universal(deprel) if head else "root" for deprel, head in zip(deprels, heads, strict=True)]
        size = [1] * len(heads)
        for word in reversed(top_down(heads)):
            if (head := heads[word] - 1) >= 0:
                relation = relations[word]
                tag_pairs[relation][tags[head], tags[word]] += 1
                parents[relation][relations[head]] += 1
                children[relations[head]][relation] += bool(heads[head])
                sizes[relation][size[word]] += 1
                size[head] += size[word] if relation != "punct" else 0
    return {
        relation: tag_analysis(pairs)
        | {"parentEntropy": entropy(parents[relation]), "childEntropy": entropy(children[relation])}
        | _size_summary(sizes[relation])
        for relation, pairs in tag_pairs.items()
    }


def tag_analysis(pairs: Mapping[tuple[str, str], int]) -> dict[str, Any]:
    """From how often each pair of tags is a relation's head and tail: counts, entropies and meta type."""
    heads: Counter[str] = Counter()
    tails: Counter[str] = Counter()
    for (head, tail), count in pairs.items():
        heads[head] += count
        tails[tail] += count
    head_given_tail, tail_given_head = (max(entropy(pairs) - entropy(given), 0.0) for given in (tails, heads))
    found: dict[str, Any] = {
        "headGivenTail": head_given_tail,
        "tailGivenHead": tail_given_head,
        "metaType": META_TYPES[(head_given_tail > HIGH_ENTROPY) + 2 * (tail_given_head > HIGH_ENTROPY)],
    }
    for side, counts in (("head", heads), ("tail", tails)):
        tags = sorted(counts, key=lambda tag: (-counts[tag], tag))
        found |= {f"{side}Entropy": entropy(counts), f"{side}Tags": tags, f"{side}TagCounts": [counts[t] for t in tags]}
    return found


def entropy(counts: Mapping[T, int]) -> float:
    total = sum(counts.values())
    return math.fsum(count / total * math.log2(total / count) for count in counts.values() if count)


def _size_summary(sizes: Counter[int]) -> dict[str, Any]:
    values, counts = np.array(sorted(sizes.items())).T
    return {
        "meanSize": float(np.average(values, weights=counts)),
        "sizePercentiles": np.percentile(values, PERCENTILES, weights=counts, method="inverted_cdf").tolist(),
    }
