"""Link each word to its likeliest substitutes."""

from collections.abc import Iterable

from kgcomp.background import in_background
from kgcomp.batching import batches_of
from kgcomp.candidates import attested
from kgcomp.graph.bulk import read_sentences, read_words, sentence_ids
from kgcomp.graph.connection import BATCH_ROWS, Graph, Row
from kgcomp.graph.state import State, begin, finish, serve
from kgcomp.paraphrase.ranker import ranker
from kgcomp.progress import Progress
from kgcomp.results import Linked

Links = Iterable[tuple[str, str, Row]]  # a word, a candidate and the edge's properties, in order of word


def write_candidates(graph: Graph, state: State, progress: Progress) -> Linked:
    run = begin(graph, "candidates")
    words, links = (_english if state.language == "en" else _other)(graph, progress)
    written = 0
    with progress.task("Linking substitutes") as advance, in_background() as start:
        for batch in batches_of(links, lambda link: 1, BATCH_ROWS):
            starts = {word: at for at, (word, _, _) in reversed(list(enumerate(batch)))}
            columns = {name: [link[name] for _, _, link in batch] for name in batch[0][2]}
            ends = {"word": [*reversed(starts)], "starts": [*reversed(starts.values()), len(batch)]}
            start(graph.write, "write/substitutes", run=run, candidate=[link[1] for link in batch], **ends, **columns)
            advance(len(batch))
            written += len(batch)
    serve(graph, "candidates", run, ranker()["context"])
    graph.run_script("write/drop_old_substitutes", run=run)
    finish(graph, "candidates")
    return Linked(words, written)


def _english(graph: Graph, progress: Progress) -> tuple[int, Links]:
    from kgcomp.candidates import english
    from kgcomp.composition.embedder import Embedder
    from kgcomp.lexicon.masked_model import release
    from kgcomp.lexicon.wordnet import forget_wordnet, load_wordnet

    embedder = Embedder.served(graph, progress)
    counts = read_words(graph)
    meanings = english.vocabulary(counts, progress)
    with in_background() as start:
        start(english.write_dictionary, graph, meanings, counts, load_wordnet(progress))
        pairs = english.english_pairs(graph, meanings, counts, progress)
    forget_wordnet()
    links = english.ranked_links(english.with_lessons(graph, pairs, embedder.sources.teacher is not None, progress))
    del pairs
    if unembedded := [row["key"] for row in graph.read("build/words_without_vectors", model=embedder.run)]:
        embedder.write(graph, unembedded)
    release()
    return len(meanings.keys), links


def _other(graph: Graph, progress: Progress) -> tuple[int, Links]:
    keys = attested.write_inflections(graph, (tree for _, tree in read_sentences(graph, sentence_ids(graph))), progress)
    return len(keys), attested.neighbour_links(graph, keys)
