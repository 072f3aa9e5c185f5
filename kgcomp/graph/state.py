"""What a store holds, and which of its derived steps are out of date.

`begin` gives a step a new run id to write under, `serve` points look-ups at that run once it is whole, and
`finish` marks the step as current. Any import or removal takes that mark off every step.
"""

import uuid
from dataclasses import dataclass
from typing import Literal, get_args

from kgcomp.errors import InputError, ServerError
from kgcomp.graph.connection import Graph, Row

FORMAT = 1

Step = Literal["stats", "train", "lymphocytes", "candidates"]
STEPS: tuple[Step, ...] = get_args(Step)
RANKING_STEPS: tuple[Step, ...] = ("train", "candidates")
_RUN_PROPERTY: dict[Step, str] = {"train": "model", "lymphocytes": "thesaurus", "candidates": "candidates"}


@dataclass(frozen=True)
class State:
    store: Row
    corpora: dict[str, Row]

    @property
    def language(self) -> str | None:
        return self.store.get("language") if self.corpora else None

    @property
    def stale(self) -> list[Step]:
        return [step for step in STEPS if step not in self.store["current"]] if self.corpora else []

    @property
    def unfinished(self) -> list[str]:
        """Corpora whose import or removal was interrupted."""
        corpora = self.corpora.items()
        return [name for name, c in corpora if "digest" not in c or c["sentences"] - c["uncounted"] != c["size"]]

    @property
    def ranking_runs(self) -> tuple[str | None, str | None]:
        """What the ranking of substitutes depends on."""
        return self.run("train"), self.run("candidates")

    @property
    def edition(self) -> tuple[str | None, ...]:
        """What changes whenever look-ups switch to other results."""
        return self.language, *map(self.run, _RUN_PROPERTY)

    def corpus(self, name: str) -> Row:
        if name not in self.corpora:
            raise InputError(f"The store has no corpus named {name!r}.\nRun `kgcomp status` to see its corpora.")
        return self.corpora[name]

    def run(self, step: Step) -> str | None:
        return self.store.get(_RUN_PROPERTY[step])


def read_state(graph: Graph) -> State:
    rows = graph.read("build/state")
    if not rows:
        return State({}, {})
    store = rows[0]["store"]
    if store["format"] > FORMAT:
        raise ServerError(
            f"This store has format {store['format']}, and this kgcomp reads format {FORMAT}.\nUpgrade kgcomp."
        )
    return State(store, {corpus["name"]: corpus for corpus in rows[0]["corpora"]})


def create_store(graph: Graph) -> None:
    """Prepare a database that kgcomp has not written to, unless someone else's nodes would mix with ours."""
    if labels := [row["label"] for row in graph.read("build/foreign_labels")]:
        raise ServerError(
            f"The database already has nodes labelled {', '.join(labels)} that kgcomp did not create.\n"
            "Select an empty database with KGCOMP_NEO4J_DATABASE, or unset KGCOMP_NEO4J_URI."
        )
    graph.run_together("write/schema")
    graph.write("write/new_store", format=FORMAT)


def begin(graph: Graph, step: Step) -> str:
    graph.write("write/step", step=step, current=False)
    return new_run()


def new_run() -> str:
    return uuid.uuid4().hex[:8]


def serve(graph: Graph, step: Step, run: str, weights: Row | None = None) -> None:
    """Switch look-ups to a run, along with the weights that their queries read."""
    graph.write("write/store", properties={_RUN_PROPERTY[step]: run} | (weights or {}))


def finish(graph: Graph, step: Step) -> None:
    graph.write("write/step", step=step, current=True)
