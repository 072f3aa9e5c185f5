"""Pair each English word with the words that might stand in for it, and describe each pair for the ranker."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from kgcomp.candidates.vetoes import Vetoes
from kgcomp.corpus.words import upos_of
from kgcomp.lexicon.dictionary import is_offensive, upos_share
from kgcomp.lexicon.frequency import zipf
from kgcomp.lexicon.links import Links
from kgcomp.lexicon.matrices import Matrix, matrix_of, paired_dots, unit
from kgcomp.lexicon.vectors import Vectors
from kgcomp.lexicon.wordnet import WordNet
from kgcomp.lymphocyte.meanings import Meanings
from kgcomp.selection import best_of_rows

VECTOR_NEIGHBOURS = 15
MIN_NEIGHBOUR_ZIPF = 3.0  # people seldom offer a rarer word unless it is a true synonym
WORDS_PER_BLOCK = 500

Ints = NDArray[np.int64]


@dataclass(frozen=True)
class Pairs:
    """Parallel columns, one entry for each word and candidate, in order of word. Both index `keys`."""

    keys: Sequence[str]
    word: Ints
    candidate: Ints
    source: NDArray[np.str_]  # the kind of WordNet link that does most to join them, or of neighbour
    properties: dict[str, Vectors]  # what the edge keeps for the later stages
    features: dict[str, Vectors]


def candidate_pairs(
    meanings: Meanings,
    offered: NDArray[np.bool_],
    used_alike: Mapping[str, list[str]],
    wordnet: WordNet,
) -> Pairs:
    """WordNet's links, vector neighbours and lymphocyte neighbours, less opposites and respellings."""
    keys = meanings.keys
    links = Links(wordnet, keys, {s.number for s in wordnet.synsets.values() if is_offensive(wordnet, s)})
    words = _word_features(keys, links, wordnet)
    vectors, senses = unit(meanings.vectors), unit(meanings.senses)
    usual = words["zipf"] + np.log10(words["upos share"] + 1e-3)
    near = _nearest(keys, vectors, senses, 0.12 * usual.clip(max=5), offered & (usual >= MIN_NEIGHBOUR_ZIPF))
    rows = {key: row for row, key in enumerate(keys)}
    alike = [(rows[a], rows[b], 1.0) for a, found in used_alike.items() for b in found if a in rows and b in rows]
    strengths = {step: links.strength(step) for step in links.steps}
    proposed: Any = sum(strengths.values()) + near + matrix_of(alike, near.shape)
    word, candidate = (proposed.sign() > meanings.opposites.sign()).sorted_indices().nonzero()
    kept = offered[candidate] & ~Vetoes(keys, meanings.tones).forbid(word, candidate)
    at = word, candidate = word[kept], candidate[kept]

    both = np.stack([strength[at] for strength in strengths.values()])
    forward = np.stack([(links.shares @ step @ links.members.T)[at] for step in links.steps.values()])
    backward = np.stack([(links.members @ step @ links.shares.T)[at] for step in links.steps.values()])
    features = {
        f"{step} {name}": np.log(values[row] + 0.003)
        for row, step in enumerate(links.steps)
        for name, values in (("both", both), ("forward", forward), ("backward", backward))
    }
    features |= {f"word {name}": words[name][word] for name in words if name != "upos share"}
    features |= {f"candidate {name}": words[name][candidate] for name in words if not name.isupper()}
    features |= {
        "cosine": paired_dots(vectors, word, vectors, candidate),
        "senses": paired_dots(senses, word, senses, candidate),
        "word in senses": paired_dots(vectors, word, senses, candidate),
        "candidate in senses": paired_dots(senses, word, vectors, candidate),
        "concepts": np.sqrt(meanings.concepts[word].multiply(meanings.concepts[candidate]).sum(axis=1)),
        "linked": both.any(axis=0),
        "same tone": meanings.tones[word] * meanings.tones[candidate],
    }
    closeness = features["cosine"] + 1.5 * features["senses"] + 0.12 * usual.clip(max=5)[candidate]
    closest = np.full(len(keys), -np.inf, np.float32)
    np.maximum.at(closest, word, closeness)
    features["below closest"] = closeness - closest[word]

    best = both.argmax(axis=0), np.arange(len(word))
    unlinked = np.where(near[at] > 0, "vector", "lymphocyte")
    sources = np.where(features["linked"], np.array(list(links.steps))[best[0]], unlinked)
    properties = {name: features[name] for name in ("cosine", "senses")}
    properties |= {"overlap": forward[best].clip(max=1), "reverseOverlap": backward[best].clip(max=1)}
    return Pairs(
        keys, word, candidate, sources, properties, {name: v.astype(np.float32) for name, v in features.items()}
    )


def _nearest(
    keys: Sequence[str], vectors: Vectors, senses: Vectors, bonus: Vectors, among: NDArray[np.bool_]
) -> Matrix:
    tags, found = np.array([upos_of(key) for key in keys]), []
    for tag in np.unique(tags[among]):
        words, others = np.flatnonzero(tags == tag), np.flatnonzero((tags == tag) & among)
        columns = np.c_[vectors[others], 1.5 * senses[others]].T
        for block in np.array_split(words, len(words) // WORDS_PER_BLOCK + 1):
            scores = np.hstack([vectors[block], senses[block]]) @ columns + bonus[others]
            row, column = best_of_rows(scores, VECTOR_NEIGHBOURS + 1)  # one is the word itself
            found.append([block[row], others[column]])
    word, other = np.concatenate(found, axis=1)
    return sparse.csr_array((np.ones(len(word), np.float32), (word, other)), (len(keys), len(keys)))


def _word_features(keys: Sequence[str], links: Links, wordnet: WordNet) -> dict[str, Vectors]:
    features = {
        "zipf": [zipf(key) for key in keys],
        "tagged": np.log1p([sum(sense.weight for sense in wordnet.senses.get(key, [])) for key in keys]),
        "main sense": links.shares.max(axis=1).toarray().ravel(),
        "sense count": np.log1p(links.members.sum(axis=1)),
        "upos share": [upos_share(wordnet, key) for key in keys],
        **{upos: [upos_of(key) == upos for key in keys] for upos in ("NOUN", "VERB", "ADJ")},
    }
    return {name: np.array(values, np.float32) for name, values in features.items()}
