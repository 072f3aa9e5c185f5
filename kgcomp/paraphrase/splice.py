"""Put substitutes into a text. Every character outside an edit stays as it was."""

import re

from kgcomp.lexicon.inflection import article_for
from kgcomp.paraphrase.slots import Slot
from kgcomp.results import Edit, Substitute

# An article, then whatever a reader does not pronounce: spaces, quotes, emphasis marks and tags.
_ARTICLE = re.compile(r"""(?<![\w'’/-])(an?)(?:\s|["'“‘(\[*]|<[^<>]*>)+\Z""", re.IGNORECASE)
_LOOK_BACK = 200


def edits_for(slot: Slot, substitute: Substitute) -> list[Edit]:
    """The swap itself, after a change of a/an if its first sound calls for one."""
    swap = Edit(
        slot.start,
        slot.end,
        slot.text,
        substitute.form,
        substitute.source,
        substitute.score,
        substitute.association,
        substitute.example,
    )
    article = _ARTICLE.search(slot.passage.text, max(slot.start - _LOOK_BACK, 0), slot.start)
    needed = article_for(substitute.form)
    if not article or article[1].lower() == needed or not _is_determiner(slot, article.span(1)):
        return [swap]
    old = article[1]
    new = old[0] + (needed[1:].upper() if old.isupper() and slot.text.isupper() else needed[1:])
    return [Edit(*article.span(1), old, new, "a/an agreement", substitute.score), swap]


def apply_edits(text: str, edits: list[Edit]) -> str:
    for edit in sorted(edits, key=lambda edit: -edit.start):
        text = text[: edit.start] + edit.new + text[edit.end :]
    return text


def _is_determiner(slot: Slot, span: tuple[int, int]) -> bool:
    """Tells the article from the letter in "plan A failed"."""
    is_capital_mid_sentence = slot.passage.text[slice(*span)] == "A" and slot.word > 2 and not slot.text.isupper()
    return not is_capital_mid_sentence or slot.tree.upos[slot.word - 1] == "DET"
