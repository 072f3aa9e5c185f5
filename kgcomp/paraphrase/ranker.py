"""The ranker's three stages, which `scripts/fit_ranker.py` fits. Each gives the log odds that a person would offer
a substitute: `meaning` for a pair of words, `context` for a slot (in Cypher), and `teacher` for a whole sentence."""

import json
from collections.abc import Mapping
from functools import cache
from importlib import resources
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Stage = dict[str, Any]


@cache
def ranker() -> dict[str, Any]:
    stages: dict[str, Any] = json.loads(resources.files("kgcomp.paraphrase").joinpath("ranker.json").read_bytes())
    return stages


def log_odds(stage: Stage, features: Mapping[str, ArrayLike]) -> NDArray[np.float64]:
    """One layer of tanh units beside a linear term. Each input's first weight, and the bias's, is the linear one."""
    weights = np.array(list(stage["inputs"].values()))
    sums = np.array([features[name] for name in stage["inputs"]]).T @ weights + stage["bias"]
    odds: NDArray[np.float64] = sums[:, 0] + np.tanh(sums[:, 1:]) @ np.array(stage["output"])
    return odds


def chance(odds: ArrayLike) -> NDArray[np.float64]:
    return 0.5 + 0.5 * np.tanh(np.divide(odds, 2))
