"""Parse raw text with Stanza. Text always comes from character offsets, never from Stanza's tokens."""

import warnings
from collections.abc import Sequence
from functools import cache
from typing import Any

from kgcomp.corpus.sentence import Passage, Placed, Sentence, place
from kgcomp.errors import DownloadError, InputError, one_line
from kgcomp.progress import Progress

TEXTS_PER_BATCH = 500
MAX_SENTENCE_TOKENS = 2_000  # the parser's memory grows with the square of a sentence's length
# Stanza's name for each CoNLL-U column, and what stands for no value.
_COLUMNS = dict.fromkeys(("text", "lemma", "upos", "xpos", "feats"), "_") | {
    "head": 0,
    "deprel": "_",
    "deps": "_",
    "misc": "_",
}


def parse(texts: Sequence[str], language: str, progress: Progress) -> list[Passage]:
    distinct = [text for text in dict.fromkeys(texts) if text.strip()]
    parsed: dict[str, list[Placed]] = {}
    if distinct:
        with progress.task("Loading the parser"):
            pipeline = _pipeline(language)
        for text in distinct:
            _check_length(text, pipeline)
        for batch in progress.batches("Parsing", distinct, TEXTS_PER_BATCH):
            for text, document in zip(batch, pipeline.bulk_process(list(batch)), strict=True):
                parsed[text] = [_placed(sentence, text) for sentence in document.sentences]
    return [Passage(text, parsed.get(text, [])) for text in texts]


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
            "or give parsed text as --file FILE.conllu."
        ) from error


def _check_length(text: str, pipeline: Any) -> None:
    sentences = pipeline(text, processors="tokenize").sentences if len(text) > MAX_SENTENCE_TOKENS else []
    if any(len(sentence.tokens) > MAX_SENTENCE_TOKENS for sentence in sentences):
        raise InputError(
            f"The text that begins {text[:40]!r} has a sentence of over {MAX_SENTENCE_TOKENS:,} words.\n"
            "Break it up with full stops, or into separate texts."
        )


def _placed(sentence: Any, text: str) -> Placed:
    columns: list[Any] = [
        [getattr(word, name) or missing for word in sentence.words] for name, missing in _COLUMNS.items()
    ]
    multiword = [
        "\t".join([f"{token.id[0]}-{token.id[-1]}", text[token.start_char : token.end_char], *"________"])
        for token in sentence.tokens
        if len(token.words) > 1
    ]
    columns += [[], multiword]
    tree = Sentence(*columns)
    return place(tree, text, [(token.start_char, token.end_char) for token in sentence.tokens])
