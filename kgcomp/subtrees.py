"""Look up subtree patterns, each with an example that shows the words of its tree."""

from kgcomp.corpus.patterns import members, subtrees
from kgcomp.corpus.sentence import Sentence
from kgcomp.corpus.words import upos_of
from kgcomp.graph.bulk import read_sentences
from kgcomp.graph.connection import Graph, Row
from kgcomp.results import Pattern, TreeWord

EDGES_TRIED = 8  # for each pattern and side, in search of an example that has the word


def find_patterns(graph: Graph, relation: str | None, word: str | None, sizes: range, limit: int) -> list[Pattern]:
    rows = graph.read(
        "patterns", relation=relation, word=word, minSize=sizes.start, maxSize=sizes.stop - 1, limit=limit
    )
    signatures = [row["signature"] for row in rows]
    ids = {row["sentence"] for row in rows}
    if word:
        ids.update(graph.read("build/pattern_sentences", word=word, signatures=signatures, edges=EDGES_TRIED)[0]["ids"])
    # The last example of a pattern stays: one that has the word if any does, and then the shortest.
    found = [
        ((word in (tree.keys[root], tree.keys[governor]), -len(tree)), signature, identifier, tree, root)
        for identifier, tree in read_sentences(graph, sorted(ids))
        for signature, _, root, governor in subtrees(tree)
    ]
    examples = {
        signature: (identifier, tree, root)
        for _, signature, identifier, tree, root in sorted(found, key=lambda f: f[0])
    }
    return [Pattern(**row | _example(*examples[row["signature"]])) for row in rows]


def _example(identifier: str, tree: Sentence, root: int) -> Row:
    words = members(tree, root)
    places = {word: place for place, word in enumerate(words, 1)}
    shown = [
        TreeWord(tree.forms[w], upos_of(tree.keys[w]), tree.relations[w], places.get(tree.heads[w] - 1, 0))
        for w in words
    ]
    return {"sentence": identifier, "example": tree.text, "governor": tree.forms[tree.heads[root] - 1], "tree": shown}
