"""Fetch what the derived steps will need, so that a failed download stops a build before it writes."""

from kgcomp.lexicon.masked_model import MaskedModel
from kgcomp.lexicon.senses import load_senses
from kgcomp.lexicon.vectors import encoder_for, word_vectors
from kgcomp.progress import Progress


def prefetch(keys: set[str], language: str, teacher: str | None, progress: Progress) -> None:
    if language == "en":
        load_senses(progress)
    word_vectors(sorted(keys), encoder_for(language), progress)
    if teacher:
        MaskedModel(teacher, progress)
