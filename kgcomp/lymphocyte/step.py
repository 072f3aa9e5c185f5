"""The `lymphocytes` step: write each word's profiles and its nearest words."""

from collections import defaultdict
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from numpy.typing import NDArray

from kgcomp import sketches
from kgcomp.background import in_background
from kgcomp.batching import batches_of
from kgcomp.corpus.words import upos_of
from kgcomp.graph.bulk import Edges, read_edges, read_sentences, sentence_ids
from kgcomp.graph.connection import BATCH_ROWS, Graph, Row
from kgcomp.graph.state import State, begin, finish, serve
from kgcomp.lexicon.matrices import coded
from kgcomp.lymphocyte.blend import HALF_EVIDENCE, blend_weights
from kgcomp.lymphocyte.meanings import Meanings, as_bytes
from kgcomp.lymphocyte.neighbours import Neighbours, Uses, in_pool, nearest
from kgcomp.lymphocyte.profiles import Profiles, clonal_profiles, counted_profiles
from kgcomp.lymphocyte.settings import Weighting
from kgcomp.progress import Progress
from kgcomp.results import Linked

WORDS_PER_WRITE = 2_000
LINKS_PER_WRITE = 10_000
SKETCHED_EDGES = 100  # a word with fewer is sketched quickly enough when it is asked about


def write_lymphocytes(graph: Graph, state: State, weighting: Weighting, progress: Progress) -> Linked:
    edges = read_edges(graph)
    keys = edges.words
    meanings = Meanings.of(keys, state.language, progress)
    sides = _profiles(graph, edges, weighting, progress)
    evidence = (edges.word_counts / (edges.word_counts + HALF_EVIDENCE)).astype(np.float32)
    uses = Uses(sides[0].unit_rows(), sides[1].unit_rows(), _spaces(graph, keys), evidence)
    pool = in_pool(keys, evidence)

    run = begin(graph, "lymphocytes")
    frequent = np.flatnonzero(np.bincount(np.r_[edges.head, edges.tail]) >= SKETCHED_EDGES).tolist()
    sketcher = ThreadPoolExecutor(1)
    try:
        sketched = {word: sketcher.submit(sketches.to_store, graph, keys[word]) for word in frequent}
        links, used_alike = _link_neighbours(graph, run, meanings, uses, pool, progress)

        def cell(word: int) -> Row:
            return {
                **sides[0].properties(word),
                **sides[1].properties(word),
                "spaces": as_bytes(uses.spaces[word]),
                "evidence": float(evidence[word]),
                "usedAlike": used_alike[word],
                "pool": f"{run} {upos_of(keys[word])}" if pool[word] else None,
                "sketch": sketched.pop(word).result() if word in sketched else None,
            }

        write_meanings(graph, meanings, range(len(keys)), progress)
        with in_background() as start:
            for batch in progress.batches("Writing profiles", range(len(keys)), WORDS_PER_WRITE):
                cells = list(map(cell, batch))
                start(graph.write, "write/lymphocytes", run=run, key=[keys[word] for word in batch], properties=cells)
    finally:
        sketcher.shutdown(cancel_futures=True)
    weights = {f"{name}Weight": weight for name, weight in blend_weights().items()}
    serve(graph, "lymphocytes", run, weights | weighting.properties())
    graph.run_script("write/drop_old_similar", run=run)
    finish(graph, "lymphocytes")
    return Linked(len(keys), links)


def write_meanings(graph: Graph, meanings: Meanings, words: Sequence[int], progress: Progress) -> None:
    with in_background() as start:
        for batch in progress.batches("Describing words", words, BATCH_ROWS):
            properties = [meanings.properties(word) for word in batch]
            start(graph.write, "write/meanings", key=[meanings.keys[word] for word in batch], properties=properties)


def _link_neighbours(
    graph: Graph, run: str, meanings: Meanings, uses: Uses, pool: NDArray[np.bool_], progress: Progress
) -> tuple[int, defaultdict[int, list[str]]]:
    """Write the links by `similarity`. Returns their number, and each word's neighbours by `lymphocyte`."""
    keys, links, by_use = meanings.keys, 0, defaultdict(list)
    with progress.task("Finding similar words", len(keys)) as advance, in_background() as start:
        for blocks in batches_of(nearest(meanings, uses, pool), lambda block: len(block[1].word), LINKS_PER_WRITE):
            start(_write_links, graph, run, keys, [similar for _, similar, _ in blocks])
            for words, similar, used_alike in blocks:
                for word, other in zip(used_alike.word.tolist(), used_alike.neighbour.tolist(), strict=True):
                    by_use[word].append(keys[other])
                links += len(similar.word)
                advance(len(words))
    return links, by_use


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


def _write_links(graph: Graph, run: str, keys: Sequence[str], blocks: list[Neighbours]) -> None:
    owners = np.concatenate([block.word for block in blocks])
    starts = np.flatnonzero(np.diff(owners, prepend=-1))
    graph.write(
        "write/similar",
        run=run,
        word=[keys[word] for word in owners[starts]],
        starts=[*starts.tolist(), len(owners)],
        neighbour=[keys[word] for block in blocks for word in block.neighbour],
        **{name: np.concatenate([block.figures[name] for block in blocks]).tolist() for name in blocks[0].figures},
    )
