"""What a training run is asked to do. Importing this needs no torch."""

import math
from dataclasses import dataclass, replace
from typing import Any

from kgcomp.errors import InputError

PRESETS = ("default", "paper")
ENERGIES = ("bilinear", "biaffine", "linear", "euclidean")
DEFAULT_TEACHER = "distilbert/distilbert-base-uncased"
NO_TEACHER = "none"
PAPER_OPTIONS = ("energy", "shared_energy", "ks", "kr", "alpha", "weight_decay")
MAX_NEGATIVES = 100


@dataclass(frozen=True)
class Settings:
    preset: str = "default"
    vectors: str | None = None  # a model's name or a file; None is the language's own encoder
    teacher: str | None = None  # None is DistilBERT for the default preset in English, and otherwise no teacher
    epochs: int = 30  # at most
    seed: int = 0
    energy: str = "bilinear"
    shared_energy: bool = False  # one energy for all relations, not one for each meta type
    ks: int = 6
    kr: int = 3
    alpha: float = 3.0
    weight_decay: float = 1e-7  # the paper's λ

    @classmethod
    def of(cls, **given: Any) -> "Settings":
        """From a user's options, where None means the default."""
        given = {name: value for name, value in given.items() if value is not None}
        given |= {name: str(given[name]) for name in ("vectors", "teacher") if name in given}  # may be paths
        settings = cls(**given)
        if settings.preset == "default" and (misplaced := [name for name in PAPER_OPTIONS if name in given]):
            raise InputError(
                f"{_flag(misplaced[0])} belongs to the paper's model.\nAdd --preset paper, or leave it out."
            )
        return settings

    def __post_init__(self) -> None:
        for name, choices in (("preset", PRESETS), ("energy", ENERGIES)):
            if getattr(self, name) not in choices:
                raise InputError(f"There is no {name} {getattr(self, name)!r}.\nUse one of: {', '.join(choices)}.")
        limits = {"epochs": (1, 10**6), "seed": (0, 2**63 - 1), "ks": (1, MAX_NEGATIVES), "kr": (0, MAX_NEGATIVES)}
        for name, (low, high) in (limits | {"alpha": (0, 1000), "weight_decay": (0, 1000)}).items():
            if math.isnan(value := getattr(self, name)) or not low <= value <= high:
                raise InputError(f"{_flag(name)} is {value}.\nGive a number from {low} to {high:,}.")
        if "" in (self.teacher, self.vectors):
            raise InputError("--teacher or --vectors is empty.\nGive a name, or leave the option out.")
        if self.preset == "paper" and self.teacher_for("en"):
            raise InputError("The paper's model has no teacher.\nLeave out --teacher, or `train` the default preset.")

    def taught_by(self, teacher: str | None) -> "Settings":
        return self if teacher is None else replace(self, teacher=str(teacher))

    def teacher_for(self, language: str | None) -> str | None:
        if self.teacher is None:
            return DEFAULT_TEACHER if self.preset == "default" and language == "en" else None
        return None if self.teacher.lower() == NO_TEACHER else self.teacher


def _flag(name: str) -> str:
    return "--lambda" if name == "weight_decay" else f"--{name.replace('_', '-')}"
