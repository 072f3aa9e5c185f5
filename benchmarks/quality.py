"""Paraphrases beside nlpaug's at an equal edit rate, and how well `check` finds swapped words.

    python benchmarks/quality.py DATA PYTHON

KGCOMP_HOME names a store built on EWT train. DATA holds `ud/` and `classification/`. For PYTHON, see peer.py.
"""

import random
import sys
from collections import defaultdict
from dataclasses import replace
from pathlib import Path
from statistics import fmean

from peer import nlpaug
from sklearn.metrics import roc_auc_score

from kgcomp import Store
from kgcomp.augment.formats import open_dataset
from kgcomp.corpus.inputs import passages
from kgcomp.corpus.sentence import Passage, Sentence
from kgcomp.corpus.treebank import read_treebank
from kgcomp.corpus.words import CONTENT_UPOS, SELECTING
from kgcomp.evaluation.paraphrase import measure, sem_baseline, words_changed
from kgcomp.progress import SILENT

MODES = {"default": False, "graph-only": True}
OUTPUTS = 300


def long_sentences(treebank: Path) -> list[Sentence]:
    return [sentence for sentence in read_treebank(treebank) if len(sentence.text.split()) >= 10]


def coverage(store: Store, treebank: Path) -> None:
    batch = {"text": [sentence.text for sentence in long_sentences(treebank)]}
    for mode, graph_only in MODES.items():
        made = sum(store.augment_batch(batch, graph_only=graph_only)["paraphrase"])
        print(
            f"{treebank.name}, {mode}: {made / len(batch['text']):.1%} of {len(batch['text'])} paraphrased", flush=True
        )


def side_by_side(store: Store, name: str, texts: list[str], size: int, entailment: bool, python: str) -> None:
    """On the texts that both modes paraphrase. The baselines change as many words of each as the default mode."""
    texts = random.Random(0).sample(texts, int(1.3 * size))
    default, graph_only = ({p.index: p for p in store.paraphrase(texts, graph_only=g)} for g in MODES.values())
    found = [default[index] for index in default if index in graph_only][:size]
    sources, edits = [p.source for p in found], [words_changed(p.source, p.text) for p in found]
    outputs = {
        "default": [p.text for p in found],
        "graph-only": [graph_only[p.index].text for p in found],
        "nlpaug, BERT": nlpaug(python, "bert", sources, edits)[0],
        "nlpaug, WordNet": nlpaug(python, "wordnet", sources, edits)[0],
        "Sem": sem_baseline(passages(texts, "en", SILENT), found, 0, SILENT),
    }
    for system, made in outputs.items():
        figures = measure(system, list(zip(sources, made, strict=True)), entailment, SILENT)
        print(
            f"{name}, {len(found)}, {system}: " + ", ".join(f"{m.measure} {m.value:.3f}" for m in figures), flush=True
        )


def swapped_words(store: Store, treebank: Path) -> None:
    """One dependent of each sentence is replaced by another word that the file has in its relation and form."""
    trees, generator = long_sentences(treebank), random.Random(0)
    places = [
        [w for head, w in t.arcs() if t.relations[w] in SELECTING and {t.upos[head], t.upos[w]} <= set(CONTENT_UPOS)]
        for t in trees
    ]
    fillers = defaultdict(list)
    for tree, words in zip(trees, places, strict=True):
        for word in words:
            fillers[tree.relations[word], tree.xpos[word]].append((tree.forms[word], tree.lemmas[word]))
    changed, targets = [], []
    for tree, words in zip(trees, places, strict=True):
        if words:
            word, forms, lemmas = generator.choice(words), list(tree.forms), list(tree.lemmas)
            forms[word], lemmas[word] = generator.choice(fillers[tree.relations[word], tree.xpos[word]])
            if lemmas[word] != tree.lemmas[word]:
                changed.append(replace(tree, forms=forms, lemmas=lemmas, comments=[], extra_lines=[]))
                targets.append(Passage.of(changed[-1]).sentences[0].spans[word] or (-1, -1))
    listed, scores = defaultdict(list), []
    for found in store.check(changed, limit=100):
        listed[found.index].append(
            is_swapped := targets[found.index][0] == found.start or targets[found.index][1] == found.end
        )
        scores.append((is_swapped, -found.percentile - 100 * (found.count > 0)))
    first, three = (sum(any(hits[:n]) for hits in listed.values()) / len(changed) for n in (1, 3))
    chance = sum(map(fmean, listed.values())) / len(changed)
    print(
        f"check, {treebank.name}, {len(changed)} sentences: listed first {first:.3f} (by chance {chance:.3f}), "
        f"in the first three {three:.3f}; AUC {roc_auc_score(*zip(*scores, strict=True)):.3f}"
    )


if __name__ == "__main__":
    folder, peer_python = Path(sys.argv[1]), sys.argv[2]
    ewt, gum = folder / "ud" / "en_ewt-ud-test.conllu", folder / "ud" / "en_gum-ud-test.conllu.gz"
    reviews = [str(entry.text) for entry in open_dataset(folder / "classification" / "sst2-test.tsv").entries()]
    with Store() as built:
        coverage(built, ewt)
        coverage(built, gum)
        side_by_side(built, "SST-2 test", reviews, 2 * OUTPUTS, False, peer_python)
        side_by_side(
            built, "GUM test", [s.text for s in long_sentences(gum) if len(s) <= 30], OUTPUTS, True, peer_python
        )
        swapped_words(built, ewt)
