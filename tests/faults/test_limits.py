"""Input past each limit, under a cap on memory and time."""

import gzip
import os
import subprocess
import sys

import pytest
from helpers import assert_refused, conllu, write

pytestmark = pytest.mark.slow
CAPPED = """import resource
resource.setrlimit(resource.RLIMIT_DATA, (2**30, 2**30)), resource.setrlimit(resource.RLIMIT_CPU, (10, 10))
from kgcomp.__main__ import run
run()"""
INPUTS = {
    "line.txt": (lambda: b"word " * 20_000_000, "1,000,000 characters"),
    "sentence.conllu": (lambda: conllu(" ".join(["a|a|X|0|root"] * 300_000)), "10,000 lines"),
    "depth.conllu": (lambda: conllu(" ".join(f"a|a|X|{head}|dep" for head in range(50_000))), "10,000 lines"),
    "comments.conllu": (lambda: b"# note\n" * 5_000_000, "10,000 comment lines"),
    "bomb.conllu.gz": (lambda: gzip.compress(b"\n" * 2**24) * 640, "100 times"),
}


@pytest.mark.parametrize("name", INPUTS)
def test_the_refusal_is_quick_and_clear_and_starts_no_server(name, tmp_path):
    make, cause = INPUTS[name]
    command = [sys.executable, "-c", CAPPED, "import", write(tmp_path, name, make())]
    environment = os.environ | {"KGCOMP_HOME": str(tmp_path / "home"), "OPENBLAS_NUM_THREADS": "1"}
    assert_refused(subprocess.run(command, env=environment, capture_output=True, text=True), name, cause)
    assert not (tmp_path / "home").exists()
