"""Look words up as users type them, and score them. Nothing imports torch for a word that the store has."""

from collections.abc import Sequence
from typing import Any

from kgcomp.corpus.words import CONTENT_UPOS, lemma_of, make_key, split_typed, universal, upos_of
from kgcomp.errors import InputError, UnknownWordError
from kgcomp.graph.connection import Graph, Row
from kgcomp.progress import Progress
from kgcomp.results import Score

MAX_WORD_CHARACTERS = 2_000


class Lookup:
    def __init__(self, graph: Graph, language: str | None, progress: Progress) -> None:
        self.graph, self._language, self._progress = graph, language, progress

    def keys(self, words: Sequence[str], *, unused_too: bool = False, role: str | None = None) -> list[str]:
        """The keys of words that the corpora use, or also of the dictionary's; any other word is an error."""
        found = self._find(words, [role] * len(words) if role else None)
        for word, row in zip(words, found, strict=True):
            if not row["key" if unused_too else "count"]:
                raise UnknownWordError(
                    f"No corpus in the store uses the word {word!r}.\n"
                    "Check its spelling, or import text that has it and run `kgcomp build`."
                )
        return [row["key"] for row in found]

    def alike_keys(self, word: str, other: str, *, unused_too: bool = False) -> tuple[str, str]:
        self.keys([word, other], unused_too=unused_too)
        return self.key_pairs([(word, other)], unused_too=unused_too)[0]

    def key_pairs(self, pairs: Sequence[tuple[str, str]], *, unused_too: bool = True) -> list[tuple[str, str]]:
        """The keys of words to compare, with one part of speech where their spellings allow it.

        A word that the store lacks stays as it was typed.
        """
        _check_rows(pairs, "word1", "word2")
        typed = [word for pair in pairs for word in pair]
        found = self._find(typed)
        tags = [upos_of(row["key"] or "") for row in found]
        # `at ^ 1` is the other word of the pair.
        free = [at for at, tag in enumerate(tags) if tag and tags[at ^ 1] not in ("", tag) and not found[at]["upos"]]
        retagged = zip(free, self._find([f"{typed[at]}/{tags[at ^ 1]}" for at in free]), strict=True)
        usable = {at: row for at, row in retagged if row["key" if unused_too else "count"]}
        loss = {at: ((found[at]["count"] + 1) / (row["count"] + 1), -at) for at, row in usable.items()}
        for at, row in usable.items():
            if loss[at] <= loss.get(at ^ 1, loss[at]):
                found[at] = row
        keys = [row["key"] or word for word, row in zip(typed, found, strict=True)]
        return list(zip(keys[::2], keys[1::2], strict=True))

    def relation(self, typed: str | None) -> str | None:
        """A relation that the store has, with any subtype kept."""
        if typed is None:
            return None
        stored = [row["relation"] for row in self.graph.read("relations", minCount=1)]
        if not isinstance(typed, str) or universal(typed.strip()) not in stored:
            raise InputError(f"The store has no relation {typed!r}.\nUse one of: {', '.join(sorted(stored))}.")
        return typed.strip().lower()

    def scores(self, triplets: Sequence[tuple[str, str, str]]) -> list[Score]:
        _check_rows(triplets, "head", "relation", "tail")
        relations = [universal(relation.strip()) for _, relation, _ in triplets]
        stored = [row["relation"] for row in self.graph.read("build/trained_relations")]
        for number, relation in enumerate(relations, 1):
            if relation not in stored:
                row = f" (row {number}: {' '.join(triplets[number - 1])})" if len(triplets) > 1 else ""
                raise InputError(f"The model has no relation {relation!r}{row}.\nUse one of: {', '.join(stored)}.")
        typed = [word for head, _, tail in triplets for word in (head, tail)]
        roles = [f"{relation}:{side}" for relation in relations for side in ("head", "tail")]
        words = self._find(typed, roles)
        known = [word["key"] is not None for word in words]
        if lacking := [word for word in words if not word["hasVector"]]:
            self._supply_vectors(lacking)
        pairs = [
            {"head": head["key"], "relation": relation, "tail": tail["key"]}
            | {"headVector": head.get("vector"), "tailVector": tail.get("vector")}
            for head, relation, tail in zip(words[::2], relations, words[1::2], strict=True)
        ]
        rows = self.graph.read_batched("score_pairs", "pairs", pairs)
        return [Score(**row, known=known[2 * at] and known[2 * at + 1]) for at, row in enumerate(rows)]

    def _find(self, words: Sequence[str], roles: Sequence[str] | None = None) -> list[Row]:
        """A row of `find_words.cypher` for each word, along with its `upos` and `role` as asked."""
        if any(not isinstance(word, str) or not word.strip() or len(word) > MAX_WORD_CHARACTERS for word in words):
            raise InputError(
                f"A word must be text of 1 to {MAX_WORD_CHARACTERS:,} characters.\nType it as buy or buy/VERB."
            )
        asked = [(*split_typed(word), roles[at] if roles else None) for at, word in enumerate(words)]
        found = self._find_distinct(asked)
        guesses = {word: self._guesses(*word) for word in found if found[word]["key"] is None}
        guessed = self._find_distinct([guess for options in guesses.values() for guess in options])
        for word, options in guesses.items():
            found[word] = next((guessed[guess] for guess in options if guessed[guess]["key"]), found[word])
        return [dict(found[word]) for word in asked]

    def _guesses(self, text: str, upos: str | None, role: str | None) -> list[tuple[str, str | None, str | None]]:
        """What else a word may be: a key with a tag from outside UD, or an English form that no corpus uses."""
        guesses: list[tuple[str, str | None, str | None]] = []
        if lemma_of(text) and not upos:
            guesses.append((lemma_of(text), upos_of(text).upper(), role))
        if self._language == "en":
            from kgcomp.lexicon.inflection import lemmas_of

            guesses += [(lemma, upos, role) for lemma in lemmas_of(text)]
        return guesses

    def _find_distinct(self, asked: Sequence[tuple[Any, ...]]) -> dict[tuple[Any, ...], Row]:
        distinct = {word: dict(zip(("text", "upos", "role"), word, strict=True)) for word in asked}
        rows = self.graph.read_batched("find_words", "words", list(distinct.values()))
        return {word: distinct[word] | row for word, row in zip(distinct, rows, strict=True)}

    def _supply_vectors(self, words: list[Row]) -> None:
        """Compute vectors from the stored model. A word outside the store gets the key that best fits its role."""
        from kgcomp.composition.embedder import Embedder

        embedder = Embedder.served(self.graph, self._progress)
        for word in words:
            upos = word["upos"] or embedder.likeliest_upos(word["role"], CONTENT_UPOS)
            word["key"] = word["key"] or make_key(word["text"], upos)
        for word, vector in zip(words, embedder.rows([word["key"] for word in words]), strict=True):
            word["vector"] = vector


def _check_rows(rows: Sequence[Sequence[object]], *columns: str) -> None:
    for row in rows:
        if isinstance(row, str) or len(row) != len(columns) or not all(isinstance(cell, str) for cell in row):
            raise InputError(f"Cannot look up {row!r}.\nGive each row as a tuple of strings: {', '.join(columns)}.")
