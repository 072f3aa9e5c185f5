"""Run a read query for a user."""

import json
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from kgcomp.errors import InputError
from kgcomp.graph.connection import Graph, Row
from kgcomp.graph.queries import query_text, read_query
from kgcomp.lookup import Lookup

if TYPE_CHECKING:
    import pandas as pd


class Typed(str):
    """A parameter from the command line: text where the query's example is text, else JSON if it reads as such."""


def run(graph: Graph, name: str | None, cypher: str | None, given: Row, lookup: Callable[[], Lookup]) -> "pd.DataFrame":
    import pandas as pd

    examples: Row = {}
    if cypher is None and name is not None:
        query = read_query(name)
        words = lookup()
        cypher = query_text(query.name)
        examples = graph.read_text(f"RETURN {query.example} AS example", {})[1][0]["example"]
        if unknown := sorted(given.keys() - examples.keys()):
            raise InputError(
                f"The query {query.name} has no parameter {unknown[0]!r}.\nIt takes: {', '.join(examples) or 'none'}."
            )
        given = given | {name: words.keys([given[name]])[0] for name in ("word", "other") if given.get(name)}
    elif cypher is None or name is not None:
        raise InputError("A query needs either a name or Cypher text.\nRun `kgcomp query --list` to see the names.")
    columns, rows = graph.read_text(cypher, examples | {key: _value(given[key], examples.get(key)) for key in given})
    # Object columns keep integers beside nulls as integers.
    table = pd.DataFrame(rows, columns=columns, dtype=object)
    return table if table.isna().any(axis=None) else table.infer_objects()


def _value(given: Any, example: Any) -> Any:
    if not isinstance(given, Typed):
        return given
    try:
        return str(given) if isinstance(example, str) else json.loads(given)
    except ValueError:
        return str(given)
