"""Measure a model on a treebank that it was not trained on. `docs/method.md` defines the tests."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

import torch
from torch import Tensor

from kgcomp.composition.features import Features
from kgcomp.composition.model import CompositionModel
from kgcomp.composition.priors import role_counts
from kgcomp.composition.ranking import tail_ranks
from kgcomp.composition.training import meta_types
from kgcomp.composition.triplets import Sampler, Triplets, among, codes, decoded
from kgcomp.corpus.analysis import META_TYPES
from kgcomp.corpus.sentence import Sentence
from kgcomp.errors import InputError
from kgcomp.results import Measure

CONTENT_RELATIONS = ("nsubj", "obj", "amod", "advmod", "compound", "nmod", "obl", "xcomp", "conj")
FREQUENT_SHARE = 0.01  # of the training triplets, for a relation to count as frequent
REPLACEMENT_TRIES = 100
FORWARD, REVERSED, NEITHER = range(3)

Scorer = Callable[[Tensor, Tensor, Tensor], Tensor]  # heads, relations and tails to scores


class Benchmark:
    """The test cases. Words are numbered as in training, and unknown ones after those."""

    def __init__(
        self,
        words: list[str],
        relations: list[str],
        train: Triplets,
        test: Iterable[Sentence],
        dev: Iterable[Sentence] | None,
        seed: int = 0,
    ) -> None:
        self._nodes = {key: node for node, key in enumerate(words)}
        self._words, self._relations, self._train = len(words), relations, train
        self._device = train.head.device
        self.meta_types = meta_types(words, relations, train.to(torch.device("cpu")))
        self._test, self._left_out = self._read(test, "test")
        self._dev = None if dev is None else self._read(dev, "dev")[0]
        self.keys = list(self._nodes)
        self._seen = codes(*train[:3]).sort().values
        self._known = torch.cat([self._seen, self._test, *([] if self._dev is None else [self._dev])]).unique()
        self._fillers = role_counts(train, len(self.keys), len(relations))
        with torch.random.fork_rng(devices=[self._device] if self._device.type == "cuda" else []):
            torch.manual_seed(seed)
            self._neither = {
                kind: [None if split is None else self._replaced(split, kind) for split in (self._test, self._dev)]
                for kind in ("uniform", "matched")
            }

    def coverage(self) -> Iterator[Measure]:
        head, _, tail = decoded(self._test)
        unknown = (head >= self._words) | (tail >= self._words)
        total = len(head) + self._left_out
        for subset, count in (
            ("seen in training", among(self._test, self._seen).sum()),
            ("with an unknown word", unknown.sum()),
            ("left out: unknown relation", self._left_out),
        ):
            yield Measure("share of triplets", subset, int(count), int(count) / total, None)

    def three_way(self, score: Scorer, kind: str) -> Iterator[Measure]:
        """The baseline scores a pair by its two words' frequency in their roles."""
        ours, baseline = (self._verdicts(scorer, kind) for scorer in (score, self._frequency))
        for subset, rows in self._subsets():
            if rows.any():
                figures = (_accuracy_and_precision(verdicts[:, rows]) for verdicts in (ours, baseline))
                for name, value, base in zip(("accuracy", "macro precision"), *figures, strict=True):
                    yield Measure(f"{name}, {kind}", subset, int(rows.sum()), value, base)

    def ranking(self, score_tails: Callable[[Tensor, int], Tensor]) -> Iterator[Measure]:
        """The baseline ranks tails by their frequency in the relation."""
        queries = self._test.unique()
        head, _, tail = decoded(queries)
        queries = queries[(head < self._words) & (tail < self._words) & ~among(queries, self._seen)]

        def by_frequency(heads: Tensor, relation: int) -> Tensor:
            return self._fillers[: self._words, 2 * relation + 1].repeat(len(heads), 1)

        ours, base = (tail_ranks(scores, queries, self._known, self._words) for scores in (score_tails, by_frequency))
        content = self._of_relations([name in CONTENT_RELATIONS for name in self._relations], queries)
        for subset, rows in (("all", torch.ones_like(content)), ("content relations", content)):
            if items := int(rows.sum()):
                yield Measure("MRR", subset, items, *(float(ranks[rows].reciprocal().mean()) for ranks in (ours, base)))
                yield Measure("Hits@10", subset, items, *(int((r[rows] <= 10).sum()) / items for r in (ours, base)))

    def _read(self, sentences: Iterable[Sentence], name: str) -> tuple[Tensor, int]:
        kinds = {relation: kind for kind, relation in enumerate(self._relations)}
        found = [(s.keys[head], s.relations[tail], s.keys[tail]) for s in sentences for head, tail in s.arcs()]
        number = self._nodes.setdefault
        rows = [(number(h, len(self._nodes)), kinds[r], number(t, len(self._nodes))) for h, r, t in found if r in kinds]
        if not rows:
            raise InputError(
                f"The {name} file has no dependency in a relation that the model knows.\n"
                "Give a treebank that is annotated like the store's."
            )
        return codes(*torch.tensor(rows, device=self._device).T), len(found) - len(rows)

    def _replaced(self, triplets: Tensor, kind: str) -> Tensor:
        """Each triplet with one word replaced so that neither direction occurs anywhere; -1 where none was found."""
        replaced, fillers = torch.full_like(triplets, -1), Sampler(self._train)
        for _ in range(REPLACEMENT_TRIES):
            if not len(rows := (replaced < 0).nonzero()[:, 0]):
                break
            head, relation, tail = decoded(triplets[rows])
            if kind == "uniform":
                new_head = new_tail = torch.randint_like(head, self._words)
            else:
                new_head, _, new_tail = (column.flatten() for column in fillers.draw(relation, 1))
            is_head = torch.rand(len(rows), device=self._device) < 0.5
            head, tail = torch.where(is_head, new_head, head), torch.where(is_head, tail, new_tail)
            forward = codes(head, relation, tail)
            occurs = among(forward, self._known) | among(codes(tail, relation, head), self._known)
            replaced[rows] = torch.where(occurs, -1, forward)
        return replaced

    def _verdicts(self, score: Scorer, kind: str) -> Tensor:
        """For each test triplet, the answers to its forward, reversed and neither cases; -1 for a missing case."""
        test_neither, dev_neither = self._neither[kind]
        assert test_neither is not None
        test = _both_ways(score, self._test, test_neither)
        if self._dev is not None and dev_neither is not None:
            threshold = _best_threshold(_both_ways(score, self._dev, dev_neither))
        else:  # each half of the file is judged by the other half's threshold
            halves = test.tensor_split(2, dim=2)
            threshold = torch.cat(
                [_best_threshold(halves[1 - at]).expand(half.size(2)) for at, half in enumerate(halves)]
            )
        cases = torch.stack([test[0], test[0].flip(0), test[1]])
        verdicts = torch.where(cases.amax(1) < threshold, NEITHER, (cases[:, 1] > cases[:, 0]).long())
        return torch.where(cases[:, 0].isnan(), -1, verdicts)

    def _subsets(self) -> Iterator[tuple[str, Tensor]]:
        totals = self._fillers[:, 0::2].sum(0)
        frequent = self._of_relations((totals >= FREQUENT_SHARE * totals.sum()).tolist(), self._test)
        by_type = {kind: self._of_relations([k == kind for k in self.meta_types], self._test) for kind in META_TYPES}
        yield "all", torch.ones_like(frequent)
        yield "unseen in training", ~among(self._test, self._seen)
        yield from by_type.items()
        for name, rows in (("frequent", frequent), ("rare", ~frequent)):
            yield f"{name} relations", rows
            yield from ((f"{name} {kind}", rows & by_type[kind]) for kind in ("Strict", "HeadFree"))

    def _of_relations(self, chosen: Sequence[bool], triplets: Tensor) -> Tensor:
        return torch.tensor(chosen, device=self._device)[decoded(triplets)[1]]

    def _frequency(self, head: Tensor, relation: Tensor, tail: Tensor) -> Tensor:
        shares = ((self._fillers + 0.1) / self._fillers.sum(0)).log()
        return shares[head, 2 * relation] + shares[tail, 2 * relation + 1]


def benchmark_for(
    model: CompositionModel, test: Iterable[Sentence], dev: Iterable[Sentence] | None, seed: int = 0
) -> Benchmark:
    train = Triplets(*decoded(model.attested), model.attested_counts)
    return Benchmark(model.words, model.relations, train, test, dev, seed)


@torch.no_grad()
def measure(model: CompositionModel, benchmark: Benchmark, features: Features) -> list[Measure]:
    """`features` are those of the benchmark's keys."""
    words = model.embed(features)
    known = type(words)(*(column[: model.num_nodes] for column in words))

    def score(head: Tensor, relation: Tensor, tail: Tensor) -> Tensor:
        return model.energies(words, head, relation, tail)[0]

    return [
        *benchmark.coverage(),
        *benchmark.ranking(partial(model.tail_energies, known)),
        *benchmark.three_way(score, "uniform"),
        *benchmark.three_way(score, "matched"),
    ]


def _both_ways(score: Scorer, true: Tensor, neither: Tensor) -> Tensor:
    """Scores as [true or neither, forward or reversed, triplet]."""
    both = torch.cat([true, neither])
    head, relation, tail = decoded(both.clamp(min=0))
    scores = torch.stack([score(head, relation, tail), score(tail, relation, head)])
    return torch.where(both < 0, torch.nan, scores).view(2, 2, -1).transpose(0, 1)


def _best_threshold(scores: Tensor) -> Tensor:
    true, neither = scores
    # Rejecting a true triplet loses the cases that its direction would have won, and rejecting a false one wins one.
    won = (true[0] >= true[1]).long() + (true[0] > true[1])
    highest, order = torch.cat([true.amax(0), neither.amax(0)]).nan_to_num(torch.inf, torch.inf).sort()
    gains = torch.cat([-won, (~neither[0].isnan()).long()])[order].cumsum(0)
    # Only the end of a run of equal scores is a place to cut.
    candidates = torch.cat([highest, highest.new_full((1,), torch.inf)])
    gains = torch.where(candidates[1:] > highest, gains, -len(gains))
    return candidates[torch.cat([gains.new_zeros(1), gains]).argmax()]


def _accuracy_and_precision(verdicts: Tensor) -> tuple[float, float]:
    given = torch.stack([(verdicts == answer).sum(1) for answer in (FORWARD, REVERSED, NEITHER)])
    return float(given.trace() / given.sum()), float((given.diagonal() / given.sum(1).clamp(min=1)).mean())
