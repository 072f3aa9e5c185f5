"""Substitution and similarity against people's judgements, and how many sentences get a paraphrase.

    python benchmarks/quality.py DATA

KGCOMP_HOME names a store built on EWT train. DATA holds `lexsub/`, `similarity/` and `ud/`.
"""

import json
import sys
from pathlib import Path

from kgcomp import Store
from kgcomp.corpus.treebank import read_treebank

MODES = {"default": False, "graph-only": True}


def long_sentences(treebank: Path) -> list[str]:
    return [sentence.text for sentence in read_treebank(treebank) if len(sentence.text.split()) >= 10]


def coverage(store: Store, treebank: Path) -> None:
    texts = long_sentences(treebank)
    for mode, graph_only in MODES.items():
        found = store.paraphrase(texts, graph_only=graph_only)
        exact = 0
        for paraphrase in found:
            text = paraphrase.source
            for edit in reversed(paraphrase.edits):
                text = text[: edit.start] + edit.new + text[edit.end :]
            exact += text == paraphrase.text
        print(f"{treebank.name}, {mode}: {len(found) / len(texts):.1%} paraphrased, {exact} of {len(found)} exact")
        sure = sum(max(edit.score for edit in paraphrase.edits) >= 0.5 for paraphrase in found)
        print(f"{treebank.name}, {mode}: {sure / len(texts):.1%} with an edit that scores 0.5")


def substitution(store: Store, data: Path) -> None:
    """P@1 on all test items, and on those whose target word the ranker was not fitted on. Uncovered is a miss."""
    dev, test = (
        [json.loads(line) for line in (data / f"coinco-{part}.jsonl").read_text(encoding="utf-8").splitlines()]
        for part in ("dev", "test")
    )
    fitted = {item["lemma"] for item in dev}
    for mode, graph_only in MODES.items():
        marked = [(item["context"], item["offset"]) for item in test]
        found = list(zip(test, store.substitutes_many(marked, limit=1, graph_only=graph_only), strict=True))
        unseen = [(item, result) for item, result in found if item["lemma"] not in fitted]
        for name, cases in (("all", found), ("unseen targets", unseen)):
            hits = [
                result.substitutes[0].lemma in {given["substitute"] for given in item["substitutes"]}
                for item, result in cases
                if result.substitutes
            ]
            print(f"CoInCo test, {name}, {mode}: P@1 {sum(hits) / len(cases):.3f}, {len(hits)} of {len(cases)} covered")


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    with Store() as built:
        coverage(built, folder / "ud" / "en_ewt-ud-test.conllu")
        coverage(built, folder / "ud" / "en_gum-ud-test.conllu.gz")
        substitution(built, folder / "lexsub")
