import json
import os
import socket
import stat
from concurrent.futures import ThreadPoolExecutor

import neo4j
import psutil
import pytest
from helpers import OWLS, assert_refused, conllu, kgcomp, servers, write

from kgcomp import Store
from kgcomp.server import sizing


def test_commands_started_at_once_share_one_private_server_until_it_is_stopped(fresh_home):
    with ThreadPoolExecutor() as pool:
        results = list(pool.map(lambda _: kgcomp(fresh_home, "status", "--json"), range(3)))
    [uri] = {json.loads(result.stdout)["server"] for result in results}
    [process] = servers(fresh_home)

    listening = {c.laddr.ip for c in process.net_connections() if c.status == psutil.CONN_LISTEN}
    assert listening and listening <= {"127.0.0.1", "::ffff:127.0.0.1"}
    password = fresh_home / "neo4j" / "password"
    assert stat.S_IMODE(password.stat().st_mode) == 0o600
    assert stat.S_IMODE(password.parent.stat().st_mode) == 0o700
    assert password.read_text() not in " ".join(process.cmdline())
    with neo4j.GraphDatabase.driver(uri, auth=("neo4j", "neo4j")) as driver, pytest.raises(neo4j.exceptions.AuthError):
        driver.verify_connectivity()

    assert f"{uri}, on the store in {fresh_home}. `kgcomp db stop`" in kgcomp(fresh_home, "status").stdout
    (fresh_home / "neo4j" / "server.json").unlink()  # as if its starter had been killed before recording it
    assert kgcomp(fresh_home, "db", "stop").stdout == "Neo4j has stopped.\n"
    assert not servers(fresh_home)
    assert kgcomp(fresh_home, "db", "stop").stdout == "The managed Neo4j was not running.\n"


def test_a_server_that_will_not_start_says_why_and_loses_nothing(fresh_home, tmp_path):
    with Store(fresh_home) as store:
        store.load(write(tmp_path, "a.conllu", conllu(OWLS)))
        uri = store.status().server
        store.db_stop()
    assert_refused(kgcomp(fresh_home, "status", KGCOMP_HEAP="9999g"), "would not start", "memory", "server.log")
    assert_refused(kgcomp(fresh_home, "status", KGCOMP_HEAP="lots"), "KGCOMP_HEAP")
    with socket.create_server(("127.0.0.1", int(uri.rpartition(":")[2]))):  # its port is taken, too
        assert json.loads(kgcomp(fresh_home, "status", "--json").stdout)["sentences"] == 1


@pytest.mark.parametrize("machine", [1_024, 4_096, 24_576, 1_048_576])
def test_the_server_leaves_most_of_any_machine_free(machine, monkeypatch):
    monkeypatch.delenv("KGCOMP_HEAP", raising=False)
    heap = sizing.heap(machine)
    assert min(1_024, machine // 3) <= heap <= machine / 2 - int(sizing.page_cache(machine)[:-1])


def test_a_stale_record_never_leads_to_another_process(fresh_home):
    (fresh_home / "neo4j").mkdir(parents=True)
    write(fresh_home / "neo4j", "server.json", json.dumps({"pid": os.getpid(), "port": 1}))
    assert Store(fresh_home).db_stop() == 0


@pytest.mark.slow
def test_the_next_command_recovers_from_a_killed_server_in_a_moved_folder(fresh_home, tmp_path):
    old = tmp_path / "old home é"
    assert kgcomp(old, "import", write(tmp_path, "a.conllu", conllu(OWLS))).returncode == 0
    [process] = servers(old)
    process.kill()
    psutil.wait_procs([process], timeout=5)
    old.rename(fresh_home)
    assert json.loads(kgcomp(fresh_home, "status", "--json").stdout)["sentences"] == 1
