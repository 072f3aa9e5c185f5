"""`import` beside the usual recipe, each with a newly started server, and small imports into a large store."""

import statistics
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

import import_recipe
import neo4j

from kgcomp import Store
from kgcomp.corpus.sentence import Sentence
from timing.bench import Bench, duration, seconds, table, treebank

SMALL_IMPORTS = 5
SMALL_SENTENCES = 100


@contextmanager
def new_store() -> Iterator[Store]:
    with tempfile.TemporaryDirectory() as home, Store(home) as store:
        try:
            store.status()
            yield store
        finally:
            store.db_stop()


def time_recipe(path: Path, patterns: bool) -> float:
    with new_store() as store:
        server = store.db_start()
        login = server.username, Path(server.password_file).read_text()
        with neo4j.GraphDatabase.driver(server.uri, auth=login, notifications_min_severity="OFF") as driver:
            return seconds(import_recipe.load, driver, path, patterns)


def time_small_imports(store: Store, trees: list[Sentence]) -> float:
    """The median. Each is removed again, so all meet the same store."""
    sentences, times = iter(trees), []
    for _ in range(SMALL_IMPORTS):
        path = treebank(store.home / "small.conllu", islice(sentences, SMALL_SENTENCES))
        times.append(seconds(store.load, path))
        store.remove("small")
    return statistics.median(times)


def importing(bench: Bench) -> str:
    times = {"the recipe": time_recipe(bench.ewt, False), "the recipe with patterns": time_recipe(bench.ewt, True)}
    with new_store() as store:
        own = seconds(store.load, bench.ewt)
        into_large = time_small_imports(store, bench.unseen)
    with new_store() as store:
        into_empty = time_small_imports(store, bench.unseen)
    rows = [(name, duration(taken), f"{taken / own:.1f}") for name, taken in ({"kgcomp": own} | times).items()]
    return (
        f"{table(('loader', 'EWT train', 'times kgcomp'), rows)}\n\n"
        f"Adding {SMALL_SENTENCES} sentences takes {duration(into_empty)} in an empty store, "
        f"and {duration(into_large)} in that one."
    )
