"""Run a read query for a user."""

import json
from typing import TYPE_CHECKING, Any

from kgcomp.errors import InputError, one_line
from kgcomp.graph.connection import Graph, Row
from kgcomp.graph.queries import query_text
from kgcomp.lookup import Lookup
from kgcomp.results import QueryInfo

if TYPE_CHECKING:
    import pandas as pd

WORD_PARAMETERS = ("word", "other", "head", "tail", "dependent")


class Typed(str):
    """A parameter from the command line: text where the query's example is text, else JSON if it reads as such."""


def run_named(query: QueryInfo, given: Row, lookup: Lookup) -> "pd.DataFrame":
    examples: Row = lookup.graph.read_text(f"RETURN {query.example} AS example", {})[1][0]["example"]
    if unknown := sorted(given.keys() - examples.keys()):
        raise InputError(
            f"The query {query.name} has no parameter {unknown[0]!r}.\nIt takes: {', '.join(examples) or 'none'}."
        )
    words = {name: lookup.keys([given[name]], unused_too=True)[0] for name in WORD_PARAMETERS if given.get(name)}
    return run(lookup.graph, query_text(query.name), given | words, examples)


def run(graph: Graph, cypher: str, given: Row, examples: Row) -> "pd.DataFrame":
    import pandas as pd

    try:
        columns, rows = graph.read_text(
            cypher, examples | {key: _value(given[key], examples.get(key)) for key in given}
        )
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
