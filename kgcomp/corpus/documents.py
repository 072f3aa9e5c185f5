"""Stanza's documents as passages. Text comes from character offsets where there are any, never from Stanza's tokens."""

from pathlib import Path
from typing import Any, Protocol, runtime_checkable

from kgcomp.corpus.sentence import Passage, Placed, Sentence, Span, place
from kgcomp.corpus.treebank import read_treebank
from kgcomp.errors import InputError

# Stanza's name for each CoNLL-U column after FORM, and what stands for no value.
_COLUMNS = {"lemma": "_", "upos": "_", "xpos": "_", "feats": "_", "head": 0, "deprel": "_", "deps": "_"}


@runtime_checkable
class Document(Protocol):
    """A `stanza.Document`, told without importing Stanza."""

    @property
    def sentences(self) -> Any: ...

    def iter_words(self) -> Any: ...


def passage_of(document: Any, language: str, where: str) -> Passage:
    """A user's own document, which may come from other processors than ours, or from a CoNLL-U file."""
    if any(None in (word.head, word.upos) for word in document.iter_words()):
        raise InputError(
            f"{where} is a Stanza document that is not parsed.\n"
            "Run Stanza with the processors tokenize,pos,lemma,depparse."
        )
    tokens = [token for sentence in document.sentences for token in sentence.tokens]
    text = document.text
    if isinstance(text, str) and all(t.end_char and text[t.start_char : t.end_char] == t.text for t in tokens):
        spans = [(token.start_char, token.end_char) for token in tokens]
    else:
        text, spans = _spelled_out(tokens)
    sentences = placed_sentences(document, text, spans)
    lines = "".join(sentence.tree.to_conllu() for sentence in sentences).split("\n")
    list(read_treebank(Path(where), iter(enumerate(lines, 1))))  # refuses a broken tree
    return Passage(text, sentences, language)


def placed_sentences(document: Any, text: str, spans: list[Span] | None = None) -> list[Placed]:
    """`spans` has one for each token of the document; by default, the tokens' own."""
    each = iter(spans or ((t.start_char, t.end_char) for sentence in document.sentences for t in sentence.tokens))
    return [_placed(sentence, text, [next(each) for _ in sentence.tokens]) for sentence in document.sentences]


def _spelled_out(tokens: list[Any]) -> tuple[str, list[Span]]:
    text, spans = "", []
    for token in tokens:
        spans.append((len(text), len(text) + len(token.text)))
        text += token.text + token.spaces_after
    return text.rstrip(), spans


def _placed(sentence: Any, text: str, spans: list[Span]) -> Placed:
    forms, misc, multiword = [], [], []
    for token, (start, end) in zip(sentence.tokens, spans, strict=True):
        form = " ".join(text[start:end].split())
        spacing = "SpaceAfter=No" if text[end : end + 1].strip() else "_"
        if len(token.words) > 1:
            multiword.append("\t".join([f"{token.id[0]}-{token.id[-1]}", form, *"_______", spacing]))
        forms += [word.text for word in token.words] if len(token.words) > 1 else [form]
        misc += ["_"] * len(token.words) if len(token.words) > 1 else [spacing]
    columns: list[Any] = [[getattr(w, name) or missing for w in sentence.words] for name, missing in _COLUMNS.items()]
    columns += [misc, ["# text = " + " ".join(text[spans[0][0] : spans[-1][1]].split())], multiword]
    return place(Sentence(forms, *columns), text, spans)
