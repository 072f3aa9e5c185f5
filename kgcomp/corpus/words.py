"""Word keys (`buy/VERB`) and relation names."""

import unicodedata
from functools import lru_cache

CONTENT_UPOS = ("NOUN", "VERB", "ADJ", "ADV")
UPOS = (
    *CONTENT_UPOS,
    *("ADP", "AUX", "CCONJ", "DET", "INTJ", "NUM", "PART", "PRON", "PROPN", "PUNCT", "SCONJ", "SYM", "X"),
)
SELECTING = ("nsubj", "obj", "amod", "advmod", "compound", "nmod", "obl", "xcomp")  # relations that go by meaning


def fold(text: str) -> str:
    """The spelling under which a word is looked up."""
    return unicodedata.normalize("NFC", text.lower())


@lru_cache(maxsize=100_000)
def make_key(lemma: str, upos: str) -> str:
    return f"{fold(lemma)}/{upos}"


def tag_of(upos: str) -> str:
    """The tag in a key, for a value of the UPOS column."""
    return "X" if upos == "_" else upos.upper()


def lemma_of(key: str) -> str:
    return key.rpartition("/")[0]


def upos_of(key: str) -> str:
    return key.rpartition("/")[2]


def split_typed(word: str) -> tuple[str, str | None]:
    """A word as a user types it (`Bought`, `buy/verb`, `and/or`): its folded text, and its UPOS if given."""
    text, _, tag = word.strip().rpartition("/")
    if text and tag.upper() in UPOS:
        return fold(text), tag.upper()
    return fold(word.strip()), None


@lru_cache(maxsize=1_000)
def universal(deprel: str) -> str:
    """`nsubj:pass` without its subtype."""
    return deprel.partition(":")[0].lower()
