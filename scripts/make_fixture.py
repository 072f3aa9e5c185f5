"""Write tests/server/format-N.dump: a small, whole English store that every later release must open.

Run it once, when a new format is released. Beside the dump goes a list of what the store held.
"""

import json
import os
import tempfile
from dataclasses import asdict
from pathlib import Path

from kgcomp import Store
from kgcomp.corpus.treebank import read_treebank
from kgcomp.graph.state import FORMAT
from kgcomp.lexicon import dictionary
from kgcomp.lymphocyte import step
from kgcomp.settings import cache_dir

WORDS = """She|she|PRON|PRP|2|nsubj bought|buy|VERB|VBD|0|root big|big|ADJ|JJ|4|amod houses|house|NOUN|NNS|2|obj
We|we|PRON|PRP|2|nsubj purchase|purchase|VERB|VBP|0|root large|large|ADJ|JJ|4|amod houses|house|NOUN|NNS|2|obj"""


def conllu(sentence: str) -> str:
    rows = (word.split("|") for word in sentence.split())
    lines = ("\t".join([str(n), *row[:4], "_", *row[4:], "_", "_"]) for n, row in enumerate(rows, 1))
    return "\n".join(lines) + "\n\n"


if __name__ == "__main__":
    dump = Path(__file__).parents[1] / "tests" / "server" / f"format-{FORMAT}.dump"
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "jars").symlink_to(cache_dir() / "jars")
        os.environ["KGCOMP_CACHE"] = folder  # the small dictionary must not be cached for other stores
        dictionary.SIZE, step.SKETCHED_EDGES = 150, 3
        (treebank := Path(folder, "tiny.conllu")).write_text("".join(map(conllu, WORDS.splitlines())))
        slot = next(read_treebank(treebank))
        with Store(Path(folder, "home")) as store:
            store.build(treebank, teacher="none")
            held = {
                "treebank": treebank.read_text(),
                "words": store.status().words,
                "score": asdict(store.score("buy", "obj", "house")),
                "similar": asdict(store.similar("buy")[0]),
                "substitutes": [s.form for s in store.substitutes(slot, "big", graph_only=True).substitutes],
            }
            dump.with_suffix(".json").write_text(json.dumps(held, indent=1) + "\n")
            store.db_dump(dump, overwrite=True)
            store.db_stop()
