"""Real Neo4j servers in temporary folders. No test can reach the user's own store or server."""

import os
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from helpers import shared
from hypothesis import HealthCheck, settings

from kgcomp import Store

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

# Stanza reads this when it is imported. Tests never download a parser.
os.environ["STANZA_RESOURCES_DIR"] = str(Path(os.environ.get("KGCOMP_TEST_DATA", "/nonexistent"), "stanza").resolve())


@pytest.fixture(scope="session", autouse=True)
def _own_environment(tmp_path_factory):
    for name in [name for name in os.environ if name.startswith("KGCOMP_NEO4J_")]:
        del os.environ[name]
    os.environ["BROWSER"] = "true"  # no window opens
    os.environ["KGCOMP_HOME"] = str(tmp_path_factory.mktemp("unused-home"))


@pytest.fixture(scope="session")
def home(tmp_path_factory):
    """Holds both shared stores: a scratch one, and the demo's."""
    folder = tmp_path_factory.mktemp("home")
    yield folder
    Store(folder).db_stop()


@pytest.fixture
def empty(home):
    """The scratch store, with nothing in it."""
    with Store(home) as store:
        yield store
        for corpus in store.status().corpora:
            store.remove(corpus.name)


@pytest.fixture(scope="session")
def demo_result(home):
    return Store(home).demo()


@pytest.fixture(scope="session")
def demo(home, demo_result):
    """The built sample. Tests leave it as they found it."""
    with Store(home, demo=True) as store:
        yield store


@pytest.fixture
def fresh_home(tmp_path):
    """A folder with no server yet."""
    yield tmp_path / "home"
    Store(tmp_path / "home").db_stop()


@pytest.fixture(scope="session")
def parser():
    shared("stanza/resources.json")


@pytest.fixture
def mirror():
    """A loopback repository that gives every request its `status` and `body`, claiming `missing` more bytes."""

    class Handler(BaseHTTPRequestHandler):
        status, body, missing = 200, b"", 0

        def do_GET(self):
            self.asked.append(self.path)
            self.send_response(self.status)
            self.send_header("Content-Length", str(len(self.body) + self.missing))
            self.end_headers()
            self.wfile.write(self.body)

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever).start()
        Handler.url, Handler.asked = f"http://127.0.0.1:{server.server_port}", []
        yield Handler
        server.shutdown()
