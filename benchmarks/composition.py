"""The served model's figures: three-way accuracy and SP-10K from `score`, and MRR from `evaluate composition`.

    python benchmarks/composition.py DATA [TREEBANK...]

DATA holds `ud/` and `plausibility/`. Without treebanks, this measures the store in KGCOMP_HOME, built on EWT train.
With them, it trains on EWT train and those, with the teacher and without, and needs no database. Ranking then keeps
to the triplets and tails of a model trained on EWT alone, so that the figures can be compared.
"""

import statistics
import sys
from collections.abc import Callable
from pathlib import Path

import torch
from offline import edges_of, ewt, values
from scipy.stats import spearmanr
from torch import Tensor

from kgcomp import Store
from kgcomp.composition.distillation import distil, sample_sentences
from kgcomp.composition.evaluation import Benchmark, Scorer
from kgcomp.composition.features import Sources
from kgcomp.composition.model import CompositionModel
from kgcomp.composition.settings import Settings
from kgcomp.composition.training import Training, choose_device
from kgcomp.composition.triplets import Triplets
from kgcomp.corpus.sentence import Sentence
from kgcomp.corpus.treebank import read_treebank
from kgcomp.item_files import read_columns
from kgcomp.lexicon.masked_model import MaskedModel
from kgcomp.progress import SILENT
from kgcomp.results import Measure

Named = list[tuple[str, str, str]]
TAGS = {"nsubj": ("VERB", "NOUN"), "obj": ("VERB", "NOUN"), "amod": ("NOUN", "ADJ")}


def plausibility(data: Path, score: Callable[[Named], list[float]]) -> float:
    rows = read_columns(data / "plausibility" / "sp10k-dev.tsv", ("head", "relation", "tail", "score"))
    by_relation = [[row for row in rows if row[1] == relation] for relation in TAGS]
    return statistics.mean(
        float(spearmanr(score([(h, r, t) for h, r, t, _ in rated]), [float(row[3]) for row in rated]).statistic)
        for rated in by_relation
    )


def report(name: str, benchmark: Benchmark, score: Scorer, ranking: list[Measure], spearman: float) -> None:
    three_way = [m for kind in ("uniform", "matched") for m in benchmark.three_way(score, kind)]
    print(f"{name}: SP-10K {spearman:.3f}")
    for m in three_way + ranking:
        if m.measure.startswith(("accuracy", "MRR")) and m.subset in ("all", "unseen in training", "content relations"):
            assert m.value is not None and m.baseline
            ratio = m.value / m.baseline
            print(f"  {m.measure}, {m.subset}: {m.value:.3f}; frequency {m.baseline:.3f}; {ratio:.3f} times")
    sys.stdout.flush()


def served(data: Path, benchmark: Benchmark, relations: list[str]) -> None:
    with Store() as store:

        def named(triplets: Named) -> list[float]:
            return [found.score for found in store.score_many(triplets)]

        def score(head: Tensor, relation: Tensor, tail: Tensor) -> Tensor:
            rows = zip(head.tolist(), relation.tolist(), tail.tolist(), strict=True)
            return torch.tensor(named([(benchmark.keys[h], relations[r], benchmark.keys[t]) for h, r, t in rows]))

        test, dev = (data / "ud" / f"en_ewt-ud-{split}.conllu" for split in ("test", "dev"))
        measures = store.evaluate_composition(test, dev=dev)
        ranking = [m for m in measures if m.measure == "MRR"]
        report("the store", benchmark, score, ranking, plausibility(data, named))
        print("`evaluate composition` gives", values(measures)["accuracy, uniform", "all"], "for uniform accuracy")


def trained(data: Path, benchmark: Benchmark, ewt_words: int, ewt_relations: list[str], text: list[Sentence]) -> None:
    edges, device = edges_of(text), choose_device("auto")
    kinds = torch.tensor([edges.relations.index(name) for name in ewt_relations])
    for settings in (Settings(), Settings(teacher="none")):
        sources = Sources.chosen(settings, "en")
        teacher = MaskedModel(sources.teacher, SILENT) if sources.teacher else None
        lessons = distil(edges, sample_sentences(text, edges), teacher, device, SILENT) if teacher else None
        model = Training(edges, sources.features(edges.words, SILENT), settings, device, lessons).run(SILENT)
        with torch.no_grad():
            measure(data, benchmark, ewt_words, kinds, model, sources, f"{edges.count.sum():,} triplets")


def measure(
    data: Path,
    benchmark: Benchmark,
    ewt_words: int,
    kinds: Tensor,
    model: CompositionModel,
    sources: Sources,
    name: str,
) -> None:
    words = model.embed(sources.features(benchmark.keys, SILENT))

    def score(head: Tensor, relation: Tensor, tail: Tensor) -> Tensor:
        return model.energies(words, head, kinds[relation], tail)[0]

    def score_tails(head: Tensor, relation: int) -> Tensor:
        return model.tail_energies(words, head, int(kinds[relation]))[:, :ewt_words]

    def named(triplets: Named) -> list[float]:
        keys = [f"{word}/{tag}" for h, r, t in triplets for word, tag in zip((h, t), TAGS[r], strict=True)]
        heads = torch.arange(0, len(keys), 2)
        relations = torch.tensor([model.relations.index(r) for _, r, _ in triplets])
        return model.energies(model.embed(sources.features(keys, SILENT)), heads, relations, heads + 1)[0].tolist()

    ranking = list(benchmark.ranking(score_tails))
    report(f"{name}, teacher {sources.teacher}", benchmark, score, ranking, plausibility(data, named))


def main(data: Path, more: list[Path]) -> None:
    train = ewt(data, "train")
    edges = edges_of(train)
    benchmark = Benchmark(edges.words, edges.relations, Triplets.of(edges), ewt(data, "test"), ewt(data, "dev"))
    if more:
        text = train + [sentence for path in more for sentence in read_treebank(path)]
        trained(data, benchmark, len(edges.words), edges.relations, text)
    else:
        served(data, benchmark, edges.relations)


if __name__ == "__main__":
    main(Path(sys.argv[1]), [Path(name) for name in sys.argv[2:]])
