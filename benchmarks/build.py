"""Time `kgcomp demo`, and `kgcomp build` on a treebank, each from an empty store, with their peak memory.

    python benchmarks/build.py en_ewt-ud-train.conllu

Each runs twice: with only the downloads cached, then with the computed word vectors cached too.
"""

import os
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil

from kgcomp.settings import cache_dir

KGCOMP = [sys.executable, "-m", "kgcomp"]


def resident_bytes(command: psutil.Process) -> int:
    """The command's memory and its server's, which is its child."""
    total = 0
    with suppress(psutil.NoSuchProcess):
        for process in [command, *command.children(recursive=True)]:
            total += process.memory_info().rss
    return total


def measure(arguments: list[str], cache: str) -> tuple[float, float]:
    """Seconds and peak gigabytes."""
    with tempfile.TemporaryDirectory() as home:
        environment = os.environ | {"KGCOMP_HOME": home, "KGCOMP_CACHE": cache, "KGCOMP_NEO4J_URI": ""}
        started, peak = time.perf_counter(), 0
        command = psutil.Popen([*KGCOMP, *arguments], env=environment, stdout=subprocess.DEVNULL)
        while command.poll() is None:
            peak = max(peak, resident_bytes(command))
            time.sleep(0.2)
        seconds = time.perf_counter() - started
        subprocess.run([*KGCOMP, "db", "stop"], env=environment, capture_output=True, check=True)
    if command.returncode:
        sys.exit(f"kgcomp {arguments[0]} failed")
    return seconds, peak / 1e9


if __name__ == "__main__":
    for arguments in (["demo"], ["build", sys.argv[1]]):
        with tempfile.TemporaryDirectory() as cache:
            Path(cache, "jars").symlink_to(cache_dir() / "jars")
            for cached in ("downloads", "downloads and word vectors"):
                seconds, gigabytes = measure(arguments, cache)
                print(f"{arguments[0]}, {cached} cached: {seconds:.0f} s, {gigabytes:.1f} GB", flush=True)
