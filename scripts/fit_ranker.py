"""Refit kgcomp/paraphrase/ranker.json, and measure it on items whose target words each fit has not seen.

    python scripts/fit_ranker.py coinco-dev.jsonl ls07-dev.jsonl [--report coinco-test.jsonl]

KGCOMP_HOME must name a store built on a large English treebank; run `kgcomp candidates` afterwards. Each line of a file
has `context`, `offset`, `lemma` and the `substitutes` that people gave. A file after --report is measured, never fitted
on, and then nothing is written.
"""

import argparse
import json
import zlib
from collections import Counter
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch

from kgcomp.candidates.english import best_pairs, english_pairs, links_of, vocabulary, with_lessons
from kgcomp.candidates.examples import OF_EXAMPLES, OF_PIECES
from kgcomp.candidates.pairs import Pairs
from kgcomp.corpus.parser import parse
from kgcomp.corpus.words import lemma_of
from kgcomp.evaluation.substitution import read_items
from kgcomp.graph.bulk import read_words
from kgcomp.graph.connection import Graph
from kgcomp.graph.endpoints import Managed
from kgcomp.graph.state import read_state
from kgcomp.paraphrase.bulk_ranker import BulkRanker
from kgcomp.paraphrase.guards import allowed_sources, editable_slots, is_safe, is_sure_enough
from kgcomp.paraphrase.ranker import Stage, chance, log_odds, ranker
from kgcomp.paraphrase.settings import DEFAULT_MIN_SCORE
from kgcomp.paraphrase.suggest import slot_at
from kgcomp.paraphrase.teacher import row_features
from kgcomp.progress import SILENT
from kgcomp.server.managed import ManagedServer
from kgcomp.settings import default_home

RANKER = Path(__file__).parents[1] / "kgcomp" / "paraphrase" / "ranker.json"
FOLDS = 5
NETWORKS, STEPS = 4, 800
CONTEXT = ("meaning", "association", "original", "fits")
Columns = dict[str, Any]


class Cases(NamedTuple):
    """A row for each item and candidate. `items` has a row for each item."""

    pairs: Pairs
    rows: Columns
    features: Columns
    items: Columns


def fit(features: Columns, labels: Any, weights: Any, hidden: int) -> Stage:
    """Several networks are trained side by side, and their mean is returned as one wider network."""
    torch.manual_seed(0)
    table = torch.tensor(np.array(list(features.values()), np.float32).T)
    mean, spread, targets = table.mean(0), table.std(0) + 1e-6, torch.tensor(labels).float()
    first = torch.nn.Linear(len(features), NETWORKS * (1 + hidden))
    output = torch.nn.Parameter(torch.randn(NETWORKS, hidden) / 4)
    optimiser = torch.optim.AdamW([*first.parameters(), output], 0.02, weight_decay=0.15 if hidden else 0)
    schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1, 0.01, STEPS)
    table = (table - mean) / spread
    for batch in torch.multinomial(torch.tensor(weights), STEPS * 2_048, replacement=True).view(STEPS, -1):
        sums = first(table[batch]).view(len(batch), NETWORKS, -1)
        odds = sums[..., 0] + (sums[..., 1:].tanh() * output).sum(2)
        optimiser.zero_grad()
        torch.nn.functional.binary_cross_entropy_with_logits(odds, targets[batch, None].expand_as(odds)).backward()
        optimiser.step()
        schedule.step()
    scaled = first.weight / spread
    rows = torch.cat([scaled.T, (first.bias - scaled @ mean)[None]]).view(len(features) + 1, NETWORKS, -1)
    joined = torch.cat([rows[..., :1].mean(1), rows[..., 1:].flatten(1)], dim=1)
    (*inputs, bias), last = (x.double().round(decimals=4).tolist() for x in (joined, output.flatten() / NETWORKS))
    return {"inputs": dict(zip(features, inputs, strict=True)), "bias": bias, "output": last}


def fit_stages(cases: Cases, fitted: Any) -> tuple[dict[str, Stage], Columns]:
    """The three stages from the `fitted` items, and every row's log odds under them.

    Some rows hide what the teacher said, so that the ranker holds for a store with few examples or no teacher.
    """
    pair, item, label = (cases.rows[name] for name in ("pair", "item", "label"))
    chosen, weight = fitted[item], cases.items["weight"][item]
    lot = np.random.default_rng(0).random(len(fitted))[item][chosen]
    shown = dict.fromkeys(OF_EXAMPLES, lot > 0.3) | dict.fromkeys(OF_PIECES, lot > 0.15)
    known = {name: values[pair[chosen]] * shown.get(name, 1) for name, values in cases.pairs.features.items()}
    stages = {"meaning": fit(known, label[chosen], weight[chosen], 16)}
    meaning, used = np.full(len(cases.pairs.word), -np.inf), np.unique(pair)
    meaning[used] = log_odds(stages["meaning"], {name: values[used] for name, values in cases.pairs.features.items()})
    is_linked = np.isin(pair, best_pairs(cases.pairs, meaning))
    features, chosen = cases.features | {"meaning": meaning[pair]}, chosen & is_linked
    for name, inputs, hidden in (("context", CONTEXT, 0), ("teacher", features, 12)):
        stages[name] = fit(
            {column: features[column][chosen] for column in inputs}, label[chosen], weight[chosen], hidden
        )
    odds = {
        "default": log_odds(stages["teacher"], features),
        "graph-only": log_odds(stages["context"], features),
        "graph-only, no composition": log_odds(stages["context"], features | dict.fromkeys(CONTEXT[1:3], 0 * pair)),
    }
    return stages, {mode: np.where(is_linked, values, -np.inf) for mode, values in odds.items()}


def gather(graph: Graph, files: list[Path]) -> Cases:
    items: list[Columns] = [
        item._asdict() | {"file": number} for number, path in enumerate(files) for item in read_items(path)
    ]
    passages = parse([item["context"] for item in items], "en", SILENT)
    marked = (
        (at, slot_at(passage, item["offset"])) for at, (passage, item) in enumerate(zip(passages, items, strict=True))
    )
    slots = {at: slot for at, slot in marked if slot}
    counts = read_words(graph)
    pairs = with_lessons(graph, english_pairs(graph, vocabulary(counts, SILENT), counts, SILENT), True, SILENT)
    targets = np.flatnonzero(np.isin(np.array(pairs.keys), [slot.key for slot in slots.values()])[pairs.word])
    every_pair = BulkRanker(graph, read_state(graph), True, SILENT)
    for place, (word, other, link) in zip(targets, links_of(pairs, targets, np.zeros(len(pairs.word))), strict=True):
        every_pair.links.setdefault(word, []).append(link | {"key": other, "pair": place})
    ranked = dict(zip(slots, every_pair.rank(list(slots.values())), strict=True))
    ranked = {at: [row for row in rows if "pair" in row] for at, rows in ranked.items()}
    ranked = {at: rows for at, rows in ranked.items() if rows}
    editable = {at for at in ranked if slots[at].start in {slot.start for slot in editable_slots(passages[at])}}
    cases = [(at, row) for at, rows in ranked.items() for row in rows]
    rows = {
        "item": [at for at, _ in cases],
        "pair": [row["pair"] for _, row in cases],
        "source": [row["source"] for _, row in cases],
        "label": [lemma_of(row["key"]) in items[at]["substitutes"] for at, row in cases],
        "safe": [
            at in editable and r["source"] in allowed_sources(slots[at]) and is_safe(slots[at], r) for at, r in cases
        ],
    }
    forms = [[row["form"] for row in found] for found in ranked.values()]
    features = row_features([row for _, row in cases]) | every_pair.teacher.evidence(
        [slots[at] for at in ranked], forms
    )
    uses = Counter((item["file"], item["lemma"]) for item in items)
    per_item = {
        "file": [item["file"] for item in items],
        "fold": [zlib.crc32(item["lemma"].encode()) % FOLDS for item in items],
        "weight": [uses[item["file"], item["lemma"]] ** -0.7 for item in items],  # or a few words would decide all
    }
    return Cases(pairs, _arrays(rows), features, _arrays(per_item))


def report(cases: Cases, files: list[Path], fitted: Any) -> None:
    item, label = cases.rows["item"], cases.rows["label"]
    folds = [fit_stages(cases, fitted & (cases.items["fold"] != fold))[1] for fold in range(FOLDS)]
    for mode in folds[0]:
        score = chance(np.choose(cases.items["fold"][item], [odds[mode] for odds in folds]))
        rows = ({"score": value, "source": source} for value, source in zip(score, cases.rows["source"], strict=True))
        passes = cases.rows["safe"] & np.array([is_sure_enough(row, DEFAULT_MIN_SCORE) for row in rows])
        for number, path in enumerate(files):
            total, own = (cases.items["file"] == number).sum(), cases.items["file"][item] == number
            first, accepted = (_firsts(item, score, own & allowed) for allowed in (score > 0, passes))
            surest = first[np.argsort(-score[first])][: int(0.4 * total)]
            print(
                f"{path.name}, {mode}: P@1 {label[first].sum() / total:.3f}, {len(first)} of {total} covered; "
                f"surest 40% {label[surest].mean():.3f}; accepted precision {label[accepted].mean():.3f} "
                f"at coverage {len(accepted) / total:.3f}, mean score {score[accepted].mean():.3f}"
            )


def _firsts(item: Any, score: Any, among: Any) -> Any:
    rows = np.flatnonzero(among)[np.lexsort((-score[among], item[among]))]
    return rows[np.unique(item[rows], return_index=True)[1]]


def _arrays(columns: Columns) -> Columns:
    return {name: np.array(values) for name, values in columns.items()}


def main(fit_on: list[Path], report_on: list[Path]) -> None:
    cases = gather(Graph(Managed(ManagedServer(default_home(), SILENT))), fit_on + report_on)
    fitted = cases.items["file"] < len(fit_on)
    report(cases, fit_on + report_on, fitted)
    if not report_on:
        write(fit_stages(cases, fitted)[0])


def write(stages: dict[str, Stage]) -> None:
    context = stages["context"]
    for_cypher = {"bias": context["bias"][0]} | {
        f"{name}Weight": weight for name, [weight] in context["inputs"].items()
    }
    written = ranker() | stages | {"context": for_cypher}
    RANKER.write_text("{\n" + ",\n".join(f'"{name}": {json.dumps(part)}' for name, part in written.items()) + "\n}\n")


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--report", nargs="+", type=Path, default=[])
    arguments = parser.parse_args()
    main(arguments.files, arguments.report)
