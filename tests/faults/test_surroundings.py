"""A full disk, and a connection that drops."""

import resource
import socket
import sys
import threading
from contextlib import suppress
from pathlib import Path

import pytest
from helpers import OWLS, SAMPLE, assert_refused, conllu, kgcomp, servers, snapshot, write

from kgcomp import Store

pytestmark = pytest.mark.slow
COMMIT = b"\x00\x02\xb0\x12"  # Bolt's message, as one chunk


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can limit another process")
def test_the_next_import_finishes_one_whose_disk_was_full(empty, fresh_home, tmp_path):
    owls = write(tmp_path, "owls.conllu", conllu(OWLS))
    empty.load(owls, SAMPLE)
    with Store(fresh_home) as store:
        store.load(owls)
        [server] = servers(fresh_home)
        server.rlimit(resource.RLIMIT_FSIZE, (400_000, 400_000))  # its writes fail as they do on a full disk
        assert_refused(kgcomp(fresh_home, "import", SAMPLE), "disk has space")
        assert kgcomp(fresh_home, "import", SAMPLE).returncode == 0
        store.close()
        assert snapshot(store) == snapshot(empty)


@pytest.fixture
def proxy(empty):
    """A loopback relay to the scratch store, which drops the connection once after each message in `after`."""
    server, after = empty.db_start(), []

    def relay(source, target, state):
        with suppress(OSError):
            while (data := source.recv(2**16)) and not state["cut"]:
                state["armed"] |= bool(after) and after[0][0] in data
                if state["armed"] and after[0][1] in data:
                    state["cut"] = bool(after.pop(0))  # the server gets the message, and the client no reply
                target.sendall(data)
        with suppress(OSError):
            target.shutdown(socket.SHUT_WR)

    def accept():
        with suppress(OSError):
            while client := listener.accept()[0]:
                upstream = socket.create_connection(("127.0.0.1", int(server.uri.rpartition(":")[2])))
                state = {"armed": False, "cut": False}
                for ends in ((client, upstream), (upstream, client)):
                    threading.Thread(target=relay, args=(*ends, state), daemon=True).start()

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=accept, daemon=True).start()
        uri = f"bolt://127.0.0.1:{listener.getsockname()[1]}"
        yield {"KGCOMP_NEO4J_URI": uri, "KGCOMP_NEO4J_PASSWORD": Path(server.password_file).read_text()}, after


def test_a_dropped_connection_never_makes_a_batch_count_twice(empty, proxy, tmp_path):
    empty.load(SAMPLE)
    clean = snapshot(empty)
    selected, after = proxy
    queries = b"// Store sentences", b"// Change stored nodes", b"// Create links"

    empty.remove("en_sample")
    after += [(query, query) for query in queries]
    assert kgcomp(tmp_path, "import", SAMPLE, **selected).returncode == 0  # the driver retries by itself
    assert (after, snapshot(empty)) == ([], clean)

    empty.remove("en_sample")
    for query in queries:
        after.append((query, COMMIT))
        assert_refused(kgcomp(tmp_path, "import", SAMPLE, **selected), "Run the command again")
    assert kgcomp(tmp_path, "import", SAMPLE, **selected).returncode == 0
    assert (after, snapshot(empty)) == ([], clean)
