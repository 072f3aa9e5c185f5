"""The library's front door. Heavy libraries are imported by the methods that need them."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from filelock import FileLock

from kgcomp import settings, sketches, user_queries
from kgcomp.corpus.inputs import Texts, passages
from kgcomp.corpus.patterns import MAX_PATTERN_WORDS
from kgcomp.corpus.words import universal
from kgcomp.errors import InputError, NotBuiltError
from kgcomp.graph.connection import Graph
from kgcomp.graph.queries import read_queries
from kgcomp.graph.state import State, Step, read_state
from kgcomp.lookup import Lookup
from kgcomp.progress import SILENT, Progress
from kgcomp.results import (
    Collocate,
    Contrast,
    Corpus,
    Demo,
    Exported,
    Imported,
    Linked,
    Paraphrase,
    Pattern,
    QueryInfo,
    RelationStats,
    Score,
    Server,
    Similarity,
    Status,
    Substitutes,
    Trained,
)
from kgcomp.server.managed import ManagedServer

if TYPE_CHECKING:
    import pandas as pd

DEFAULT_EPOCHS = 10
DEFAULT_MIN_SCORE = 0.1


class Store:
    """A kgcomp store. It connects, starting its own Neo4j if need be, on first use.

    `home` defaults to `KGCOMP_HOME`. With `demo`, this is the demo's store inside that folder.
    """

    def __init__(self, home: str | Path | None = None, *, demo: bool = False, progress: Progress = SILENT) -> None:
        self._root = Path(home).expanduser().resolve() if home else settings.default_home()
        self._is_demo = demo
        self._progress = progress
        self._outside = None if demo else settings.outside_server()
        self.home = self._root / "demo" if demo else self._root
        self._server = ManagedServer(self.home, progress)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        """Disconnect. The server keeps running for the next caller."""
        if graph := self.__dict__.pop("_graph", None):
            graph.close()

    # Building

    def load(
        self,
        *sources: str | Path,
        corpus: str | None = None,
        lang: str | None = None,
        replace: bool = False,
        skip_invalid: bool = False,
    ) -> list[Imported]:
        """Import treebanks or raw text: files, folders or `ud:NAME`. All are checked before anything is written."""
        return self._load(sources, corpus, lang, replace, skip_invalid, for_build=False)

    def remove(self, name: str) -> None:
        """Take a corpus out, leaving the counts that the others give."""
        from kgcomp.graph.corpora import remove_corpus

        with self._writing():
            remove_corpus(self._graph, name, self._progress)

    def stats(self, report: str | Path | None = None, *, overwrite: bool = False) -> list[RelationStats]:
        """Each relation's analysis, brought up to date first if need be, and written up as HTML in `report`."""
        if "stats" in self._state().stale:
            from kgcomp.graph.analysis import write_analysis

            with self._deriving():
                write_analysis(self._graph, self._progress)
        relations = [RelationStats(**row) for row in self._graph.read("meta_types")]
        if report is not None:
            if not relations:
                raise NotBuiltError("No stored sentence has two words, so there is nothing to plot.\nImport more text.")
            with self._progress.task("Drawing the report"):
                from kgcomp.report.stats import write_report

                write_report(self._graph, self.status(), relations, Path(report).expanduser(), overwrite)
        return relations

    def train(self, *, epochs: int = DEFAULT_EPOCHS, seed: int = 0, device: str = "auto") -> Trained:
        """Learn which words compose, and write the model, its vectors and the edges' scores."""
        with self._deriving() as state:
            with self._progress.task("Loading PyTorch Geometric"):
                from kgcomp.composition.step import train

            return train(self._graph, state, epochs, seed, device, self._progress)

    def lymphocytes(self) -> Linked:
        """Write each word's paratope, idiotope and nearest words."""
        from kgcomp.lymphocyte.step import write_lymphocytes

        with self._deriving() as state:
            return write_lymphocytes(self._graph, state, self._progress)

    def candidates(self) -> Linked:
        """Add the dictionary's common words, and link each word to its possible substitutes."""
        with self._deriving("train", english=True):
            from kgcomp.paraphrase.step import write_candidates

            return write_candidates(self._graph, self._progress)

    def build(
        self,
        *sources: str | Path,
        corpus: str | None = None,
        lang: str | None = None,
        replace: bool = False,
        skip_invalid: bool = False,
    ) -> Status:
        """Import any sources, then run each derived step that is out of date."""
        if sources:
            self._load(sources, corpus, lang, replace, skip_invalid, for_build=True)
        with self._deriving() as state:
            for step in state.stale:
                getattr(self, step)()
        return self.status()

    def demo(self) -> Demo:
        """Build the bundled sample in the demo's own store, and try each kind of look-up on it."""
        from kgcomp.demo import run_demo

        with Store(self._root, demo=True, progress=self._progress) as store:
            return run_demo(store)

    # Looking things up

    def status(self) -> Status:
        state = read_state(self._graph)
        corpora = [
            Corpus(name, c["source"], c["sentences"], c["tokens"], name not in state.unfinished, c.get("licence"))
            for name, c in state.corpora.items()
        ]
        totals = (
            sum(corpus[name] for corpus in state.corpora.values()) for name in ("sentences", "tokens", "triplets")
        )
        sentences, tokens, triplets = totals
        words = self._graph.read("build/totals")[0]["words"] if corpora else 0
        return Status(state.language, sentences, tokens, triplets, words, corpora, [*state.stale], self._graph.server)

    def score(self, head: str, relation: str, tail: str) -> Score:
        """How well two words compose. They need not have been seen together, or at all."""
        return self.score_many([(head, relation, tail)])[0]

    def score_many(self, triplets: Sequence[tuple[str, str, str]]) -> list[Score]:
        """A record for each head, relation and tail, in order."""
        return self._lookup("train").scores(triplets)

    def similar(self, word: str, other: str | None = None, *, limit: int = 10) -> list[Similarity]:
        """A word's nearest words, or the one record for a pair."""
        lookup = self._lookup("lymphocytes")
        if other is None:
            return lookup.neighbours(word, _positive("limit", limit))
        first, second = lookup.keys([word, other])
        return lookup.similarities([(first, second)])

    def similar_many(self, pairs: Sequence[tuple[str, str]]) -> list[Similarity]:
        """A record for each pair, in order, with None for the figures where a word is unknown."""
        return self._lookup("lymphocytes").similarities(pairs)

    def sketch(
        self, word: str, other: str | None = None, *, relation: str | None = None, min_count: int = 1, limit: int = 5
    ) -> list[Collocate] | list[Contrast]:
        """A word's strongest collocates in each relation, or those that two words share and differ in."""
        lookup = self._lookup(optional="train")
        filters = lookup.relation(relation), _positive("min_count", min_count), _positive("limit", limit)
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
        return find_patterns(self._graph, relation and universal(relation), key, sizes, _positive("limit", limit))

    def export(
        self,
        what: str,
        output: str | Path,
        *,
        format: str | None = None,
        corpus: str | None = None,
        overwrite: bool = False,
    ) -> Exported:
        """Write the sentences as CoNLL-U, or the triplets, scores or vectors as TSV, JSON Lines or Parquet."""
        from kgcomp.export import choose_format, export

        path = Path(output).expanduser()
        chosen = choose_format(what, path, format, corpus)
        needed: list[Step] = ["train"] if what in ("scores", "vectors") else []
        with self._writing():  # so that what is written belongs to one moment
            state = self._state(*needed)
            _require_whole(state, [state.corpus(corpus)["name"]] if corpus is not None else state.corpora)
            return export(self._graph, what, path, chosen, corpus, overwrite, self._progress)

    def substitutes(self, text: str, word: str, *, limit: int = 10, graph_only: bool = False) -> Substitutes:
        """Ranked substitutes for the first occurrence of `word` in `text`."""
        from kgcomp.paraphrase.suggest import offset_of, suggest

        self._state("train", "candidates", english=True)
        [passage] = passages(text, self._progress)
        marked = [(passage, offset_of(passage, word))]
        return suggest(self._graph, marked, _positive("limit", limit), graph_only, self._progress)[0]

    def substitutes_many(
        self, items: Sequence[tuple[str, int]], *, limit: int = 10, graph_only: bool = False
    ) -> list[Substitutes]:
        """A record for each text and character offset, in order."""
        from kgcomp.paraphrase.suggest import suggest

        self._state("train", "candidates", english=True)
        parsed = passages([text for text, _ in items], self._progress)
        marked = [(passage, offset) for passage, (_, offset) in zip(parsed, items, strict=True)]
        return suggest(self._graph, marked, _positive("limit", limit), graph_only, self._progress)

    def paraphrase(
        self, texts: Texts, *, n: int = 1, seed: int = 0, min_score: float = DEFAULT_MIN_SCORE, graph_only: bool = False
    ) -> list[Paraphrase]:
        """Up to `n` paraphrases of a string, of each of several, or of each line or CoNLL-U sentence of a `Path`."""
        from kgcomp.paraphrase.rewrite import paraphrase

        _positive("n", n)
        self._state("train", "candidates", english=True)
        return paraphrase(self._graph, passages(texts, self._progress), n, seed, min_score, graph_only, self._progress)

    def query(
        self, name: str | None = None, parameters: dict[str, Any] | None = None, *, cypher: str | None = None
    ) -> "pd.DataFrame":
        """Run a named query, whose missing parameters take its header's example, or your own. Neither can write."""
        return user_queries.run(self._graph, name, cypher, parameters or {}, self._lookup)

    @staticmethod
    def queries() -> list[QueryInfo]:
        return read_queries()

    # The managed server

    def db_start(self) -> Server:
        address = self._server.start()
        return Server(address.uri, address.username, str(self._server.password_file))

    def db_stop(self) -> int:
        """Stop this store's server, and the demo's inside it; returns how many were running."""
        self.close()
        homes = dict.fromkeys([self.home, self._root / "demo"])
        return sum(ManagedServer(home, self._progress).stop() for home in homes)

    @cached_property
    def _graph(self) -> Graph:
        return Graph(self._outside or self._server.start())

    @cached_property
    def _write_lock(self) -> FileLock:
        return FileLock(self.home / "write.lock")

    @contextmanager
    def _writing(self) -> Iterator[None]:
        with self._progress.holding(self._write_lock, "another command to finish writing"):
            yield

    @contextmanager
    def _deriving(self, *needed: Step, english: bool = False) -> Iterator[State]:
        with self._writing():
            state = self._state(*needed, english=english)
            _require_whole(state, state.corpora)
            yield state

    def _load(
        self,
        sources: Sequence[str | Path],
        name: str | None,
        lang: str | None,
        replace: bool,
        skip_invalid: bool,
        for_build: bool,
    ) -> list[Imported]:
        from kgcomp.importing import checked_corpora, import_corpora

        with checked_corpora(sources, name, skip_invalid, self._progress) as corpora, self._writing():
            return import_corpora(self._graph, corpora, lang, replace, for_build, self._progress)

    def _lookup(self, *needed: Step, optional: Step | None = None) -> Lookup:
        state = self._state(*needed, optional=optional)
        if state.unfinished:
            self._progress.note(f"The corpus {state.unfinished[0]!r} is incomplete, and so are its counts.")
        return Lookup(self._graph, state.language, self._progress)

    def _state(self, *needed: Step, optional: Step | None = None, english: bool = False) -> State:
        """The store's state, once it is known to hold sentences and the results of the needed steps."""
        state = read_state(self._graph)
        if not state.corpora:
            own = "Run `kgcomp build FILE.conllu` to load a treebank, or `kgcomp demo` and then add --demo."
            raise NotBuiltError("The store is empty.\n" + ("Run `kgcomp demo` first." if self._is_demo else own))
        if english and state.language != "en":
            raise InputError(
                f"Substitutes exist only for English, and this store's language is {state.language!r}.\n"
                "Use `similar` and `score` here, or set KGCOMP_HOME to an English store."
            )
        for step in needed:
            if not state.run(step):
                raise NotBuiltError(f"The `{step}` step has not been run on this store.\nRun `kgcomp build`.")
        if stale := [step for step in state.stale if step in (*needed, optional)]:
            self._progress.note(f"Out of date: {', '.join(stale)}. Run `kgcomp build` to catch up with the corpora.")
        return state


def _require_whole(state: State, corpora: Collection[str]) -> None:
    if unfinished := [name for name in state.unfinished if name in corpora]:
        raise NotBuiltError(
            f"The corpus {unfinished[0]!r} is incomplete: its import or removal was interrupted.\n"
            "Run that command again, and it will carry on where it stopped."
        )


def _positive(name: str, value: int) -> int:
    if value < 1:
        raise InputError(f"{name} is {value}.\nGive 1 or more.")
    return min(value, 2**31)  # Neo4j's numbers are bounded
