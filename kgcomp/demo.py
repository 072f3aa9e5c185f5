"""The whole job on the bundled sample."""

from importlib import resources
from typing import TYPE_CHECKING

from kgcomp.corpus.treebank import read_treebank
from kgcomp.results import Demo

if TYPE_CHECKING:
    from kgcomp.store import Store

WORDS = ("buy", "big", "tea")
TRIPLETS = [("drink", "obj", "tea"), ("drink", "obj", "soup"), ("drink", "obj", "car")]
PARAPHRASES = 5
SENTENCES_TRIED = 50


def run_demo(store: "Store") -> Demo:
    with resources.as_file(resources.files("kgcomp.loaders") / "en_sample.conllu") as sample:
        status = store.build(sample, lang="en", replace=True)
        sentences = list(read_treebank(sample))
    # Sentences from all through the sample, which is already parsed. Show the surest results, no swap twice.
    found = store.paraphrase(sentences[:: len(sentences) // SENTENCES_TRIED])
    found.sort(key=lambda p: (-sum(edit.example is not None for edit in p.edits), -min(e.score for e in p.edits)))
    shown = []
    swapped: set[str] = set()
    for paraphrase in found:
        words = {word for edit in paraphrase.edits for word in (edit.old, edit.new)}
        if not words & swapped:
            shown.append(paraphrase)
            swapped |= words
    similar = {word: list(store.similar(word, limit=5)) for word in WORDS}
    return Demo(status, similar, store.score_many(TRIPLETS), shown[:PARAPHRASES])
