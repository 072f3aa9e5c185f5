"""How common word forms are in a language at large."""

from functools import cache

from wordfreq import available_languages, get_frequency_dict


def frequency(form: str) -> float:
    """The share of running English text that is this word form."""
    return frequencies("en").get(form, 0.0)


@cache
def frequencies(language: str | None) -> dict[str, float]:
    """Empty for a language that wordfreq lacks."""
    return get_frequency_dict(language) if language and language in available_languages() else {}
