"""The `lymphocytes` step: write each word's profiles and its nearest words."""

import math
from collections.abc import Sequence
from typing import Any

from kgcomp.graph.bulk import read_edges
from kgcomp.graph.connection import Graph
from kgcomp.graph.state import State, begin, finish, serve
from kgcomp.lexicon.links import Matrix
from kgcomp.lexicon.vectors import encoder_for, word_vectors
from kgcomp.lexicon.wordnet import load_wordnet
from kgcomp.lymphocyte.profiles import Profiles, learn_profiles
from kgcomp.lymphocyte.similarity import WEIGHTS, Meanings, nearest
from kgcomp.progress import Progress
from kgcomp.results import Linked

WORDS_PER_WRITE = 2_000


def write_lymphocytes(graph: Graph, state: State, progress: Progress) -> Linked:
    edges = read_edges(graph)
    keys = edges.words
    wordnet = load_wordnet(progress) if state.language == "en" else None
    meanings = Meanings.of(keys, word_vectors(keys, encoder_for(state.language), progress), wordnet)
    paratopes, idiotopes = learn_profiles(edges, "paratope"), learn_profiles(edges, "idiotope")

    run = begin(graph, "lymphocytes")
    links = 0
    with progress.task("Finding similar words", len(keys)) as advance:
        for size, found in nearest(keys, paratopes, idiotopes, meanings):
            columns = {
                "word": [keys[word] for word in found.word],
                "neighbour": [keys[word] for word in found.neighbour],
                **{name: getattr(found, name).tolist() for name in ("similarity", "paratope", "idiotope")},
            }
            graph.write_columns("write/similar", columns, run=run)
            links += len(found.word)
            advance(size)
    for words in progress.batches("Writing profiles", range(len(keys)), WORDS_PER_WRITE):
        graph.write(
            "write/profiles",
            key=[keys[word] for word in words],
            profiles=[_profile(paratopes, "paratope", w) | _profile(idiotopes, "idiotope", w) for w in words],
            vector=meanings.vectors[words].tolist(),
            synonyms=_listed(meanings.synonyms, words, keys),
            opposites=_listed(meanings.opposites, words, keys),
        )
    serve(graph, "lymphocytes", run, WEIGHTS)
    graph.run_script("write/drop_old_similar", run=run)
    finish(graph, "lymphocytes")
    return Linked(len(keys), links)


def _profile(profiles: Profiles, side: str, word: int) -> dict[str, Any]:
    features, weights = profiles.of(word)
    return {side: features, f"{side}Weights": weights, f"{side}Norm": math.hypot(*weights)}


def _listed(pairs: Matrix, words: Sequence[int], keys: list[str]) -> list[list[str]]:
    return [sorted(keys[other] for other in row) for row in pairs[words].tolil().rows]
