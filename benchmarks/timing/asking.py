"""The four look-ups that must be quick, on words drawn from running text, so that most are frequent."""

import random
import statistics
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from kgcomp import Store
from kgcomp.corpus.sentence import Passage, Sentence
from kgcomp.paraphrase.ranking import SOURCES
from kgcomp.paraphrase.slots import Slot, slots_of
from timing.bench import BARE_PROCESS, Bench, duration, kgcomp, process, seconds, table

WARM_UP, TIMED, PROCESSES = 150, 200, 5


class Use(NamedTuple):
    tree: Sentence
    slot: Slot
    head: str
    relation: str
    tail: str


LIBRARY: dict[str, Callable[[Store, Use], object]] = {
    "`similar`": lambda store, use: store.similar(use.slot.tree.keys[use.slot.word]),
    "`sketch`": lambda store, use: store.sketch(use.slot.tree.keys[use.slot.word]),
    "`score`": lambda store, use: store.score(use.head, use.relation, use.tail),
    "`substitutes`, parsed and graph-only": lambda store, use: store.substitutes(
        use.tree, use.slot.text, graph_only=True
    ),
}
CYPHER: list[tuple[str, Callable[[Use], dict[str, Any]]]] = [
    ("similar_words", lambda use: {"word": use.slot.key, "limit": 10}),
    ("sketch", lambda use: {"word": use.slot.key, "other": None, "relation": None, "minCount": 1, "limit": 5}),
    ("score_pairs", lambda use: {"pairs": [{"head": use.head, "relation": use.relation, "tail": use.tail}]}),
    ("substitutes", lambda use: {"slots": [use.slot.parameters() | {"sources": list(SOURCES)}]}),
]


def asking(bench: Bench) -> str:
    columns, commands = [], []
    for name in ("sample", "ewt"):
        with bench.store(name) as store:
            uses = _uses(bench, store)
            in_cypher = [partial(_query, store, query, parameters) for query, parameters in CYPHER]
            columns += [_in_library(store, uses), [_latency(look_up, uses) for look_up in in_cypher]]
            if name == "ewt":
                floor = _latency(lambda use: store._graph.read_text("RETURN 1", {}), uses)
                commands = _as_processes(store)
    header = ("median and 95th percentile, ms", "sample, library", "sample, Cypher", "EWT, library", "EWT, Cypher")
    rows = zip(LIBRARY, *(map(_shown, column) for column in columns), strict=True)
    processes = table(("process, on EWT", "time", "times the first"), commands)
    return f"{table(header, rows)}\n\nA transaction of `RETURN 1` takes {floor[0]:.1f} ms.\n\n{processes}"


def at_scale(bench: Bench) -> str:
    columns = []
    for name in ("ewt", "generated-10"):
        with bench.store(name) as store:
            columns.append(_in_library(store, _uses(bench, store)))
    rows = [(name, _shown(a), _shown(b), f"{b[1] / a[1]:.1f}") for name, a, b in zip(LIBRARY, *columns, strict=True)]
    return table(("median and 95th percentile, ms", "EWT", "10 million tokens", "ratio at the 95th"), rows)


def _uses(bench: Bench, store: Store) -> list[Use]:
    known = set(store.query(cypher="MATCH (w:Word) WHERE w.count > 0 RETURN collect(w.key)").iloc[0, 0])
    uses = [
        Use(tree, slot, tree.keys[head], tree.relations[tail], tree.keys[tail])
        for tree in bench.unseen
        for slot in slots_of(Passage.of(tree))
        for head, tail in tree.arcs()
        if slot.word in (head, tail) and tree.relations[tail] in ("obj", "nsubj", "amod", "advmod")
        if known.issuperset((tree.keys[head], tree.keys[tail]))
    ]
    return random.Random(0).sample(uses, WARM_UP + TIMED)


def _query(store: Store, name: str, parameters: Callable[[Use], dict[str, Any]], use: Use) -> object:
    return store._graph.read(name, **parameters(use))


def _in_library(store: Store, uses: list[Use]) -> list[tuple[float, float]]:
    return [_latency(partial(look_up, store), uses) for look_up in LIBRARY.values()]


def _latency(look_up: Callable[[Use], object], uses: list[Use]) -> tuple[float, float]:
    times = [1000 * seconds(look_up, use) for use in uses][WARM_UP:]
    return statistics.median(times), statistics.quantiles(times, n=20)[-1]


def _shown(latency: tuple[float, float]) -> str:
    return f"{latency[0]:.0f}, {latency[1]:.0f}"


def _as_processes(store: Store) -> list[tuple[str, str, str]]:
    commands = {'python -c "import neo4j, typer"': partial(process, BARE_PROCESS)}
    for command in ("similar take", "sketch take", "score take obj time"):
        commands[f"kgcomp {command}"] = partial(kgcomp, store.home, *command.split())
    rounds = [[run().seconds for run in commands.values()] for _ in range(PROCESSES)]
    times = list(map(statistics.median, zip(*rounds, strict=True)))
    return [(f"`{name}`", duration(t), f"{t / times[0]:.2f}") for name, t in zip(commands, times, strict=True)]
