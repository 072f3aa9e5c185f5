"""Word vectors: from a file, or from a sentence encoder applied once to each lemma and cached between stores."""

import json
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import quote

import numpy as np
from filelock import FileLock
from numpy.typing import NDArray
from safetensors import SafetensorError
from safetensors.numpy import load_file, save_file

from kgcomp.corpus.words import lemma_of
from kgcomp.downloads.hub import loading
from kgcomp.lexicon.matrices import unit
from kgcomp.lexicon.vector_files import is_vector_file, read_vectors
from kgcomp.progress import Progress
from kgcomp.settings import cache_dir

ENGLISH_ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
MULTILINGUAL_ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"

Vectors = NDArray[np.float32]


def encoder_for(language: str | None) -> str:
    return ENGLISH_ENCODER if language == "en" else MULTILINGUAL_ENCODER


def word_vectors(keys: Sequence[str], source: str, progress: Progress) -> Vectors:
    """A unit vector for each key's lemma, from an encoder or from a file; zeros for a word that the file lacks."""
    lemmas = [lemma_of(key) for key in keys]
    if is_vector_file(source):
        with progress.task(f"Reading {Path(source).name}"):
            return unit(read_vectors(Path(source), lemmas))
    if Path(source).is_dir():  # a model in a folder may change, so it is not cached
        return unit(_encode(lemmas, source, progress))
    return unit(_cached(lemmas, source, progress))


def _cached(lemmas: list[str], encoder: str, progress: Progress) -> NDArray[np.float16]:
    path = cache_dir() / "vectors" / f"{quote(encoder.removeprefix('sentence-transformers/'), '')[:200]}.safetensors"
    with progress.holding(FileLock(path.with_suffix(".lock")), "another command to compute word vectors"):
        known, table = _read(path)
        if missing := sorted(set(lemmas).difference(known)):
            encoded = _encode(missing, encoder, progress)
            known, table = known + missing, np.concatenate([table.reshape(-1, encoded.shape[1]), encoded])
            _write(path, known, table)
    rows = {lemma: row for row, lemma in enumerate(known)}
    return table[[rows[lemma] for lemma in lemmas]]


def _encode(lemmas: list[str], encoder: str, progress: Progress) -> NDArray[np.float16]:
    with loading(encoder, progress):
        model = _load(encoder)
    # Batches of lemmas with equally many word pieces need no padding, which would double the work.
    lengths = np.array([len(ids) for ids in model.tokenizer(lemmas, truncation=True).input_ids])
    table = np.empty((len(lemmas), len(model.encode("a", show_progress_bar=False))), np.float16)
    for rows in progress.batches("Computing word vectors", np.argsort(lengths, kind="stable").tolist(), 256):
        table[rows] = model.encode([lemmas[row] for row in rows], batch_size=len(rows), show_progress_bar=False)
    return table


@cache
def _load(encoder: str) -> Any:
    from sentence_transformers import SentenceTransformer

    return SentenceTransformer(encoder)


def _read(path: Path) -> tuple[list[str], NDArray[np.float16]]:
    try:
        tensors = load_file(path)
    except (FileNotFoundError, SafetensorError):
        return [], np.empty((0, 0), np.float16)
    return json.loads(tensors["lemmas"].tobytes()), tensors["vectors"]


def _write(path: Path, lemmas: list[str], table: NDArray[np.float16]) -> None:
    draft = path.with_suffix(".new")
    save_file({"lemmas": np.frombuffer(json.dumps(lemmas).encode(), np.uint8), "vectors": table}, draft)
    draft.chmod(0o600)  # it lists the words of the user's corpora
    draft.replace(path)
