from pathlib import Path

import neo4j
import pytest
from helpers import OWLS, assert_refused, conllu, kgcomp, write

from kgcomp import Store


@pytest.fixture
def outside(fresh_home):
    """Variables that select a server which belongs to some other folder."""
    server = Store(fresh_home).db_start()
    return {"KGCOMP_NEO4J_URI": server.uri, "KGCOMP_NEO4J_PASSWORD": Path(server.password_file).read_text()}


def test_an_outside_server_is_used_only_with_the_right_password_and_no_foreign_nodes(outside, tmp_path):
    home, path = tmp_path / "client", write(tmp_path, "a.conllu", conllu(OWLS))
    refused = kgcomp(home, "status", **outside | {"KGCOMP_NEO4J_PASSWORD": "wrong-password"})
    assert_refused(refused, "refused the login")
    assert "wrong-password" not in refused.stderr

    login = "neo4j", outside["KGCOMP_NEO4J_PASSWORD"]
    with neo4j.GraphDatabase.driver(outside["KGCOMP_NEO4J_URI"], auth=login) as driver:
        driver.execute_query("CREATE (:Word {theirs: true}), (:Person)")
        assert_refused(kgcomp(home, "import", path, **outside), "labelled Word")
        driver.execute_query("MATCH (w:Word) DELETE w")
        assert kgcomp(home, "import", path, **outside).returncode == 0
        assert driver.execute_query("MATCH (s:Sentence) RETURN s.text").records[0][0] == "Owls hoot"
        assert kgcomp(home, "remove", "a", **outside).returncode == 0
        assert len(driver.execute_query("MATCH (p:Person) RETURN p").records) == 1
        driver.execute_query("MATCH (s:Store) SET s.format = 99")
        assert_refused(kgcomp(home, "status", **outside), "format 99", "Upgrade")
    assert not (home / "neo4j").exists()
