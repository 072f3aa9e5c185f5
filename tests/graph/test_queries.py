import pytest
from helpers import rows, write

from kgcomp import KgcompError, Store
from kgcomp.graph import connection
from kgcomp.graph.queries import filled_in, query_text


@pytest.mark.parametrize("query", Store.queries(), ids=lambda query: query.name)
def test_each_named_query_answers_its_own_example(demo, query):
    table = demo.query(query.name)
    assert len(table) > 0
    assert table.notna().all(axis=None)
    assert query.question.endswith("?")
    assert query.example != "{}"
    assert demo.query(cypher=filled_in(query)).equals(table)


# What each may scan whole. There are at most 1,000 relations; the two others answer for the store as a whole.
MAY_SCAN = {"relations": "Relation", "meta_types": "Relation", "surprising_pairs": "Word"}


@pytest.mark.parametrize("query", Store.queries(), ids=lambda query: query.name)
def test_no_look_up_scans_what_grows_with_the_store(demo, query):
    def scans(step):
        own = [step["args"]["Details"]] if "Scan" in step["operatorType"] else []
        return own + [scan for child in step.get("children", []) for scan in scans(child)]

    [[example]] = rows(demo, f"RETURN {query.example}")
    with demo._graph._session() as session:
        plan = session.run(f"EXPLAIN {query_text(query.name)}", example).consume().plan
    assert [scan for scan in scans(plan) if f":{MAY_SCAN.get(query.name)}" not in scan] == []


def test_a_stored_sketch_is_the_one_that_the_query_gives(demo):
    stored = rows(demo, "MATCH (w:Word)-->(c:Lymphocyte) WHERE c.sketch IS NOT NULL RETURN w.key")
    assert stored
    for (key,) in stored:
        live = demo.query("sketch", {"word": key}).drop(columns="shared").to_dict("records")
        assert [vars(c) | {"preposition": c.preposition or ""} for c in demo.sketch(key)] == live


def test_a_query_is_stopped_at_its_time_limit(demo, monkeypatch):
    monkeypatch.setattr(connection, "USER_QUERY_SECONDS", 0.5)
    with pytest.raises(KgcompError, match="time limit"):
        demo.query(cypher="MATCH (a:Word), (b:Word), (c:Word) RETURN sum(a.count * b.count * c.count)")


@pytest.mark.parametrize(
    "cypher",
    [
        "CREATE USER other SET PASSWORD 'long enough'",
        "ALTER CURRENT USER SET PASSWORD FROM 'a' TO 'long enough'",
        "DROP CONSTRAINT kgcomp_word",
        "CALL db.createLabel('Other')",
        "CALL () { CREATE (:Other) } IN TRANSACTIONS",
    ],
)
def test_a_query_cannot_administer(demo, cypher):
    with pytest.raises(KgcompError, match=r"read-only|not allowed|implicit transaction"):
        demo.query(cypher=cypher)


def test_a_query_cannot_fetch_an_address(demo, mirror):
    with pytest.raises(KgcompError, match="blocked"):
        demo.query(cypher="LOAD CSV FROM $url AS row RETURN row", parameters={"url": mirror.url})
    assert not mirror.asked


def test_a_given_parameter_overrides_the_example_and_the_rest_stay(demo):
    table = demo.query("partners", {"word": "ate", "limit": 1})
    assert table[["tail", "deprel"]].to_numpy().tolist() == [["meal/NOUN", "obj"]]


def test_a_typed_word_takes_the_key_that_fits_the_querys_relation(demo):
    assert demo.query("triplet_examples", {"head": "drink", "relation": "OBJ", "tail": "tea"})["count"][0] == 5
    assert demo.query("difference", {"word": "big", "other": "Big"}).empty
    for wrong, cause in (({"relation": "dobj"}, "no relation"), ({"limit": -1}, "whole number")):
        with pytest.raises(KgcompError, match=cause):
            demo.query("partners", wrong)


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
