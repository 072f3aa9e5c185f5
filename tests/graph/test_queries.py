import pytest
from helpers import rows, write

from kgcomp import KgcompError, Store


@pytest.mark.parametrize("query", Store.queries(), ids=lambda query: query.name)
def test_each_named_query_answers_its_own_example(demo, query):
    table = demo.query(query.name)
    assert len(table) > 0
    assert table.notna().all(axis=None)
    assert query.question.endswith("?")


def test_a_given_parameter_overrides_the_example_and_the_rest_stay(demo):
    table = demo.query("partners", {"word": "ate", "limit": 1})
    assert table[["tail", "deprel"]].to_numpy().tolist() == [["meal/NOUN", "obj"]]


def test_a_misspelt_parameter_is_refused(demo):
    with pytest.raises(KgcompError, match="no parameter 'wrod'"):
        demo.query("partners", {"wrod": "buy/VERB"})


@pytest.mark.parametrize("name", ["write/clear", "../pyproject", "nope"])
def test_only_read_queries_have_names(demo, name):
    with pytest.raises(KgcompError, match="no read query"):
        demo.query(name)


def test_a_query_cannot_write(demo):
    with pytest.raises(KgcompError, match="read-only"):
        demo.query(cypher="MATCH (w:Word {key: 'tea/NOUN'}) DETACH DELETE w")
    assert rows(demo, "MATCH (w:Word {key: 'tea/NOUN'}) RETURN count(w)") == [(1,)]


def test_a_query_cannot_read_a_local_file(demo, tmp_path):
    url = write(tmp_path, "secret.csv", "secret\n").as_uri()
    with pytest.raises(KgcompError, match="refused"):
        demo.query(cypher="LOAD CSV FROM $url AS row RETURN row", parameters={"url": url})
