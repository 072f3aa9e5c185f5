"""A text with its edits, which are in order."""

from collections.abc import Iterator

from kgcomp.results import Edit


def stretches(text: str, edits: list[Edit]) -> Iterator[tuple[str, Edit | None]]:
    """Each unchanged stretch, and the edit that follows it."""
    done = 0
    for edit in edits:
        yield text[done : edit.start], edit
        done = edit.end
    yield text[done:], None


def apply_edits(text: str, edits: list[Edit]) -> str:
    return "".join(kept + (edit.new if edit else "") for kept, edit in stretches(text, edits))
