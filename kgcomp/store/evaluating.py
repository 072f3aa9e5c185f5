"""The methods that measure quality on the user's files."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from kgcomp.corpus.inputs import read_texts
from kgcomp.display import Records
from kgcomp.errors import InputError
from kgcomp.graph.state import RANKING_STEPS
from kgcomp.paraphrase.settings import Rewriting
from kgcomp.results import Gain, Measure
from kgcomp.store.base import positive
from kgcomp.store.rewriting import RewritingMethods

FRACTIONS = (0.1, 0.4, 1.0)


class EvaluatingMethods(RewritingMethods):
    def evaluate_composition(
        self, test: str | Path, *, dev: str | Path | None = None, seed: int = 0
    ) -> Records[Measure]:
        """The three-way and ranking tests on a treebank, with thresholds from `dev` or from the file's other half."""
        self._state("train")
        from kgcomp.composition.handover import evaluate

        files = Path(test).expanduser(), Path(dev).expanduser() if dev else None
        return Records(evaluate(self._graph, *files, seed, self._progress))

    def evaluate_similarity(self, *ratings: str | Path) -> Records[Measure]:
        """The ablation table for each file of ratings; with none, the neighbours' precision against WordNet."""
        from kgcomp.evaluation.similarity import ablation, neighbour_precision

        language = self._state("lymphocytes").language
        if ratings:
            paths = [Path(path).expanduser() for path in ratings]
            return Records(row for path in paths for row in ablation(self._graph, language, path, self._progress))
        if language != "en":
            raise InputError("Only English has a WordNet to judge neighbours by.\nGive a file of rated pairs.")
        return Records(neighbour_precision(self._graph, self._progress))

    def evaluate_substitution(self, items: str | Path, **options: Any) -> Records[Measure]:
        """P@1, and the precision and coverage of the swaps that `paraphrase` would accept, against people's answers."""
        from kgcomp.evaluation.substitution import measure

        asked, state = Rewriting(**options), self._state(*RANKING_STEPS)
        return Records(measure(self._graph, state, Path(items).expanduser(), asked, self._progress))

    def evaluate_paraphrase(
        self,
        texts: str | Path,
        *,
        limit: int = 300,
        against: Sequence[str | Path] = (),
        entailment: bool = True,
        **options: Any,
    ) -> Records[Measure]:
        """Judge paraphrases of up to `limit` texts from all through a file, beside Sem and other systems' outputs."""
        from kgcomp.evaluation.paraphrase import measure, sem_baseline
        from kgcomp.item_files import read_pairs

        asked = replace(Rewriting(**options), n=1)
        if self._state().language != "en":
            raise InputError("The models that judge paraphrases know only English.\nUse `evaluate augmentation`.")
        others = {Path(path).name: read_pairs(Path(path).expanduser()) for path in against}
        every: list[Any] = [text for text in read_texts(Path(texts).expanduser()) if text]
        size = min(positive("limit", limit), len(every))
        ranker, parsed = self._parsed([every[at * len(every) // size] for at in range(size)], not asked.needs_teacher)
        found = self._paraphrase(ranker, parsed, asked)
        nearest = sem_baseline(parsed, found, asked.seed, self._progress)
        systems = {
            "kgcomp": [(p.source, p.text) for p in found],
            "Sem": [(p.source, text) for p, text in zip(found, nearest, strict=True)],
        }
        coverage = Measure("texts paraphrased", "kgcomp", size, len(found) / size if size else None, None)
        judged = (
            measure(name, pairs[:limit], entailment, self._progress) for name, pairs in (systems | others).items()
        )
        return Records([coverage, *(row for rows in judged for row in rows)])

    def evaluate_augmentation(
        self,
        data: str | Path,
        *,
        test: str | Path | None = None,
        column: str | None = None,
        label: str = "label",
        fractions: Sequence[float] = FRACTIONS,
        **options: Any,
    ) -> Records[Gain]:
        """A classifier's accuracy with and without paraphrases, on `test` or on a quarter of the rows held out."""
        from kgcomp.edits import apply_edits
        from kgcomp.evaluation.augmentation import compare, draws, read_labelled, split, without

        asked = Rewriting(**options)
        if not fractions or not all(0 < fraction <= 1 for fraction in fractions):
            raise InputError("A fraction of the rows must be above 0 and at most 1.\nGive one such as 0.1.")
        train = read_labelled(Path(data).expanduser(), column, label)
        train, held = split(train) if test is None else (train, read_labelled(Path(test).expanduser(), column, label))
        train = without(train, held)
        size, texts = len(train.labels), train.texts
        drawn = {fraction: draws(size, max(round(fraction * size), 2)) for fraction in fractions}
        used = sorted({row for found in drawn.values() for rows in found for row in rows})
        variants = zip(used, self._variants(asked, train.part(used).entries), strict=True)
        paraphrases = {row: [apply_edits(texts[row], edits) for edits in found] for row, found in variants}
        return Records(compare(train, held, rows, paraphrases, share, self._progress) for share, rows in drawn.items())
