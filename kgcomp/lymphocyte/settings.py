"""How the profiles are to be weighted. Importing this needs no numerical library."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from kgcomp.errors import InputError

WEIGHTS = ("ppmi", "clonal")
MAX_SENTENCES = 20_000
_PROPERTIES = {"weights": "profileWeights", "sentences": "clonalSentences", "seed": "clonalSeed"}


@dataclass(frozen=True)
class Weighting:
    weights: str = "ppmi"
    sentences: int = 1_000  # that clonal selection learns from
    seed: int = 0

    def __post_init__(self) -> None:
        if self.weights not in WEIGHTS:
            raise InputError(f"There are no weights {self.weights!r}.\nUse one of: {', '.join(WEIGHTS)}.")
        if not 1 <= self.sentences <= MAX_SENTENCES:
            raise InputError(f"--sentences is {self.sentences}.\nGive a number from 1 to {MAX_SENTENCES:,}.")
        if not 0 <= self.seed < 2**63:
            raise InputError(f"--seed is {self.seed}.\nGive a number from 0 to {2**63 - 1:,}.")

    @classmethod
    def last_of(cls, store: Mapping[str, Any]) -> "Weighting":
        return cls(**{field: store[name] for field, name in _PROPERTIES.items() if name in store})

    def properties(self) -> dict[str, Any]:
        return {name: getattr(self, field) for field, name in _PROPERTIES.items()}
