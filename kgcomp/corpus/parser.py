"""Parse raw text with Stanza."""

import warnings
from collections.abc import Sequence
from functools import cache
from typing import Any

from kgcomp.corpus.documents import placed_sentences
from kgcomp.corpus.sentence import Passage, Placed
from kgcomp.errors import DownloadError, one_line
from kgcomp.progress import SILENT, Progress
from kgcomp.randomness import borrowed_generators

TEXTS_PER_BATCH = 500
MAX_SENTENCE_TOKENS = 2_000  # the parser's memory grows with the square of a sentence's length


def parse(texts: Sequence[str], language: str, progress: Progress = SILENT) -> list[Passage]:
    distinct = [text for text in dict.fromkeys(texts) if text.strip()]
    parsed: dict[str, list[Placed]] = {}
    if distinct:
        with progress.task("Loading the parser"), borrowed_generators():
            _pipeline(language)
        for batch in progress.batches("Parsing", distinct, TEXTS_PER_BATCH):
            with borrowed_generators():
                documents = _pipeline(language).bulk_process(list(batch))
            parsed |= {text: placed_sentences(found, text) for text, found in zip(batch, documents, strict=True)}
    return [Passage(text, parsed.get(text, []), language) for text in texts]


def longest(text: str, language: str) -> tuple[int, int]:
    """At most how many tokens a text's sentences have, and how many bytes its tokens. Check before parsing."""
    if (size := len(text.encode())) <= MAX_SENTENCE_TOKENS:
        return size, size
    with borrowed_generators():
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
