"""Link each word to its likeliest substitutes."""

from collections.abc import Iterable
from itertools import groupby

from kgcomp.batching import batches_of
from kgcomp.candidates import attested
from kgcomp.graph.bulk import read_sentences, sentence_ids
from kgcomp.graph.connection import BATCH_ROWS, Graph, Row
from kgcomp.graph.state import State, begin, finish, serve
from kgcomp.memory import give_back
from kgcomp.paraphrase.ranker import ranker
from kgcomp.progress import Progress
from kgcomp.results import Linked

Links = Iterable[tuple[str, str, Row]]  # a word, a candidate and the edge's properties, in order of word


def write_candidates(graph: Graph, state: State, progress: Progress) -> Linked:
    run = begin(graph, "candidates")
    words, links = (_english if state.language == "en" else _other)(graph, progress)
    written = 0
    by_word = ((word, [(other, link) for _, other, link in group]) for word, group in groupby(links, lambda k: k[0]))
    with progress.task("Linking substitutes") as advance:
        for batch in batches_of(by_word, lambda entry: len(entry[1]), 2 * BATCH_ROWS):
            graph.write("write/substitutes", run=run, words=batch)
            advance(size := sum(len(found) for _, found in batch))
            written += size
    serve(graph, "candidates", run, ranker()["context"])
    graph.run_script("write/drop_old_substitutes", run=run)
    finish(graph, "candidates")
    return Linked(words, written)


def _english(graph: Graph, progress: Progress) -> tuple[int, Links]:
    from kgcomp.candidates import english
    from kgcomp.composition.embedder import Embedder

    embedder = Embedder.served(graph, progress)
    meanings, pairs = english.english_pairs(graph, embedder.sources.teacher is not None, progress)
    links = english.ranked_links(pairs)
    english.write_dictionary(graph, meanings, progress)
    give_back()
    if unembedded := [row["key"] for row in graph.read("build/words_without_vectors", model=embedder.run)]:
        embedder.write(graph, unembedded)
    return len(meanings.keys), links


def _other(graph: Graph, progress: Progress) -> tuple[int, Links]:
    keys = attested.write_inflections(graph, (tree for _, tree in read_sentences(graph, sentence_ids(graph))), progress)
    return len(keys), attested.neighbour_links(graph, keys)
