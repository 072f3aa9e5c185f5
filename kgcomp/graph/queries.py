"""The query files in `cypher/`, and what their headers say."""

import re
from functools import cache
from importlib import resources

from kgcomp.errors import InputError
from kgcomp.results import QueryInfo

_FOLDER = resources.files("kgcomp.cypher")


@cache
def query_text(name: str) -> str:
    """The text of `similar_words`, `build/edges` or `write/words`."""
    return _FOLDER.joinpath(f"{name}.cypher").read_text(encoding="utf-8")


def read_queries() -> list[QueryInfo]:
    """The queries meant for users, which are those at the top of the folder."""
    files = sorted(file.name for file in _FOLDER.iterdir() if file.name.endswith(".cypher"))
    return [_describe(file.removesuffix(".cypher")) for file in files]


def read_query(name: str) -> QueryInfo:
    for query in read_queries():
        if query.name == name.removesuffix(".cypher"):
            return query
    raise InputError(f"There is no read query named {name!r}.\nRun `kgcomp query --list` to see them all.")


def filled_in(query: QueryInfo) -> str:
    """The query with its header's example in place of its parameters, so that it runs as it stands."""
    values, depth, start = {}, 0, 1
    for token in re.finditer(r"'[^']*'|[][{},]", query.example):
        depth += (token[0] in "[{") - (token[0] in "]}")
        if (token[0], depth) in ((",", 1), ("}", 0)):
            name, _, value = query.example[start : token.start()].partition(":")
            values[name.strip()], start = value.strip(), token.end()
    text = query_text(query.name).replace("// Takes    :param ", "// Filled in with ")
    return re.sub(r"\$(\w+)", lambda parameter: values[parameter[1]], text)


def _describe(name: str) -> QueryInfo:
    text = query_text(name)
    example = re.search(r"^// Takes +:param (\{.*\})$", text, re.MULTILINE)
    needs = re.findall(r"`kgcomp (\w+)`", "".join(re.findall(r"^// Needs .*", text, re.MULTILINE)))
    return QueryInfo(name, text.splitlines()[0].removeprefix("// "), example[1] if example else "{}", needs)
