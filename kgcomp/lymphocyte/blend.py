"""How the signals make up `similarity`. `cypher/similar_pairs.cypher` holds the same formula.

Meaning comes first, from word vectors and WordNet. Like use in the corpus then closes part of the gap to 1,
and the more often the corpus has both words, the larger that part.
"""

import json
from collections.abc import Mapping
from importlib import resources
from typing import Any

import numpy as np
from numpy.typing import NDArray

HALF_EVIDENCE = 20  # uses of a word at which the corpus has half its full say
MEANING = ("vectors", "senses", "concepts")
USE = ("lymphocyte", "spaces")

Signals = Mapping[str, NDArray[Any]]


def blend_weights() -> dict[str, float]:
    """Fitted by `scripts/fit_blend.py`."""
    weights: dict[str, float] = json.loads(resources.files(__package__).joinpath("blend.json").read_bytes())
    return weights


def blend(signals: Signals, weights: Mapping[str, float]) -> NDArray[np.float32]:
    """Cosines are at least 0. Where WordNet has only one of two words, `senses` repeats `vectors`, and where it
    has neither, so does the root of `concepts`."""
    shaped = {name: signals[name] for name in ("vectors", "senses")} | {"concepts": np.sqrt(signals["concepts"])}
    meaning = sum(weights[name] * shaped[name] for name in MEANING) / (sum(weights[name] for name in MEANING) or 1)
    use = weights["lymphocyte"] * np.sqrt(signals["lymphocyte"]) + weights["spaces"] * signals["spaces"] ** 2
    similarity: NDArray[np.float32] = meaning + (1 - meaning) * signals["evidence"] * use
    similarity[signals["opposite"].astype(bool)] *= 1 - weights["opposite"]
    return similarity
