"""Candidates where there is no WordNet: a word's closest neighbours, in the forms that the corpus shows."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from kgcomp.corpus.sentence import Sentence
from kgcomp.corpus.words import CONTENT_UPOS, fold, lemma_of, upos_of
from kgcomp.graph.connection import BATCH_ROWS, Graph, Row
from kgcomp.progress import Progress

MIN_SIMILARITY = 0.7
NEAREST = 3  # each of two words must have the other among this many
# With no ratings to fit on, the log odds rise in step with similarity, and are 0 here.
EVEN_SIMILARITY, STEEPNESS = 0.87, 12.0


def write_inflections(graph: Graph, sentences: Iterable[Sentence], progress: Progress) -> list[str]:
    """Give each content word its commonest form for each set of features, and return those words."""
    forms: defaultdict[str, Counter[tuple[str, str]]] = defaultdict(Counter)
    for tree in sentences:
        for key, feats, form in zip(tree.keys, tree.feats, tree.forms, strict=True):
            if upos_of(key) in CONTENT_UPOS and "Typo=Yes" not in feats and "Foreign=Yes" not in feats:
                forms[key][feats, fold(form)] += 1
    keys = sorted(forms)
    for batch in progress.batches("Listing word forms", keys, BATCH_ROWS):
        tables = [dict(pair for pair, _ in reversed(forms[key].most_common())) for key in batch]
        properties = [{"inflections": list(table), "inflected": list(table.values())} for table in tables]
        graph.write("write/word_properties", key=batch, properties=properties)
    return keys


def neighbour_links(graph: Graph, keys: list[str]) -> list[tuple[str, str, Row]]:
    """Words that the corpus coordinates are sisters or opposites, and a compound is narrower than its part."""
    pages = graph.read_batched("build/close_neighbours", "keys", keys)
    nearest = {key: dict(found[:NEAREST]) for page in pages for key, found in page["words"]}
    return [
        (key, other, _link(similarity))
        for key, found in nearest.items()
        for other, similarity in found.items()
        if similarity >= MIN_SIMILARITY and key in nearest.get(other, ())
        if lemma_of(key) not in lemma_of(other) and lemma_of(other) not in lemma_of(key)
    ]


def _link(similarity: float) -> Row:
    meaning = STEEPNESS * (similarity - EVEN_SIMILARITY)
    return {
        "source": "vector",
        "meaning": meaning,
        "cosine": similarity,
        "senses": 0,
        "overlap": 0,
        "reverseOverlap": 0,
    }
