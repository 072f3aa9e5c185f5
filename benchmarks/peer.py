"""Run nlpaug in an interpreter of its own, which has nlpaug, nltk with its data, torch and transformers<5.

Texts go to it in order of length, in batches of 32, which is as well as it can be batched.
"""

import json
import subprocess
from collections.abc import Sequence

PROGRAM = """
import json, random, sys, time
import numpy, torch
from nlpaug.augmenter import word
kind, texts, edits = json.load(sys.stdin)
random.seed(0), numpy.random.seed(0), torch.manual_seed(0)
if kind == "wordnet":
    augmenter = word.SynonymAug()
else:
    augmenter = word.ContextualWordEmbsAug("bert-base-uncased", model_type="bert", batch_size=32)
augmenter.augment(texts[:4])
outputs, started = list(texts), time.perf_counter()
for count in set(edits):
    if count:
        augmenter.aug_min = augmenter.aug_max = count
    rows = sorted((row for row in range(len(texts)) if edits[row] == count), key=lambda row: len(texts[row]))
    for row, text in zip(rows, augmenter.augment([texts[row] for row in rows])):
        outputs[row] = text
print(json.dumps([outputs, time.perf_counter() - started]))
"""


def nlpaug(python: str, kind: str, texts: Sequence[str], edits: Sequence[int] | None = None) -> tuple[list[str], float]:
    """Outputs and seconds of the `bert` or `wordnet` augmenter, with so many edits to a text, or its own."""
    given = json.dumps([kind, texts, edits or [0] * len(texts)])
    done = subprocess.run([python, "-c", PROGRAM], input=given, stdout=subprocess.PIPE, text=True, check=True)
    outputs, seconds = json.loads(done.stdout.splitlines()[-1])
    return outputs, seconds
