"""How common word forms are in a language at large."""

import math
from functools import cache

from kgcomp.corpus.words import lemma_of


def frequency(form: str) -> float:
    """The share of running English text that is this word form."""
    return frequencies("en").get(form, 0.0)


def zipf(key: str) -> float:
    """The power of ten of an English lemma's uses in a billion words."""
    return math.log10(frequency(lemma_of(key)) * 1e9 + 1)


@cache
def frequencies(language: str | None) -> dict[str, float]:
    """Empty for a language that wordfreq lacks."""
    from wordfreq import available_languages, get_frequency_dict

    return get_frequency_dict(language) if language and language in available_languages() else {}
