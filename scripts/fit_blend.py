"""Refit kgcomp/lymphocyte/blend.json, the weights of `similarity`, and print their cross-validated correlation.

    python scripts/fit_blend.py simverb3500-dev.tsv wordsim353-sim.tsv

KGCOMP_HOME must name a store built on a large English treebank. Run `kgcomp lymphocytes` afterwards.
The two weights of use in the corpus are kept as they are: ratings of general English would set them to 0.
"""

import json
import sys
import zlib
from pathlib import Path
from typing import Any

import numpy as np
from scipy.optimize import least_squares
from scipy.stats import spearmanr

from kgcomp.evaluation.similarity import pair_signals, read_ratings
from kgcomp.graph.connection import Graph
from kgcomp.graph.endpoints import Managed
from kgcomp.lymphocyte.blend import MEANING, Signals, blend, blend_weights
from kgcomp.progress import SILENT
from kgcomp.server.managed import ManagedServer
from kgcomp.settings import default_home

BLEND = Path(__file__).parents[1] / "kgcomp" / "lymphocyte" / "blend.json"
FOLDS = 10


def fit(files: list[tuple[Signals, Any, Any]], held_out: int | None) -> dict[str, float]:
    """Least squares, with each file's ratings on a scale of their own."""

    def weights(x: Any) -> dict[str, float]:
        return blend_weights() | dict(zip((*MEANING, "opposite"), [*x[:3] / x[:3].sum(), x[3]], strict=True))

    def errors(x: Any) -> Any:
        cases = [
            (blend(signals, weights(x))[fold != held_out], rated[fold != held_out]) for signals, rated, fold in files
        ]
        return np.concatenate([(np.polyval(np.polyfit(a, b, 1), a) - b) / b.std() for a, b in cases])

    return weights(least_squares(errors, np.full(4, 0.3), bounds=(0.01, 1)).x)


def main(paths: list[Path]) -> None:
    graph = Graph(Managed(ManagedServer(default_home(), SILENT)))
    files = []
    for pairs, ratings in map(read_ratings, paths):
        folds = np.array([zlib.crc32(first.encode()) % FOLDS for first, _, _ in pairs])
        files.append((pair_signals(graph, "en", pairs, SILENT)[0], np.array(ratings), folds))
    fitted = [fit(files, fold) for fold in range(FOLDS)]
    for path, (signals, rated, folds) in zip(paths, files, strict=True):
        predicted = np.choose(folds, [blend(signals, weights) for weights in fitted])
        print(f"{path.name}, folds split by first word: Spearman {spearmanr(predicted, rated).statistic:.3f}")
    BLEND.write_text(json.dumps({name: round(w, 3) for name, w in fit(files, None).items()}, indent=2) + "\n")


if __name__ == "__main__":
    main([Path(argument) for argument in sys.argv[1:]])
