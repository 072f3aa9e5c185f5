"""`build` from an empty store, with the server's start."""

import shutil
import tempfile
from pathlib import Path

from kgcomp import Store
from kgcomp.settings import cache_dir
from timing.bench import SAMPLE, Bench, Run, duration, kgcomp, table

HEADER = ("input", "words", "distinct triplets", "time", "peak memory", "on disk")
SIZE = """MATCH (w:Word) WHERE w.count > 0
RETURN count(w) AS words, sum(COUNT { (w)-[e]->() WHERE e.deprel IS NOT NULL }) AS triplets"""


def building(bench: Bench) -> str:
    return table(
        HEADER,
        [
            _built(bench.work / "sample", "the demo's sample", SAMPLE)[1],
            _built(bench.work / "untaught", "EWT train, `--teacher none`", bench.ewt, "--teacher", "none")[1],
            _built(bench.work / "ewt", "EWT train", bench.ewt)[1],
        ],
    )


def scale(bench: Bench) -> str:
    runs, rows = [], []
    for millions in (1, 10):
        source = bench.generated(millions * 10**6)
        with tempfile.TemporaryDirectory() as cache:  # so that both compute all their word vectors
            Path(cache, "jars").symlink_to(cache_dir() / "jars")
            shutil.copytree(cache_dir() / "vectors", Path(cache, "vectors"), ignore=shutil.ignore_patterns("*MiniLM*"))
            home = bench.work / f"generated-{millions}"
            run, row = _built(home, f"{millions} million tokens", source, "--teacher", "none", cache=cache)
        runs.append(run.seconds)
        rows.append(row)
    return f"{table(HEADER, rows)}\n\nThe larger takes {runs[1] / runs[0]:.1f} times as long."


def _built(home: Path, name: str, source: Path, *options: str, cache: str = "") -> tuple[Run, list[str]]:
    store = Store(home)
    store.db_stop()
    shutil.rmtree(home, ignore_errors=True)
    try:
        run = kgcomp(home, "build", source, *options, KGCOMP_CACHE=cache or str(cache_dir()))
        print(name, run, flush=True)
        sizes = [f"{size:,}" for size in store.query(cypher=SIZE).iloc[0]]
    finally:
        store.db_stop()
    disk = sum(path.stat().st_size for path in home.rglob("*")) / 1e9
    return run, [name, *sizes, duration(run.seconds), f"{run.gigabytes:.1f} GB", f"{disk:.1f} GB"]
