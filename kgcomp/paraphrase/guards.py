"""Which words a paraphrase may touch, and which substitutes it may bring in.

A guard protects its own span only. The rest of the sentence stays open to edits.
"""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from kgcomp.corpus.sentence import Passage
from kgcomp.corpus.words import fold, lemma_of, make_key, upos_of
from kgcomp.graph.connection import Row
from kgcomp.lexicon.inflection import lemmas_of, reading_of
from kgcomp.paraphrase.kept_words import IDIOMS, KEPT, LIGHT_VERBS, MEASURES, PARTICLES
from kgcomp.paraphrase.settings import Rewriting
from kgcomp.paraphrase.slots import Slot, slots_of
from kgcomp.paraphrase.splice import wrong_article

SAME_MEANING = ("synonym", "similar")
LOOSE = ("broader", "narrower")
MIN_REVERSE_OVERLAP = 0.05
CLOSE_COSINE = 0.55
# The least score is raised to these powers, so that 0.15 becomes 0.57 or 0.8.
STRICTER = dict.fromkeys(LOOSE, 0.3) | {"vector": 0.12}

_CODE_OR_MARKUP = re.compile(
    r"`+[^`]{1,2000}`|<(code|pre|script|style)\b.{0,2000}?</\1>|</?[A-Za-z!][^<>]{0,2000}>|\{[^{}]{0,2000}\}"
    r"|(?-i:\b(SELECT|DELETE)\b[^.;]{0,500}\bFROM\b[^;\n]{0,500})"  # SQL
    r"""|\b\w{1,80} ?[!<>=:+]?= ?(\w+|'[^']{0,200}'|"[^"]{0,200}")""",
    re.DOTALL | re.IGNORECASE,
)
# A word stands alone if only punctuation lies between it and a space, dash or tag. That rules out the parts
# of URLs, addresses, paths, hashtags, identifiers and hyphenated words.
_UNSPACED = "\u0e00-\u0eff\u3000-\u9fff\uff00-\uffef"  # Thai, Lao, Chinese and Japanese, with their punctuation
_OPENS = re.compile(rf"""(^|[\s>—–{_UNSPACED}]|\w--|\.\.)["'“‘„«¿¡(\[*]*\Z""")
_CLOSES = re.compile(rf"""["'”’“»)\]*.,;:!?…]*(\Z|[\s<—–{_UNSPACED}]|--|\.\.)""")
_EDGE_CHARACTERS = 12

_BOUND_RELATIONS = {"compound", "fixed", "flat", "goeswith", "reparandum"}
_CAPITAL_NOUNS = ("de", "lb")
_GRAMMAR = re.compile("Polarity=Neg|NumType|PronType|Abbr|Foreign|Typo")


def with_protection(passage: Passage, asked: Rewriting) -> Passage:
    """The passage with the user's protected words, in any form, and patterns added to its protected spans."""
    if not asked.protect and not asked.patterns:
        return passage
    lemmas = _lemmas(asked.protected_words) if passage.language == "en" else asked.protected_words
    spans = [
        match.span(0 if match[0] else match.lastindex or 0)
        for p in asked.patterns
        for match in p.finditer(passage.text)
    ]
    spans += [(s.start, s.end) for s in slots_of(passage, None) if {fold(s.text), lemma_of(s.key)} & lemmas]
    return replace(passage, protected=(*passage.protected, *spans))


def editable_slots(passage: Passage) -> Iterator[Slot]:
    closed = bytearray(len(passage.text))
    for start, end in (*passage.protected, *(match.span() for match in _CODE_OR_MARKUP.finditer(passage.text))):
        closed[start:end] = b"\1" * len(closed[start:end])
    is_fixed = _is_bound if passage.language == "en" else _is_grammar
    for slot in slots_of(passage):
        if not any(closed[slot.start : slot.end]) and _stands_alone(slot) and not _is_name(slot) and not is_fixed(slot):
            yield slot


def allowed_sources(slot: Slot) -> tuple[str, ...]:
    """A broader, narrower or sister word changes the facts: a dentist is not just any doctor. Verbs are looser."""
    if slot.language != "en":
        return () if upos_of(slot.key) == "NOUN" else ("vector",)  # a noun's neighbours are mostly its sisters
    return (*SAME_MEANING, *LOOSE) if upos_of(slot.key) == "VERB" else SAME_MEANING


def is_safe(slot: Slot, row: Row) -> bool:
    """Whether a ranked candidate can be trusted without a person looking at it."""
    # Readers take a word in its usual sense: "hot" can mean "very good", but not of soup.
    reads_right = row["reverseOverlap"] >= MIN_REVERSE_OVERLAP or row["cosine"] >= CLOSE_COSINE
    if slot.key.endswith("ly/ADV") and not row["key"].endswith("ly/ADV") and _is_adjective(row["key"]):
        return False  # "certainly worth it" is not "sure worth it"
    return bool(row["fits"] and not row["inExpression"] and reads_right and may_bring_in(slot, row))


def may_bring_in(slot: Slot, row: Row) -> bool:
    """Whether a word is new to the sentence, is no function word, and leaves a protected a/an right."""
    lemma = lemma_of(row["key"])
    if lemma in slot.tree.folded or fold(row["form"]) in slot.tree.folded or (slot.language == "en" and lemma in KEPT):
        return False
    article = slot.passage.protected and wrong_article(slot, row["form"])
    return not (
        article and any(start < article.end(1) and article.start(1) < end for start, end in slot.passage.protected)
    )


def is_sure_enough(row: Row, least: float) -> bool:
    """The scores of broader, narrower and neighbouring words overstate how well they keep the meaning."""
    return bool(row["score"] >= least ** STRICTER.get(row["source"], 1))


@lru_cache(maxsize=8)
def _lemmas(words: frozenset[str]) -> frozenset[str]:
    return words.union(*map(lemmas_of, words))


def _is_adjective(key: str) -> bool:
    return reading_of(lemma_of(key), make_key(lemma_of(key), "ADJ"), "JJ").is_sure


def _stands_alone(slot: Slot) -> bool:
    text = slot.passage.text
    return (
        slot.word not in slot.sentence.fused
        and all(unicodedata.category(character)[0] in "LM" or character == " " for character in slot.text)
        and slot.reading.is_sure
        and bool(_OPENS.search(text, max(slot.start - _EDGE_CHARACTERS, 0), slot.start))
        and bool(_CLOSES.match(text, slot.end))
    )


def _is_name(slot: Slot) -> bool:
    if slot.text == slot.text.lower() or (slot.language in _CAPITAL_NOUNS and slot.text.istitle()):
        return False
    if slot.text.isupper():
        return len(slot.text) < 3 or upos_of(slot.key) == "NOUN"
    opens_sentence = not any(character.isalnum() for form in slot.tree.forms[: slot.word] for character in form)
    following = "".join(slot.tree.forms[slot.word + 1 : slot.word + 2])
    return not (slot.text.istitle() and opens_sentence) or (following.istitle() and following != "I")


def _is_bound(slot: Slot) -> bool:
    """Part of a construction whose meaning is not the sum of its words."""
    tree, word = slot.tree, slot.word
    children, head = tree.children[word], tree.head(word)
    # "VHS movies" are movies, but a "dance floor" is more than a floor.
    parts = [word, *(c for c in children if (tree.relations[c], tree.upos[c]) != ("compound", "PROPN"))]
    if lemma_of(slot.key) in KEPT or any(tree.relations[part] in _BOUND_RELATIONS for part in parts):
        return True
    if tree.relations[word] in ("vocative", "discourse"):
        return True  # "Folks, ..."
    if slot.key in tree.keys[max(word - 2, 0) : word] + tree.keys[word + 1 : word + 3]:
        return True  # "a bad, bad idea", "face to face"
    pairs = [(word, child) for child in children] + ([] if head is None else [(head, word)])
    if any(f"{lemma_of(tree.keys[a])}/{lemma_of(tree.keys[b])}" in IDIOMS for a, b in pairs):
        return True
    if upos_of(slot.key) == "VERB":
        if tree.relations[word] == "amod":
            return True  # "the intended recipient" is not "the meant" one
        has_particle = any(tree.relations[c] == "advmod" and lemma_of(tree.keys[c]) in PARTICLES for c in children)
        return has_particle or (slot.key == "like/VERB" and any(tree.keys[c] == "would/AUX" for c in children))
    governor = "" if head is None else lemma_of(tree.keys[head])
    if governor in (LIGHT_VERBS if tree.relations[word] in ("obj", "xcomp") else MEASURES):
        return True  # "have no idea", "make sure", "a whole lot"
    # "in fact", "by hand"
    return slot.tag in ("NN", "JJ") and [tree.relations[c] for c in children if c < word] == ["case"]


def _is_grammar(slot: Slot) -> bool:
    """What a parse alone shows to be negation, a number, a unit, or part of a longer word or expression."""
    tree, word = slot.tree, slot.word
    is_bound = any(
        tree.relations[part] in (*_BOUND_RELATIONS, "clf", "nummod") for part in (word, *tree.children[word])
    )
    return is_bound or bool(_GRAMMAR.search(tree.feats[word])) or len(slot.text) < 2
