"""The methods that look words up."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar, overload

from kgcomp import sketches, thesaurus, user_queries
from kgcomp.corpus.patterns import MAX_PATTERN_WORDS
from kgcomp.corpus.words import universal
from kgcomp.display import Records
from kgcomp.errors import InputError
from kgcomp.graph.queries import read_queries, read_query
from kgcomp.graph.state import STEPS, Step
from kgcomp.lookup import Lookup
from kgcomp.results import (
    Affinity,
    Collocate,
    Contrast,
    Pattern,
    QueryInfo,
    Score,
    Similarity,
)
from kgcomp.store.base import BaseStore, positive

if TYPE_CHECKING:
    import pandas as pd

T = TypeVar("T")


class AskingMethods(BaseStore):
    def score(self, head: str, relation: str, tail: str) -> Score:
        """How well two words compose. They need not have been seen together, or at all."""
        return self.score_many([(head, relation, tail)])[0]

    def score_many(self, triplets: Sequence[tuple[str, str, str]]) -> Records[Score]:
        """A record for each head, relation and tail, in order."""
        return Records(self._look_up(lambda lookup: lookup.scores(triplets), "train", brief=len(triplets) == 1))

    def similar(
        self,
        word: str,
        other: str | None = None,
        *,
        limit: int = 10,
        by: str = "similarity",
        relation: str | None = None,
        side: str | None = None,
    ) -> Records[Similarity]:
        """A word's nearest words, or the one record for a pair, with the contexts that the two share."""
        thesaurus.check_options(by, relation, side)
        asked = word, other, positive("limit", limit), by, relation, side
        return Records(self._look_up(lambda lookup: thesaurus.similar(lookup, *asked), "lymphocytes"))

    def similar_many(self, pairs: Sequence[tuple[str, str]]) -> Records[Similarity]:
        """A record for each pair, in order, with None for the figures where a word is unknown."""
        return Records(
            self._look_up(
                lambda lookup: thesaurus.pairs(self._graph, lookup.key_pairs(pairs)), "lymphocytes", brief=False
            )
        )

    def affinity(self, head: str, dependent: str) -> Affinity:
        """How strongly the head's paratope binds the dependent's idiotope."""

        def find(lookup: Lookup) -> Affinity:
            first, second = lookup.keys([head, dependent])
            return Affinity(**self._graph.read("affinity", head=first, dependent=second)[0])

        return self._look_up(find, "lymphocytes")

    @overload
    def sketch(
        self, word: str, other: None = None, *, relation: str | None = None, min_count: int = 1, limit: int = 5
    ) -> Records[Collocate]: ...

    @overload
    def sketch(
        self, word: str, other: str, *, relation: str | None = None, min_count: int = 1, limit: int = 5
    ) -> Records[Contrast]: ...

    def sketch(
        self, word: str, other: str | None = None, *, relation: str | None = None, min_count: int = 1, limit: int = 5
    ) -> Records[Any]:
        """A word's strongest collocates in each relation, or those that two words share and differ in."""

        def find(lookup: Lookup) -> Sequence[Any]:
            cut = sketches.Cut(lookup.relation(relation), positive("min_count", min_count), positive("limit", limit))
            if other is None:
                return sketches.collocates(self._graph, lookup.keys([word])[0], cut)
            return sketches.contrasts(self._graph, *lookup.alike_keys(word, other), cut)

        return Records(self._look_up(find, used=["train"]))

    def patterns(
        self,
        *,
        relation: str | None = None,
        word: str | None = None,
        size: int | None = None,
        min_size: int = 1,
        limit: int = 10,
    ) -> Records[Pattern]:
        """The commonest subtree shapes: of a relation, that a word tops or governs, or of a size in words."""
        from kgcomp.subtrees import find_patterns

        sizes = range(max(size or 1, min_size), (size or MAX_PATTERN_WORDS) + 1)
        if not 0 < sizes.start <= MAX_PATTERN_WORDS:
            raise InputError(f"Patterns have 1 to {MAX_PATTERN_WORDS} words.\nAsk for a size within that.")

        def find(lookup: Lookup) -> list[Pattern]:
            stored, key = lookup.relation(relation), None if word is None else lookup.keys([word])[0]
            return find_patterns(self._graph, stored and universal(stored), key, sizes, positive("limit", limit))

        return Records(self._look_up(find))

    def query(
        self, name: str | None = None, parameters: dict[str, Any] | None = None, *, cypher: str | None = None
    ) -> "pd.DataFrame":
        """Run a named query, whose missing parameters take its header's example, or your own. Neither can write."""
        if not isinstance(given := parameters or {}, dict):
            raise InputError("A query's parameters are a dictionary.\nGive one such as {'word': 'buy'}.")
        if name is not None and cypher is None:
            query = read_query(name)
            needed = [step for step in STEPS if step in query.needs and step != "stats"]  # its figures are only null
            return self._look_up(
                partial(user_queries.run_named, query, given, progress=self._progress), *needed, brief=False
            )
        if name is not None or cypher is None:
            raise InputError("A query needs either a name or Cypher text.\nRun `kgcomp query --list` to see the names.")
        return self._steadily(lambda _: user_queries.run(self._graph, cypher, given))

    @staticmethod
    def queries() -> Records[QueryInfo]:
        """The named queries."""
        return Records(read_queries())

    def _look_up(self, work: Callable[[Lookup], T], *needed: Step, used: Sequence[Step] = (), brief: bool = True) -> T:
        return self._answer(
            lambda state: work(Lookup(self._graph, state.language, self._progress)), needed, used, brief
        )
