"""What a paraphrase is asked to be. Importing this needs no numerical library."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from kgcomp.corpus.words import fold
from kgcomp.errors import InputError

METRICS = ("ranker", "cm", "cm+sem", "cm+rel")
STRATEGIES = ("best", "random", "chain")
DEFAULT_MIN_SCORE = 0.15
MAX_PARAPHRASES = 1_000


@dataclass(frozen=True)
class Rewriting:
    n: int = 1  # the most paraphrases of each text
    seed: int = 0
    min_score: float | None = None  # None is the default for the ranker, and 0 for the paper's metrics
    rate: float = 0.2  # the largest share of a sentence's words that may change; one always may
    graph_only: bool = False
    protect: Sequence[str] = ()  # words and phrases
    protect_patterns: Sequence[str] = ()  # regular expressions
    metric: str = "ranker"
    strategy: str | None = None  # None is `best` for the ranker, and `random` for the paper's metrics
    subtrees: bool = False

    def __post_init__(self) -> None:
        for name in ("protect", "protect_patterns"):
            given = getattr(self, name)
            object.__setattr__(self, name, (given,) if isinstance(given, str) else tuple(sorted(given)))
        object.__setattr__(self, "metric", self.metric.lower())
        strategy = (self.strategy or ("best" if self.metric == "ranker" else "random")).lower()
        object.__setattr__(self, "strategy", strategy)
        for name, choices in (("metric", METRICS), ("strategy", STRATEGIES)):
            if getattr(self, name) not in choices:
                raise InputError(f"There is no {name} {getattr(self, name)!r}.\nUse one of: {', '.join(choices)}.")
        if self.metric != "ranker" and strategy == "best":
            raise InputError(
                "The paper's metrics do not compare one slot with another.\nUse --strategy random or chain."
            )
        for flag, value, low, high in (
            ("-n", self.n, 1, MAX_PARAPHRASES),
            ("--min-score", self.least_score, 0, 1),
            ("--rate", self.rate, 0, 1),
        ):
            if not low <= value <= high:
                raise InputError(f"{flag} is {value}.\nGive a number from {low} to {high:,}.")
        _ = self.patterns

    @property
    def least_score(self) -> float:
        return self.min_score if self.min_score is not None else DEFAULT_MIN_SCORE * (self.metric == "ranker")

    @property
    def needs_teacher(self) -> bool:
        return self.metric == "ranker" and not self.graph_only

    @cached_property
    def protected_words(self) -> frozenset[str]:
        return frozenset(fold(word.strip()) for word in self.protect)

    @cached_property
    def patterns(self) -> list[re.Pattern[str]]:
        """What matches the protected texts that are more than one plain word, and then the user's own patterns."""
        longer = (text for text in self.protected_words if text and not (text.isascii() and text.isalpha()))
        phrases = sorted((r"\s+".join(map(re.escape, text.split())) for text in longer), key=len)
        # Only a Latin letter marks the inside of a word, since some scripts have no spaces. Matches may overlap.
        own = [rf"(?i)(?<![a-z])(?=((?:{'|'.join(reversed(phrases))}))(?![a-z]))"] if phrases else []
        try:
            return [re.compile(pattern) for pattern in (*own, *self.protect_patterns)]
        except re.error as error:
            raise InputError(f"{error.pattern!r} is not a regular expression: {error.msg}.\nCorrect it.") from error

    def most_edits(self, words: int) -> int:
        return max(int(self.rate * words + 1e-9), 1)
