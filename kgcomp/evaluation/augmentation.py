"""Did the paraphrases help? Train a quick classifier with and without them, on several draws of the rows."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline

from kgcomp.augment.dataset import Entry
from kgcomp.augment.formats import open_table
from kgcomp.augment.text_column import find_column
from kgcomp.errors import InputError
from kgcomp.progress import Progress
from kgcomp.results import Gain

SEEDS = 5
HELD_OUT = 0.25
MIN_ROWS = 20
MAX_CLASSES = 1_000
RESAMPLES = 2_000


class Labelled(NamedTuple):
    entries: list[Entry]
    labels: list[str]

    @property
    def texts(self) -> list[str]:
        return [str(entry.text) for entry in self.entries]

    def part(self, rows: Sequence[int]) -> "Labelled":
        return Labelled([self.entries[row] for row in rows], [self.labels[row] for row in rows])


def read_labelled(path: Path, column: str | None, label: str) -> Labelled:
    """The rows that have a text and a label."""
    entries = list(open_table(path, column).entries())
    name = find_column(list(dict.fromkeys(name for entry in entries for name in entry.kept)), label, str(path))
    entries = [entry for entry in entries if str(entry.text).strip() and entry.kept.get(name) not in (None, "")]
    data = Labelled(entries, [str(entry.kept[name]).strip() for entry in entries])
    if len(entries) < MIN_ROWS or not 1 < len(set(data.labels)) <= min(MAX_CLASSES, len(entries) / 2):
        raise InputError(
            f"{path} has {len(entries):,} labelled rows in {len(set(data.labels)):,} classes.\n"
            f"Give at least {MIN_ROWS} rows, with --label naming a column of 2 to {MAX_CLASSES:,} classes."
        )
    return data


def split(data: Labelled) -> tuple[Labelled, Labelled]:
    """Rows to train and to test on. Copies of one text stay on one side."""
    texts = data.texts
    distinct = list(dict.fromkeys(texts))
    held = {
        distinct[at] for at in np.random.default_rng(0).permutation(len(distinct))[: int(HELD_OUT * len(distinct)) + 1]
    }
    train, test = ([row for row, text in enumerate(texts) if (text in held) == side] for side in (False, True))
    return data.part(train), data.part(test)


def without(train: Labelled, test: Labelled) -> Labelled:
    """The rows whose text is not also a test row's."""
    held = set(test.texts)
    rows = [row for row, text in enumerate(train.texts) if text not in held]
    if len(rows) < 2:
        raise InputError("The texts to train on are all among those to test on.\nGive other texts as --test, or none.")
    return train.part(rows)


def draws(rows: int, size: int) -> list[list[int]]:
    return [np.random.default_rng(seed).permutation(rows)[:size].tolist() for seed in range(SEEDS)]


def compare(
    train: Labelled,
    test: Labelled,
    drawn: list[list[int]],
    paraphrases: Mapping[int, list[str]],
    fraction: float,
    progress: Progress,
) -> Gain:
    """Duplication adds a copy of a row for each of its paraphrases, so both train on equally many rows."""
    texts, right = train.texts, []
    for [rows] in progress.batches(f"Training on {fraction:.0%} of the rows", drawn, 1):
        added = [(row, text) for row in rows for text in paraphrases[row]]
        own = [(row, texts[row]) for row in rows]
        sets = own, own + [(row, texts[row]) for row, _ in added], own + added
        right.append(
            [_is_right([t for _, t in chosen], [train.labels[row] for row, _ in chosen], test) for chosen in sets]
        )
    plain, duplicated, augmented = np.array(right, float).transpose(1, 0, 2)
    gains = augmented - max(plain, duplicated, key=np.mean)
    random = np.random.default_rng(0)  # both the draws and the test rows are resampled
    means = [
        random.choice(random.choice(gains, len(gains)).mean(axis=0), len(test.labels)).mean() for _ in range(RESAMPLES)
    ]
    low, high = np.percentile(means, [2.5, 97.5]).tolist()
    verdict = "helped" if low > 0 else "hurt" if high < 0 else "no clear effect"
    sizes = len(drawn[0]), sum(len(paraphrases[row]) for rows in drawn for row in rows) // len(drawn)
    accuracies = float(plain.mean()), float(duplicated.mean()), float(augmented.mean())
    return Gain(fraction, *sizes, *accuracies, float(gains.mean()), low, high, verdict)


def _is_right(texts: list[str], labels: list[str], test: Labelled) -> NDArray[np.bool_]:
    predicted = np.full(len(test.labels), labels[0], object)
    if len(set(labels)) > 1:
        # A Chinese or Japanese character is a token, and so is any other word or mark.
        words = TfidfVectorizer(ngram_range=(1, 2), sublinear_tf=True, token_pattern="[\u3040-\u9fff]|\\w+|\\S")
        model = make_pipeline(words, LogisticRegression(C=10, solver="newton-cg", tol=1e-3)).fit(texts, labels)
        predicted = model.predict(test.texts)
    right: NDArray[np.bool_] = predicted == np.array(test.labels)
    return right
