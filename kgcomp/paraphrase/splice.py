"""Turn a substitute into edits. Every character outside an edit stays as it was."""

import re

from kgcomp.lexicon.inflection import article_for
from kgcomp.paraphrase.slots import Slot
from kgcomp.results import Edit, Substitute

# An article, then whatever a reader does not pronounce: spaces, quotes, emphasis marks and tags.
_ARTICLE = re.compile(r"""(?<![\w'’/-])(an?)(?:\s|["'“‘(\[*`]|<[^<>]*>)+\Z""", re.IGNORECASE)
_LOOK_BACK = 200


def edits_for(slot: Slot, new: Substitute) -> list[Edit]:
    """The swap itself, after a change of a/an if its first sound calls for one."""
    swap = Edit(
        slot.start, slot.end, slot.text, new.form, new.lemma, new.source, new.score, new.association, new.example
    )
    if not (article := wrong_article(slot, new.form)):
        return [swap]
    old, ending = article[1], article_for(new.form)[1:]
    changed = old[0] + (ending.upper() if old.isupper() and slot.text.isupper() else ending)
    return [Edit(*article.span(1), old, changed, "a", "a/an agreement", new.score), swap]


def wrong_article(slot: Slot, form: str) -> re.Match[str] | None:
    """The `a` or `an` before the slot, if it would not suit this form."""
    if slot.language != "en":
        return None
    article = _ARTICLE.search(slot.passage.text, max(slot.start - _LOOK_BACK, 0), slot.start)
    return article if article and article[1].lower() != article_for(form) and _is_determiner(slot, article[1]) else None


def _is_determiner(slot: Slot, article: str) -> bool:
    """Tells the article from the letter in "plan A failed"."""
    is_capital_mid_sentence = article == "A" and slot.word > 2 and not slot.text.isupper()
    return not is_capital_mid_sentence or slot.tree.upos[slot.word - 1] == "DET"
