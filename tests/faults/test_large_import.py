import os
import subprocess
import sys
import time

import pytest
from helpers import conllu, rows, write

pytestmark = pytest.mark.slow
TOTALS = """MATCH (a)-[e]->() WITH type(e) AS kind, count(*) AS links, sum(e.count) AS uses, sum(a.count) AS weights
RETURN kind, links, uses, weights ORDER BY kind"""


@pytest.mark.parametrize("stage", ["sentences", "rows"])
def test_an_import_that_is_killed_and_run_twice_more_equals_a_clean_one(empty, home, tmp_path, stage):
    text = conllu(*(f"the|the|DET|2|det w{n}|w{n}|NOUN|3|nsubj fell|fall|VERB|0|root" for n in range(20_000)))
    empty.load(path := write(tmp_path, "a.conllu", text))
    clean = rows(empty, TOTALS)
    assert ("NSUBJ", 20_000, 20_000, 20_000**2) in clean
    empty.remove("a")
    command = [sys.executable, "-m", "kgcomp", "import", path]
    with subprocess.Popen(command, env=os.environ | {"KGCOMP_HOME": str(home)}) as process:
        while not rows(empty, "MATCH (c:Corpus) WHERE c[$stage] > 0 RETURN c.name", stage=stage):
            assert process.poll() is None
            time.sleep(0.02)
        process.kill()
    assert not empty.status().corpora[0].complete
    empty.load(path)
    assert empty.load(path)[0].added == 0
    assert rows(empty, TOTALS) == clean
