"""Time `import` beside the usual recipe, and a small import into a large store beside one into an empty store.

    python benchmarks/importing.py en_ewt-ud-train.conllu en_gum-ud-test.conllu.gz

Each import of the first file gets a newly started server. The small imports take their sentences from the second.
"""

import statistics
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

import import_recipe
import neo4j

from kgcomp import Store
from kgcomp.corpus.treebank import read_treebank

ROUNDS = 3
SMALL_IMPORTS = 7
SMALL_SENTENCES = 100


@contextmanager
def new_store() -> Iterator[Store]:
    with tempfile.TemporaryDirectory() as home, Store(home) as store:
        try:
            store.status()
            yield store
        finally:
            store.db_stop()


def seconds(work: Callable[..., object], *arguments: object) -> float:
    started = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - started


def time_recipe(treebank: Path, patterns: bool) -> float:
    with new_store() as store:
        server = store.db_start()
        login = server.username, Path(server.password_file).read_text()
        with neo4j.GraphDatabase.driver(server.uri, auth=login, notifications_min_severity="OFF") as driver:
            return seconds(import_recipe.load, driver, treebank, patterns)


def time_small_imports(store: Store, treebank: Path) -> list[float]:
    """Each is removed again, so all meet the same store."""
    sentences, times = read_treebank(treebank), []
    for _ in range(SMALL_IMPORTS):
        path = store.home / "small.conllu"
        path.write_text("".join(s.to_conllu() for s in islice(sentences, SMALL_SENTENCES)), encoding="utf-8")
        times.append(seconds(store.load, path))
        store.remove("small")
    return times


def main(large: Path, small: Path) -> None:
    times: defaultdict[str, list[float]] = defaultdict(list)
    for _ in range(ROUNDS):
        times["the recipe"].append(time_recipe(large, patterns=False))
        times["the recipe with patterns"].append(time_recipe(large, patterns=True))
        with new_store() as store:
            times["kgcomp"].append(seconds(store.load, large))
            into_large = time_small_imports(store, small)
    for name, taken in times.items():
        ratio = statistics.median(taken) / statistics.median(times["kgcomp"])
        print(f"{name}: {', '.join(f'{t:.1f}' for t in taken)} s; the median is {ratio:.2f} times kgcomp's")
    with new_store() as store:
        into_empty = time_small_imports(store, small)
    for name, taken in (("an empty store", into_empty), ("the large store", into_large)):
        print(
            f"{SMALL_SENTENCES} sentences into {name}: first {taken[0]:.2f} s, median {statistics.median(taken):.2f} s"
        )


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
