"""The ranker's logistic weights, which `scripts/fit_ranker.py` fits."""

import json
from importlib import resources


def ranker_weights() -> dict[str, dict[str, float]]:
    """By stage: `meaning` (a pair of words), `context` (a slot, in Cypher) and `teacher` (a whole sentence)."""
    weights: dict[str, dict[str, float]] = json.loads(
        resources.files("kgcomp.paraphrase").joinpath("ranker.json").read_bytes()
    )
    return weights
