"""What the sections share: inputs, stores, stopwatches and tables."""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cached_property
from importlib import resources
from pathlib import Path
from typing import NamedTuple

import psutil
from generated import generated

from kgcomp import Store
from kgcomp.corpus.sentence import Sentence
from kgcomp.corpus.treebank import read_treebank

SAMPLE = Path(str(resources.files("kgcomp.loaders") / "en_sample.conllu"))
BARE_PROCESS = [sys.executable, "-c", "import neo4j, typer"]


class Run(NamedTuple):
    seconds: float
    own_gigabytes: float
    gigabytes: float  # with any server that it started


@dataclass(frozen=True)
class Bench:
    data: Path
    work: Path
    peer: str | None

    @property
    def ewt(self) -> Path:
        return self.data / "ud" / "en_ewt-ud-train.conllu"

    @cached_property
    def unseen(self) -> list[Sentence]:
        """GUM's test sentences, which nothing was tuned on."""
        return list(read_treebank(self.data / "ud" / "en_gum-ud-test.conllu.gz"))

    def generated(self, tokens: int) -> Path:
        if not (path := self.work / f"generated-{tokens}.conllu").exists():
            treebank(path, generated(list(read_treebank(self.ewt)), tokens))
        return path

    @contextmanager
    def store(self, name: str) -> Iterator[Store]:
        """One that `building` or `scale` left, with the only server running."""
        with Store(self.work / name) as store:
            try:
                if not store.status().corpora:
                    sys.exit(f"There is no store in {store.home}. Run the section that builds it first.")
                yield store
            finally:
                store.db_stop()


def treebank(path: Path, sentences: Iterable[Sentence]) -> Path:
    with (draft := path.with_suffix(".new")).open("w", encoding="utf-8") as file:
        file.writelines(sentence.to_conllu() for sentence in sentences)
    return draft.replace(path)


def seconds(work: Callable[..., object], *arguments: object) -> float:
    started = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - started


def kgcomp(home: Path, *arguments: object, **variables: str) -> Run:
    return process([sys.executable, "-m", "kgcomp", *map(str, arguments)], {"KGCOMP_HOME": str(home), **variables})


def process(command: list[str], variables: dict[str, str] | None = None) -> Run:
    started, own, total = time.perf_counter(), 0, 0
    running = psutil.Popen(command, env=os.environ | (variables or {}), stdout=subprocess.DEVNULL)
    while running.poll() is None:
        if time.perf_counter() - started < 3:  # short ones are timed finely, and not disturbed
            time.sleep(0.005)
            continue
        with suppress(psutil.NoSuchProcess):
            sizes = [member.memory_info().rss for member in (running, *running.children(recursive=True))]
            own, total = max(own, sizes[0]), max(total, sum(sizes))
        time.sleep(0.4)
    if running.returncode:
        sys.exit(f"{' '.join(command)} failed")
    return Run(time.perf_counter() - started, own / 1e9, total / 1e9)


def duration(taken: float) -> str:
    return f"{1000 * taken:.0f} ms" if taken < 1 else f"{taken:.1f} s" if taken < 20 else f"{taken:,.0f} s"


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    return "\n".join(f"| {' | '.join(map(str, row))} |" for row in (header, ["---"] * len(header), *rows))
