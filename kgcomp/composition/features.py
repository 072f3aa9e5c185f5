"""What a model is told about a word from outside the corpus."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import torch
from torch import Tensor

from kgcomp.composition.settings import Settings
from kgcomp.corpus.words import UPOS, lemma_of, upos_of
from kgcomp.lexicon.frequency import frequencies
from kgcomp.lexicon.masked_model import MaskedModel
from kgcomp.lexicon.vector_files import is_vector_file
from kgcomp.lexicon.vectors import encoder_for, word_vectors
from kgcomp.progress import Progress

SHARES = 3e-8, 1e-3  # of running text; beyond these, general frequency says little more
TYPICAL_SHARE = 5e-6


class Features(NamedTuple):
    keys: Sequence[str]
    blocks: list[Tensor]  # one matrix for each source of vectors; a zero row is a word that the source lacks
    commonness: Tensor  # log frequency in the language at large, 0 for a middling word

    def part(self, rows: slice) -> "Features":
        return Features(self.keys[rows], [block[rows] for block in self.blocks], self.commonness[rows])


@dataclass(frozen=True)
class Sources:
    language: str | None
    vectors: str
    teacher: str | None

    @classmethod
    def chosen(cls, settings: Settings, language: str | None) -> "Sources":
        teacher = settings.teacher_for(language)
        return cls(language, _anywhere(settings.vectors or encoder_for(language)), teacher and _anywhere(teacher))

    def features(self, keys: Sequence[str], progress: Progress, width: int | None = None) -> Features:
        """Given the `width` of all the blocks, a file of vectors that has gone counts as one that lacks the words."""
        teacher = MaskedModel(self.teacher, progress) if self.teacher else None
        blocks = [teacher.piece_vectors(teacher.pieces(list(map(lemma_of, keys))))] if teacher else []
        if width and is_vector_file(self.vectors) and not Path(self.vectors).exists():
            progress.note(f"The model's vectors, {self.vectors}, are not here, so new words get only a rough score.")
            blocks.insert(0, torch.zeros(len(keys), width - sum(block.size(1) for block in blocks)))
        else:
            blocks.insert(0, torch.from_numpy(word_vectors(keys, self.vectors, progress)))
        known = frequencies(self.language)
        shares = torch.tensor([known.get(lemma_of(key), 0.0) if known else TYPICAL_SHARE for key in keys])
        return Features(keys, blocks, (shares.clamp(*SHARES) / TYPICAL_SHARE).log())


def upos_index(keys: Sequence[str]) -> Tensor:
    """Each key's place in `UPOS`; a tag from outside UD counts as X."""
    places = {upos: place for place, upos in enumerate(UPOS)}
    return torch.tensor([places.get(upos_of(key), places["X"]) for key in keys], dtype=torch.long)


def _anywhere(source: str) -> str:
    """A model's name, or a path that holds from any folder."""
    path = Path(source).expanduser()
    return str(path.absolute()) if path.exists() else source
