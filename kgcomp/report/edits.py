"""The page on which a person reviews what `augment` changed."""

from collections.abc import Iterable
from itertools import islice
from pathlib import Path

import jinja2

from kgcomp.edits import stretches
from kgcomp.files import new_file
from kgcomp.results import Augmented, Edit

MAX_ROWS = 5_000  # with paraphrases; a browser slows down beyond


def write_report(
    rows: Iterable[tuple[str, list[list[Edit]]]], name: str, result: Augmented, path: Path, overwrite: bool
) -> None:
    changed = ((number, text, variants) for number, (text, variants) in enumerate(rows) if variants)
    pages = jinja2.Environment(loader=jinja2.PackageLoader("kgcomp.report", ""), autoescape=True)
    page = pages.get_template("edits.html")
    with new_file(path, overwrite) as file:
        parts = page.generate(name=name, result=result, rows=islice(changed, MAX_ROWS), limit=MAX_ROWS, cut=stretches)
        file.writelines(part.encode(errors="replace") for part in parts)
