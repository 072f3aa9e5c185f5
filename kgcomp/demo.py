"""What the demo shows of the bundled sample."""

from kgcomp.results import Paraphrase

WORDS = ("buy", "big", "tea")
TRIPLETS = [("drink", "obj", "tea"), ("drink", "obj", "soup"), ("drink", "obj", "car")]
PARAPHRASES = 5
SENTENCES_TRIED = 50


def surest(found: list[Paraphrase]) -> list[Paraphrase]:
    """Those with an attested example first, and no swap twice."""
    shown = []
    swapped: set[str] = set()
    for paraphrase in sorted(found, key=_doubt):
        words = {word for edit in paraphrase.edits for word in (edit.old, edit.new)}
        if not words & swapped:
            shown.append(paraphrase)
            swapped |= words
    return shown[:PARAPHRASES]


def _doubt(paraphrase: Paraphrase) -> tuple[int, float]:
    edits = paraphrase.edits
    return -sum(edit.example is not None for edit in edits), -min(edit.score for edit in edits)
