"""What WordNet says of each English word's meaning, in forms that can be compared by cosine.

None of it depends on a corpus, so it is computed once for all of WordNet's words and cached between stores.
"""

import hashlib
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

import numpy as np
from filelock import FileLock
from numpy.typing import NDArray
from safetensors import SafetensorError
from safetensors.numpy import load_file, save_file
from scipy import sparse

from kgcomp.corpus.words import CONTENT_UPOS, lemma_of, make_key, upos_of
from kgcomp.lexicon.matrices import Matrix, coded, matrix_of, scaled_rows, strongest, unit_rows
from kgcomp.lexicon.vectors import ENGLISH_ENCODER, word_vectors
from kgcomp.lexicon.wordnet import WordNet, load_wordnet
from kgcomp.progress import Progress
from kgcomp.settings import cache_dir

MAX_CONCEPTS = 32
CONCEPT_DECAY = 0.6  # for each link from a sense to a concept above or beside it
CONCEPT_DEPTH = 5
COMMON_SHARE = 1e-4  # of running text: a word this common counts half in a definition


@dataclass(frozen=True)
class Senses:
    """A row for each key, and an empty last one that stands for any other word."""

    keys: list[str]
    is_common: NDArray[np.bool_]  # whether it is one of the dictionary's words
    vectors: NDArray[np.int8]  # the mean vector of its synonyms, definitions, broader, narrower and derived words
    concepts: Matrix  # words × synsets: its senses and those above them, the rarer the heavier
    opposites: Matrix

    def rows(self, keys: Sequence[str]) -> NDArray[np.int64]:
        return np.array([self._rows.get(key, len(self.keys)) for key in keys], np.int64)

    def opposed(self, keys: Sequence[str]) -> Matrix:
        """Keys × keys. A name or function word, such as `North` or `up`, has the opposites of its lemma."""
        entries = [
            (at, self._rows[reading], 1.0)
            for at, key in enumerate(keys)
            for upos in ([upos_of(key)] if upos_of(key) in CONTENT_UPOS else CONTENT_UPOS)
            if (reading := make_key(lemma_of(key), upos)) in self._rows
        ]
        readings = matrix_of(entries, (len(keys), self.opposites.shape[0]))
        return readings @ self.opposites @ readings.T

    @cached_property
    def common(self) -> list[str]:
        return [self.keys[row] for row in np.flatnonzero(self.is_common)]

    @cached_property
    def _rows(self) -> dict[str, int]:
        return {key: row for row, key in enumerate(self.keys)}


def load_senses(progress: Progress) -> Senses:
    path = _cache_file()
    with progress.holding(FileLock(path.parent / "senses.lock"), "another command to describe WordNet's words"):
        try:
            return _read(path)
        except (FileNotFoundError, SafetensorError):
            _write(path, _describe(load_wordnet(progress), progress))
            return _read(path)


def _describe(wordnet: WordNet, progress: Progress) -> Senses:
    from kgcomp.lexicon.dictionary import common_words
    from kgcomp.lexicon.frequency import frequency
    from kgcomp.lexicon.links import Links

    common = common_words(wordnet)
    vectors = word_vectors(common, ENGLISH_ENCODER, progress)
    with progress.task("Describing WordNet's words"):
        keys = sorted(key for key in wordnet.senses if frequency(lemma_of(key)))
        links = Links(wordnet, [*keys, ""])
        is_common = np.isin(np.array([*keys, ""]), common)
        shares = scaled_rows(links.shares.power(0.5), lambda rows: rows.sum(axis=1))
        members, pointers = unit_rows(shares[is_common].T), links.pointers
        above = (pointers["broader"] + pointers["instance"] + links.steps["similar"] + pointers["group"]).sign()

        columns = {lemma_of(key): column for column, key in enumerate(common)}
        weights = [COMMON_SHARE / (COMMON_SHARE + frequency(lemma_of(key))) for key in common]
        defining = [
            (synset.number, columns[word], weights[columns[word]])
            for synset in wordnet.synsets.values()
            for word in re.findall("[a-z]+", synset.gloss)
            if word in columns
        ]
        around = (
            members
            + unit_rows(matrix_of(defining, members.shape))
            + unit_rows(above @ members)
            + (unit_rows(pointers["broader"].T @ members) + unit_rows(pointers["derived"] @ members)) / 2
        )
        described = coded((shares @ around).astype(np.float32) @ (vectors - vectors.mean(axis=0)))
        concepts = _concepts(links.shares, above, pointers["broader"] + pointers["instance"])
        return Senses(keys, is_common, described, concepts, links.opposites())


def _concepts(shares: Matrix, above: Matrix, broader: Matrix) -> Matrix:
    step = CONCEPT_DECAY * above
    reach = sparse.eye_array(above.shape[0], format="csr") + step
    for _ in range(CONCEPT_DEPTH - 1):
        step = CONCEPT_DECAY * (step @ broader)
        reach = reach.maximum(step)
    concepts = shares.power(0.35) @ reach
    rarity = np.log(shares.shape[0] / (1 + concepts.sign().sum(axis=0)))
    return unit_rows(strongest(concepts @ sparse.diags_array(rarity), MAX_CONCEPTS))


def _cache_file() -> Path:
    """Named after the code that computes it, so that no version reads another's."""
    code = b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py")))
    return cache_dir() / "vectors" / f"senses-{hashlib.sha256(code).hexdigest()[:12]}.safetensors"


@cache
def _read(path: Path) -> Senses:
    saved = load_file(path)
    concepts, opposites = (
        sparse.csr_array(tuple(saved[f"{name}.{part}"] for part in ("data", "indices", "indptr")), saved[name].tolist())
        for name in ("concepts", "opposites")
    )
    return Senses(saved["keys"].tobytes().decode().split(), saved["common"], saved["vectors"], concepts, opposites)


def _write(path: Path, senses: Senses) -> None:
    keys = np.frombuffer(" ".join(senses.keys).encode(), np.uint8)
    tensors = {"keys": keys, "common": senses.is_common, "vectors": senses.vectors}
    for name, matrix in (("concepts", senses.concepts), ("opposites", senses.opposites)):
        tensors[name] = np.array(matrix.shape)
        tensors |= {f"{name}.{part}": getattr(matrix, part) for part in ("data", "indices", "indptr")}
    save_file(tensors, draft := path.with_suffix(".new"))
    draft.replace(path)
