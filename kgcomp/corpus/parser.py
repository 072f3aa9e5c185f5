"""Parse raw text with Stanza. Text always comes from character offsets, never from Stanza's tokens."""

import warnings
from collections.abc import Sequence
from functools import cache
from typing import Any

from kgcomp.corpus.sentence import Passage, Placed, Sentence, place
from kgcomp.errors import DownloadError, one_line
from kgcomp.progress import SILENT, Progress

TEXTS_PER_BATCH = 500
MAX_SENTENCE_TOKENS = 2_000  # the parser's memory grows with the square of a sentence's length
# Stanza's name for each CoNLL-U column after FORM, and what stands for no value.
_COLUMNS = {"lemma": "_", "upos": "_", "xpos": "_", "feats": "_", "head": 0, "deprel": "_", "deps": "_"}


def load(language: str, progress: Progress) -> None:
    with progress.task("Loading the parser"):
        _pipeline(language)


def parse(texts: Sequence[str], language: str, progress: Progress = SILENT) -> list[Passage]:
    distinct = [text for text in dict.fromkeys(texts) if text.strip()]
    parsed: dict[str, list[Placed]] = {}
    if distinct:
        load(language, progress)
        for batch in progress.batches("Parsing", distinct, TEXTS_PER_BATCH):
            for text, document in zip(batch, _pipeline(language).bulk_process(list(batch)), strict=True):
                parsed[text] = [_placed(sentence, text) for sentence in document.sentences]
    return [Passage(text, parsed.get(text, []), language) for text in texts]


def longest(text: str, language: str) -> tuple[int, int]:
    """At most how many tokens a text's sentences have, and how many bytes its tokens. Check before parsing."""
    if (size := len(text.encode())) <= MAX_SENTENCE_TOKENS:
        return size, size
    sentences = [sentence.tokens for sentence in _pipeline(language)(text, processors="tokenize").sentences]
    sizes = (len(text[token.start_char : token.end_char].encode()) for tokens in sentences for token in tokens)
    return max(map(len, sentences), default=0), max(sizes, default=0)


@cache
def _pipeline(language: str) -> Any:
    import stanza

    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return stanza.Pipeline(
                language,
                processors="tokenize,pos,lemma,depparse",  # Stanza adds mwt where the language has it
                download_method="reuse_resources",
                logging_level="ERROR",
            )
    except Exception as error:  # Stanza passes on whatever its HTTP client or torch.load raises
        raise DownloadError(
            f"Could not load Stanza's parser for {language!r}: {one_line(error)}\n"
            "Check your connection and try again, set STANZA_RESOURCES_DIR to a folder of Stanza models, "
            "or give parsed text as FILE.conllu."
        ) from error


def _placed(sentence: Any, text: str) -> Placed:
    forms, misc, multiword = [], [], []
    for token in sentence.tokens:
        form = " ".join(text[token.start_char : token.end_char].split())
        spacing = "SpaceAfter=No" if text[token.end_char : token.end_char + 1].strip() else "_"
        if len(token.words) > 1:
            multiword.append("\t".join([f"{token.id[0]}-{token.id[-1]}", form, *"_______", spacing]))
        forms += [word.text for word in token.words] if len(token.words) > 1 else [form]
        misc += ["_"] * len(token.words) if len(token.words) > 1 else [spacing]
    columns: list[Any] = [[getattr(w, name) or missing for w in sentence.words] for name, missing in _COLUMNS.items()]
    spans = [(token.start_char, token.end_char) for token in sentence.tokens]
    columns += [misc, ["# text = " + " ".join(text[spans[0][0] : spans[-1][1]].split())], multiword]
    return place(Sentence(forms, *columns), text, spans)
