"""English word forms: inflection, letter case and a/an."""

import re
from functools import cache, lru_cache
from typing import NamedTuple

import lemminflect

from kgcomp.corpus.words import CONTENT_UPOS, lemma_of, make_key, upos_of
from kgcomp.lexicon.frequency import frequency

BASE_TAGS = {"NOUN": "NN", "VERB": "VB", "ADJ": "JJ", "ADV": "RB"}
TAGS = {
    "NOUN": ("NN", "NNS"),
    "VERB": ("VB", "VBP", "VBZ", "VBD", "VBN", "VBG"),
    "ADJ": ("JJ", "JJR", "JJS"),
    "ADV": ("RB", "RBR", "RBS"),
}

_SILENT_H = re.compile(r"heir|honest|hono|hour|herb(?!i)|homage")
_CONSONANT_SOUND = re.compile(
    r"eu|ew|once|one(?!r)|ouija|ubi|ufo|uku|unani|unary|uni(?![mn]|d[ei]|llu|rr|ss)|unid[i]|ur[aeio]|us[aeiu]|ut[aeio]|uv"
)


class Reading(NamedTuple):
    key: str
    tag: str | None  # Penn's
    is_sure: bool


@cache
def inflect(key: str, tag: str) -> str | None:
    """The word's form for a Penn tag, or None if English text shows no such form."""
    lemma, upos = lemma_of(key), upos_of(key)
    if tag in (BASE_TAGS[upos], "VBP"):
        return lemma
    listed = lemminflect.getAllInflections(lemma, upos)
    # A verb with one past form lists it once.
    forms = listed.get(tag) or (listed.get("VBD") if tag == "VBN" else None)
    if not listed and upos in ("NOUN", "VERB"):
        forms = lemminflect.getAllInflectionsOOV(lemma, upos).get(tag)
    # The lists give the standard form first, and may add the bare lemma as a mass noun's "plural".
    form: str | None = forms[0] if forms else None
    if form is None or not frequency(form) or (tag == "NNS" and form == lemma):
        return None
    return form


@lru_cache(maxsize=100_000)
def reading_of(form: str, key: str, parsed_tag: str) -> Reading:
    """A word as it is used: as the parser has it, unless the lexicon shows its lemma or tag to be impossible."""
    upos, lemmas = upos_of(key), lemminflect.getAllLemmas(form)
    listed = [make_key(lemma, tag) for tag in (upos, *CONTENT_UPOS) for lemma in lemmas.get(tag, ()) if tag in TAGS]
    parsed = [key] if upos in TAGS and (key in listed or not listed) else []
    fitting = [(k, tag) for k in parsed + listed for tag in TAGS[upos_of(k)] if inflect(k, tag) == form]
    if not fitting:
        return Reading(key, BASE_TAGS.get(upos) if lemma_of(key) == form else None, False)
    best = next((reading for reading in fitting if reading[1] == parsed_tag), fitting[0])
    tags = {tag for other, tag in fitting if other == best[0]}
    is_sure = best[1] == parsed_tag or (
        parsed_tag not in TAGS.get(upos, ()) and (len(tags) == 1 or tags == {"VB", "VBP"})
    )
    return Reading(*best, is_sure and upos_of(best[0]) == upos)


def plural_share(key: str) -> float:
    """How much of a noun's use is plural, which tells count nouns from mass nouns."""
    plural = inflect(key, "NNS")
    return frequency(plural) / (frequency(lemma_of(key)) + frequency(plural)) if plural else 0


def is_inflected(key: str) -> bool:
    """A dictionary entry that readers take for a form of another word: `larger`, `arms`, `dying` as a noun."""
    lemma, upos = lemma_of(key), upos_of(key)
    if upos == "NOUN" and lemma.endswith("ing"):
        return bool(lemminflect.getAllLemmas(lemma, "VERB")) and plural_share(key) < 0.01
    if not lemma.endswith(("s", "er", "est", "worse", "worst")):
        return False
    return set(lemminflect.getAllLemmas(lemma, upos).get(upos, [lemma])) != {lemma}


def lemmas_of(form: str) -> list[str]:
    """The lemmas that an inflected form may have."""
    return sorted({lemma for lemmas in lemminflect.getAllLemmas(form).values() for lemma in lemmas} - {form})


def match_case(word: str, model: str) -> str:
    if len(model) > 1 and model.isupper():
        return word.upper()
    return word.capitalize() if model[0].isupper() else word


def article_for(word: str) -> str:
    """`a` or `an`, by the word's first sound."""
    word = word.lower()
    starts_with_vowel = _SILENT_H.match(word) or (word[0] in "aeiou" and not _CONSONANT_SOUND.match(word))
    return "an" if starts_with_vowel else "a"
