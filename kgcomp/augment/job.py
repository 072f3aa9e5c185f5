"""Augment a file: check all of it, paraphrase it into a journal, and only then write the output, whole."""

import hashlib
from collections import Counter
from importlib.metadata import version
from itertools import islice
from pathlib import Path

from kgcomp.augment.augmenter import augmented, text_of
from kgcomp.augment.dataset import Dataset
from kgcomp.augment.formats import TABLES, named_format
from kgcomp.augment.journal import open_journal
from kgcomp.corpus.inputs import check_size
from kgcomp.corpus.spreading import Spread
from kgcomp.errors import InputError
from kgcomp.files import check_new, new_file
from kgcomp.paraphrase.bulk_ranker import BulkRanker
from kgcomp.paraphrase.settings import Rewriting
from kgcomp.progress import Progress
from kgcomp.results import Augmented


def check_paths(source: Path, output: Path, report: Path | None, overwrite: bool) -> None:
    paths = [source, output, *([report] if report else [])]
    for at, path in enumerate(paths[1:], 1):
        for other in paths[:at]:
            if path.resolve() == other.resolve() or (path.exists() and other.exists() and path.samefile(other)):
                raise InputError(f"Writing {path} would replace {other}.\nGive each file a name of its own.")
        if str(path) == "-":
            raise InputError("The output is written whole, so it must be a file.\nGive the name of one.")
        check_new(path, overwrite)
    kinds = {named_format(source), named_format(output)}
    if len(kinds) > 1 and None not in kinds and kinds & set(TABLES) and kinds != {"text", "tsv"}:
        raise InputError(f"The output keeps the input's format.\nEnd its name like {source.name}, not {output.name}.")


def augment_file(
    ranker: BulkRanker,
    dataset: Dataset,
    output: Path,
    report: Path | None,
    overwrite: bool,
    asked: Rewriting,
    spread: Spread,
    progress: Progress,
) -> Augmented:
    content = _digest(dataset.path)
    job = (version("kgcomp"), content, type(dataset), dataset.column, asked, ranker.runs, bool(report))
    with progress.task("Checking the input"):
        rows = 0
        for entry in dataset.entries():
            check_size(text_of(entry), entry.where)
            rows += 1
    if not rows:
        raise InputError(f"{dataset.path} is empty.\nGive a file with at least one text.")

    with open_journal(output, hashlib.sha256(repr(job).encode()).hexdigest()) as journal:
        if resumed := journal.entries:
            progress.note(f"Carrying on from row {resumed:,} of the interrupted run.")
        with progress.task("Paraphrasing rows", rows) as advance:
            advance(resumed)
            for batch in augmented(ranker, islice(dataset.entries(), resumed, None), asked, bool(report), spread):
                journal.add(batch)
                advance(len(batch))
        if _digest(dataset.path) != content:
            raise InputError(f"{dataset.path} changed during this run.\nRun the command again.")
        made = Counter(map(len, journal))
        short = sum(count for size, count in made.items() if 0 < size < asked.n)
        result = Augmented(str(output), rows, sum(size * count for size, count in made.items()), made[0], short)
        with progress.task("Writing"), new_file(output, overwrite) as written:
            dataset.write(written, zip(dataset.entries(), journal, strict=True))
            if report:
                from kgcomp.report.edits import write_report

                texts = map(text_of, dataset.entries())
                write_report(zip(texts, journal, strict=True), dataset.path.name, result, report, overwrite)
    return result


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
