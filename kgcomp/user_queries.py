"""Run a read query for a user."""

import json
from numbers import Integral
from typing import TYPE_CHECKING, Any

from kgcomp.corpus.words import universal
from kgcomp.errors import InputError, one_line
from kgcomp.graph.connection import Graph, Row
from kgcomp.graph.queries import query_text
from kgcomp.lookup import Lookup
from kgcomp.progress import Progress
from kgcomp.results import QueryInfo

if TYPE_CHECKING:
    import pandas as pd

# Each with its end of the query's `relation`, which tells `book` the verb from `book` the noun.
WORD_PARAMETERS = {"word": None, "other": None, "head": "head", "tail": "tail", "dependent": None}


class Typed(str):
    """A parameter from the command line: text where the query's example is text, else JSON if it reads as such."""


def run_named(query: QueryInfo, given: Row, lookup: Lookup, progress: Progress) -> "pd.DataFrame":
    examples: Row = lookup.graph.read_text(f"RETURN {query.example} AS example", {})[1][0]["example"]
    if unknown := sorted(given.keys() - examples.keys()):
        raise InputError(
            f"The query {query.name} has no parameter {unknown[0]!r}.\nIt takes: {', '.join(examples) or 'none'}."
        )
    values = examples | {name: _value(value, examples[name]) for name, value in given.items()}
    for name, example in examples.items():
        if type(example) is int and (not isinstance(values[name], Integral) or values[name] < 0):
            raise InputError(f"The parameter {name} is {values[name]!r}.\nGive a whole number, such as {example}.")
    if "relation" in given:
        values["relation"] = lookup.relation(values["relation"])
    for name, side in WORD_PARAMETERS.items():
        if given.get(name):
            end = "head" if query.name == "partners" else side
            role = end and values.get("relation") and f"{universal(values['relation'])}:{end}"
            [values[name]] = lookup.keys([given[name]], unused_too=True, role=role)
    progress.note("With " + ", ".join(f"{name}={one_line(str(values[name]), 60)}" for name in sorted(values)))
    return run(lookup.graph, query_text(query.name), values)


def run(graph: Graph, cypher: str, given: Row) -> "pd.DataFrame":
    import pandas as pd

    try:
        columns, rows = graph.read_text(cypher, {name: _value(value, None) for name, value in given.items()})
    except (OverflowError, TypeError, ValueError) as error:
        raise InputError(f"Cannot send the query: {one_line(error)}\nGive text, numbers, lists and maps.") from error
    # Object columns keep integers beside nulls as integers.
    table = pd.DataFrame(rows, columns=columns, dtype=object)
    return table if table.isna().any(axis=None) else table.infer_objects()


def _value(given: Any, example: Any) -> Any:
    if not isinstance(given, Typed):
        return given
    try:
        return str(given) if isinstance(example, str) else json.loads(given)
    except (ValueError, RecursionError):
        return str(given)
