"""The methods that look words up."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from kgcomp import sketches, thesaurus, user_queries
from kgcomp.corpus.patterns import MAX_PATTERN_WORDS
from kgcomp.corpus.words import universal
from kgcomp.errors import InputError
from kgcomp.graph.queries import read_queries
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


class AskingMethods(BaseStore):
    def score(self, head: str, relation: str, tail: str) -> Score:
        """How well two words compose. They need not have been seen together, or at all."""
        return self.score_many([(head, relation, tail)])[0]

    def score_many(self, triplets: Sequence[tuple[str, str, str]]) -> list[Score]:
        """A record for each head, relation and tail, in order."""
        state = self._state("train")
        return self._of_one_model(state, lambda: Lookup(self._graph, state.language, self._progress).scores(triplets))

    def similar(
        self,
        word: str,
        other: str | None = None,
        *,
        limit: int = 10,
        by: str = "similarity",
        relation: str | None = None,
        side: str | None = None,
    ) -> list[Similarity]:
        """A word's nearest words, or the one record for a pair, with the contexts that the two share."""
        thesaurus.check_options(by, relation, side)
        lookup, limit = self._lookup("lymphocytes"), positive("limit", limit)
        relation = lookup.relation(relation)
        if other is None:
            [key] = lookup.keys([word], unused_too=by == "similarity" and not relation)
            if relation:
                return thesaurus.role_neighbours(self._graph, key, None, relation, side, limit)
            return thesaurus.neighbours(self._graph, key, limit, by)
        keys = lookup.alike_keys(word, other, unused_too=True)
        [pair] = (
            thesaurus.role_neighbours(self._graph, *keys, relation, side, 1)
            if relation
            else thesaurus.pairs(self._graph, [keys])
        )
        return [thesaurus.with_contexts(self._graph, pair, relation, side)]

    def similar_many(self, pairs: Sequence[tuple[str, str]]) -> list[Similarity]:
        """A record for each pair, in order, with None for the figures where a word is unknown."""
        return thesaurus.pairs(self._graph, self._lookup("lymphocytes").key_pairs(pairs))

    def affinity(self, head: str, dependent: str) -> Affinity:
        """How strongly the head's paratope binds the dependent's idiotope."""
        first, second = self._lookup("lymphocytes").keys([head, dependent])
        return Affinity(**self._graph.read("affinity", head=first, dependent=second)[0])

    def sketch(
        self, word: str, other: str | None = None, *, relation: str | None = None, min_count: int = 1, limit: int = 5
    ) -> list[Collocate] | list[Contrast]:
        """A word's strongest collocates in each relation, or those that two words share and differ in."""
        lookup = self._lookup(optional="train")
        filters = lookup.relation(relation), positive("min_count", min_count), positive("limit", limit)
        if other is None:
            return sketches.collocates(self._graph, lookup.keys([word])[0], *filters)
        first, second = lookup.alike_keys(word, other)
        return sketches.contrasts(self._graph, first, second, *filters)

    def patterns(
        self,
        *,
        relation: str | None = None,
        word: str | None = None,
        size: int | None = None,
        min_size: int = 1,
        limit: int = 10,
    ) -> list[Pattern]:
        """The commonest subtree shapes: of a relation, that a word tops or governs, or of a size in words."""
        from kgcomp.subtrees import find_patterns

        sizes = range(max(size or 1, min_size), (size or MAX_PATTERN_WORDS) + 1)
        if not 0 < sizes.start <= MAX_PATTERN_WORDS:
            raise InputError(f"Patterns have 1 to {MAX_PATTERN_WORDS} words.\nAsk for a size within that.")
        lookup = self._lookup()
        relation, key = lookup.relation(relation), None if word is None else lookup.keys([word])[0]
        return find_patterns(self._graph, relation and universal(relation), key, sizes, positive("limit", limit))

    def query(
        self, name: str | None = None, parameters: dict[str, Any] | None = None, *, cypher: str | None = None
    ) -> "pd.DataFrame":
        """Run a named query, whose missing parameters take its header's example, or your own. Neither can write."""
        return user_queries.run(self._graph, name, cypher, parameters or {}, self._lookup)

    @staticmethod
    def queries() -> list[QueryInfo]:
        return read_queries()
