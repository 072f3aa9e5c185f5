"""The paper's tables 4 to 6, with TF-IDF and logistic regression as the classifier.

    python benchmarks/augmentation_tables.py DATA/classification

KGCOMP_HOME names a store built on EWT train. To run in minutes, each seed draws its rows from one half of the training
file, and IMDB reviews are cut to their first 80 words.
"""

import random
import sys
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch

from kgcomp.corpus.parser import parse
from kgcomp.corpus.sentence import Passage
from kgcomp.evaluation.augmentation import Labelled, compare, draws, read_labelled
from kgcomp.evaluation.paraphrase import drawn_slots, measure, sem_baseline, with_words
from kgcomp.graph.connection import Graph
from kgcomp.graph.endpoints import Managed
from kgcomp.graph.state import read_state
from kgcomp.lexicon.encoders import equal_lengths
from kgcomp.lexicon.masked_model import MaskedModel
from kgcomp.paraphrase.bulk_ranker import BulkRanker
from kgcomp.paraphrase.rewrite import paraphrase
from kgcomp.paraphrase.settings import METRICS, Rewriting
from kgcomp.progress import SILENT
from kgcomp.results import Paraphrase
from kgcomp.server.managed import ManagedServer
from kgcomp.settings import default_home

FILES = {"IMDB": "imdb-{}-sample.tsv.gz", "SST-2": "sst2-{}.tsv", "SST-5": "sst5-{}.tsv"}
WORDS = 80
JUDGED = 100


def read(path: Path) -> Labelled:
    data = read_labelled(path, None, "label")
    return data._replace(entries=[e._replace(text=" ".join(str(e.text).split()[:WORDS])) for e in data.entries])


@torch.inference_mode()
def bert_baseline(passages: Sequence[Passage], found: Sequence[Paraphrase]) -> list[str]:
    """Mask as many words as kgcomp changed, and take bert-base's best other word for each."""
    bert, drawn = MaskedModel("google-bert/bert-base-uncased", SILENT, for_speed=True), drawn_slots(passages, found, 0)
    masked = [with_words(p.source, slots, ["\1"] * len(slots)) for p, slots in zip(found, drawn, strict=True)]
    pieces = bert.tokenizer([text.replace("\1", bert.tokenizer.mask_token) for text in masked]).input_ids
    texts = [""] * len(found)
    for rows, ids in equal_lengths(pieces, bert.network.device):
        for row, own, states in zip(rows, ids, bert.network.bert(ids).last_hidden_state, strict=True):
            best = bert.network.cls(states[own == bert.tokenizer.mask_token_id]).topk(30).indices if drawn[row] else []
            words = [
                next(
                    (w for w in bert.tokenizer.convert_ids_to_tokens(top) if w.isalpha() and w != s.text.lower()),
                    s.text,
                )
                for s, top in zip(drawn[row], list(best)[::-1], strict=True)
            ]
            texts[row] = with_words(found[row].source, drawn[row], words)
    return texts


def tables(graph: Graph, name: str, train: Labelled, test: Labelled, parsed: dict[str, Passage]) -> None:
    size = len(train.labels)
    pool = train.part(random.Random(0).sample(range(size), size // 2))
    parsed |= {p.text: p for p in parse([text for text in pool.texts if text not in parsed], "en")}
    passages = [parsed[text] for text in pool.texts]

    def ours(rows: Sequence[int], **options: Any) -> list[Paraphrase]:
        asked = Rewriting(**options)
        ranker = BulkRanker(graph, read_state(graph), not asked.needs_teacher, SILENT)
        wanted = set(rows)
        chosen = [p if row in wanted else Passage("", [], "en") for row, p in enumerate(passages)]
        return paraphrase(ranker, chosen, asked, with_examples=False)

    def row(table: int, system: str, found: list[Paraphrase], texts: list[str], drawn: list[list[int]]) -> None:
        made = defaultdict(list, {p.index: [text] for p, text in zip(found, texts, strict=True)})
        g = compare(pool, test, drawn, made, len(drawn[0]) / size, SILENT)
        print(
            f"table {table}, {name}, {g.fraction:.0%}, {system}: plain {g.plain:.3f}, duplicated {g.duplicated:.3f}, "
            f"augmented {g.augmented:.3f}, gain {g.gain:+.3f} ({g.low:+.3f}, {g.high:+.3f}), {g.verdict}",
            flush=True,
        )

    def judge(system: str, found: list[Paraphrase], texts: list[str]) -> None:
        pairs = [(p.source, text) for p, text in zip(found, texts, strict=True)][:JUDGED]
        figures = ", ".join(f"{m.measure} {m.value:.3f}" for m in measure(system, pairs, False, SILENT))
        print(f"table 6, {name}, {system}: {figures}", flush=True)

    found = ours(range(len(passages)), min_score=0.35)
    systems = {"kgcomp": [p.text for p in found], "Sem": sem_baseline(passages, found, 0, SILENT)}
    for system, texts in (systems | {"BERT": bert_baseline(passages, found)}).items():
        for fraction in (0.4, 0.1):
            row(4, system, found, texts, draws(len(passages), int(fraction * size)))
        if name != "SST-5":
            judge(system, found, texts)
    if name != "SST-5":
        found = ours(range(2 * JUDGED), metric="cm+rel", strategy="chain")
        judge("Cm+Rel and Chain", found, [p.text for p in found])
    tenths = draws(len(passages), size // 10)
    for strategy in ("random", "chain") if name == "IMDB" else ():
        for metric in METRICS[1:]:
            found = ours([row for rows in tenths for row in rows], metric=metric, strategy=strategy)
            row(5, f"{metric} and {strategy}", found, [p.text for p in found], tenths)


if __name__ == "__main__":
    connection, parses = Graph(Managed(ManagedServer(default_home(), SILENT))), dict[str, Passage]()
    for label, pattern in FILES.items():
        splits = [read(Path(sys.argv[1], pattern.format(part))) for part in ("train", "test")]
        tables(connection, label, splits[0], splits[1], parses)
