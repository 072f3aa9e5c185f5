"""How common English word forms are."""

from functools import cache

from wordfreq import get_frequency_dict


def frequency(form: str) -> float:
    """The share of running English text that is this word form."""
    return _frequencies().get(form, 0.0)


@cache
def _frequencies() -> dict[str, float]:
    return get_frequency_dict("en")
