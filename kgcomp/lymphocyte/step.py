"""The `lymphocytes` step: write each word's profiles and its nearest words."""

from collections import defaultdict
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from numpy.typing import NDArray

from kgcomp.corpus.words import upos_of
from kgcomp.graph.bulk import Edges, read_edges, read_sentences, sentence_ids
from kgcomp.graph.connection import BATCH_ROWS, Graph
from kgcomp.graph.state import State, begin, finish, serve
from kgcomp.lexicon.matrices import coded
from kgcomp.lymphocyte.blend import HALF_EVIDENCE, blend_weights
from kgcomp.lymphocyte.meanings import Meanings, as_bytes
from kgcomp.lymphocyte.neighbours import Neighbours, Uses, nearest
from kgcomp.lymphocyte.profiles import Profiles, clonal_profiles, counted_profiles
from kgcomp.lymphocyte.settings import Weighting
from kgcomp.progress import Progress
from kgcomp.results import Linked

WORDS_PER_WRITE = 2_000


def write_lymphocytes(graph: Graph, state: State, weighting: Weighting, progress: Progress) -> Linked:
    edges = read_edges(graph)
    keys = edges.words
    meanings = Meanings.of(keys, state.language, progress)
    sides = _profiles(graph, edges, weighting, progress)
    evidence = (edges.word_counts / (edges.word_counts + HALF_EVIDENCE)).astype(np.float32)
    uses = Uses(sides[0].unit_rows(), sides[1].unit_rows(), _spaces(graph, keys), evidence)

    run = begin(graph, "lymphocytes")
    by_use = defaultdict(list)
    links = 0
    # The server writes one block while the next is computed.
    with progress.task("Finding similar words", len(keys)) as advance, ThreadPoolExecutor(1) as writer:
        writing = writer.submit(lambda: None)
        for words, similar, used_alike in nearest(meanings, uses):
            writing.result()
            writing = writer.submit(_write_links, graph, run, keys, similar)
            for word, other in zip(used_alike.word.tolist(), used_alike.neighbour.tolist(), strict=True):
                by_use[word].append(keys[other])
            links += len(similar.word)
            advance(len(words))
        writing.result()
    for batch in progress.batches("Writing profiles", range(len(keys)), WORDS_PER_WRITE):
        graph.write(
            "write/profiles",
            key=[keys[word] for word in batch],
            profiles=[sides[0].properties(word) | sides[1].properties(word) for word in batch],
            meaning=[
                meanings.properties(word)
                | {"spaces": as_bytes(uses.spaces[word]), "evidence": float(evidence[word]), "usedAlike": by_use[word]}
                for word in batch
            ],
        )
    weights = {f"{name}Weight": weight for name, weight in blend_weights().items()}
    serve(graph, "lymphocytes", run, weights | weighting.properties())
    graph.run_script("write/drop_old_similar", run=run)
    finish(graph, "lymphocytes")
    return Linked(len(keys), links)


def write_unused_meanings(graph: Graph, meanings: Meanings, unused: Sequence[int], progress: Progress) -> None:
    """Let words that no corpus uses be compared too."""
    for batch in progress.batches("Describing dictionary words", unused, BATCH_ROWS):
        properties = [meanings.properties(word) for word in batch]
        graph.write("write/profiles", key=[meanings.keys[word] for word in batch], profiles=[], meaning=properties)


def _profiles(graph: Graph, edges: Edges, weighting: Weighting, progress: Progress) -> list[Profiles]:
    if weighting.weights == "ppmi":
        return counted_profiles(edges)
    trees = ((tree.keys, tree.heads) for _, tree in read_sentences(graph, sentence_ids(graph)))
    return clonal_profiles(edges.words, trees, weighting.sentences, weighting.seed, progress)


def _spaces(graph: Graph, keys: list[str]) -> NDArray[np.int8]:
    """The vector that the model maps into each relation's space, less the mean of its UPOS; zeros where untrained."""
    pages = graph.read_batched("build/vectors", "keys", keys)
    learned = {key: v for page in pages for key, v in zip(page["keys"], np.array(page["vectors"]), strict=True)}
    vectors = np.zeros((len(keys), max(map(len, learned.values()), default=1)), np.float32)
    by_tag = defaultdict(list)
    for word, key in enumerate(keys):
        if key in learned:
            by_tag[upos_of(key)].append(word)
            vectors[word] = learned[key]
    for words in by_tag.values():
        vectors[words] -= vectors[words].mean(axis=0)
    return coded(vectors)


def _write_links(graph: Graph, run: str, keys: list[str], found: Neighbours) -> None:
    words, starts = np.unique(found.word, return_index=True)
    graph.write(
        "write/similar",
        run=run,
        word=[keys[word] for word in words],
        starts=[*starts.tolist(), len(found.word)],
        neighbour=[keys[word] for word in found.neighbour],
        **{name: values.tolist() for name, values in found.figures.items()},
    )
