"""Replace a modifier subtree with one of the same pattern that the corpus shows on the same head.

This changes what the text says. The two subtrees have the same shape, tags, features and function words, so only
content words change, one for one, and the tree stays valid.
"""

from collections.abc import Iterator, Sequence
from typing import Any

from kgcomp import thesaurus
from kgcomp.corpus.sentence import Sentence
from kgcomp.corpus.words import CONTENT_UPOS, fold, upos_of
from kgcomp.graph.bulk import read_sentences
from kgcomp.graph.connection import Graph, Row
from kgcomp.lexicon.inflection import match_case
from kgcomp.lexicon.senses import load_senses
from kgcomp.paraphrase.guards import may_bring_in
from kgcomp.paraphrase.ranking import Option
from kgcomp.paraphrase.slots import Slot
from kgcomp.progress import SILENT
from kgcomp.results import Example

RELATIONS = ("amod", "advmod", "nmod", "obl")
MAX_WORDS = 6
SOURCE = "attested subtree"


def attested_subtrees(graph: Graph, slots: Sequence[Slot]) -> dict[Slot, list[list[Option]]]:
    """For each editable slot that tops a modifier, the ways to replace its subtree. Other words never change."""
    editable = {(id(slot.sentence), slot.word): slot for slot in slots}
    tops = [slot for slot in slots if slot.tree.relations[slot.word] in RELATIONS and slot.tree.heads[slot.word]]
    asked: list[Row] = [{"head": _governor(s), "deprel": s.tree.deprels[s.word], "upos": upos_of(s.key)} for s in tops]
    asked = [slot | {"word": top.key, "phrases": top.phrases()} for slot, top in zip(asked, tops, strict=True)]
    edges = [row["edges"] for row in graph.read_batched("build/modifiers", "slots", asked)]
    trees = dict(
        read_sentences(graph, sorted({name for found in edges for edge in found for name in edge["examples"]}))
    )
    ways = {top: list(_ways(top, found, trees, editable)) for top, found in zip(tops, edges, strict=True)}

    pairs = sorted({(slot.key, row["key"]) for found in ways.values() for way in found for slot, row in way})
    refused = {pair for pair, row in zip(pairs, thesaurus.signals(graph, pairs), strict=True) if row["opposite"]}
    if slots and slots[0].language == "en":  # the dictionary has no names, slurs or obscenities
        offered = set(load_senses(SILENT).common)
        refused |= {pair for pair in pairs if pair[1] not in offered}
    return {
        top: [way for way in found if all((slot.key, row["key"]) not in refused for slot, row in way)]
        for top, found in ways.items()
    }


def subtree(tree: Sentence, top: int) -> list[int]:
    words = [top]
    for word in words:
        words += tree.children[word]
    return sorted(words)


def _ways(
    top: Slot, edges: list[Row], trees: dict[str, Sentence], editable: dict[tuple[int, int], Slot]
) -> Iterator[list[Option]]:
    own = subtree(top.tree, top.word)
    pattern, total = _pattern(top.tree, top.word), sum(edge["count"] for edge in edges)
    for edge in edges if len(own) <= MAX_WORDS else ():
        found = (
            (name, word)
            for name in edge["examples"]
            for head, word in trees[name].arcs()
            if (trees[name].keys[head], trees[name].keys[word]) == (_governor(top), edge["tail"])
            and _pattern(trees[name], word) == pattern
        )
        if not (first := next(found, None)):
            continue
        tree = trees[first[0]]
        example = Example(_governor(top), top.tree.deprels[top.word], edge["tail"], edge["count"], first[0], tree.text)
        reasons = {"score": edge["count"] / total, "association": edge["association"], "example": example}
        changes = [
            (editable.get((id(top.sentence), old)), {"key": tree.keys[new], "form": fold(tree.forms[new])})
            for old, new in zip(own, subtree(tree, first[1]), strict=True)
            if tree.keys[new] != top.tree.keys[old]
        ]
        way = [
            (slot, row | reasons | {"form": match_case(row["form"], slot.text), "source": SOURCE})
            for slot, row in changes
            if slot and may_bring_in(slot, row) and _is_spelled_right(slot, row)
        ]
        if way and len(way) == len(changes):
            yield way


def _is_spelled_right(slot: Slot, row: Row) -> bool:
    return bool(fold(slot.form_of(row) or "") == row["form"] if slot.language == "en" else row["form"][:1].isalnum())


def _pattern(tree: Sentence, top: int) -> list[tuple[Any, ...]]:
    return [
        (word - top, tree.upos[word], tree.feats[word], tree.deprels[word])
        + ((tree.heads[word] > word,) if word == top else (tree.heads[word] - top,))
        + (() if tree.upos[word] in CONTENT_UPOS else (tree.keys[word],))
        for word in subtree(tree, top)
    ]


def _governor(slot: Slot) -> str:
    return slot.tree.keys[slot.tree.heads[slot.word] - 1]
