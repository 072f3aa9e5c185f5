"""Check Cypher's shortlist against the user's own sentence, with one pass of a masked language model.

Nothing is masked: the model sees the original word, and the words that it would put in its place instead
are those that keep the sense. Each sentence runs on its own, so its scores never depend on its batch.
"""

import math
from collections.abc import Sequence
from itertools import groupby
from typing import Any

import torch

from kgcomp.composition.settings import DEFAULT_TEACHER
from kgcomp.graph.connection import Row
from kgcomp.lexicon.masked_model import MaskedModel
from kgcomp.paraphrase.slots import Slot
from kgcomp.paraphrase.weights import ranker_weights
from kgcomp.progress import Progress

PLAUSIBLE_WORDS = 20  # a candidate's logit is measured from that of the word in this place


def check_in_context(slots: Sequence[Slot], ranked: list[list[Row]], progress: Progress) -> list[list[Row]]:
    """The same rows, each with a `form`, scored again with the teacher's evidence and sorted."""
    shortlists = [(slot, rows) for slot, rows in zip(slots, ranked, strict=True) if rows]
    if not shortlists:
        return ranked
    teacher = MaskedModel(DEFAULT_TEACHER, progress)
    teacher.network.to("cuda" if torch.cuda.is_available() else "cpu")
    weights = ranker_weights()["teacher"]
    bias = weights.pop("bias")
    with progress.task("Checking in context", len(shortlists)) as advance:
        for _, group in groupby(shortlists, key=lambda pair: id(pair[0].sentence)):
            in_sentence = list(group)
            for (_, rows), logits in zip(in_sentence, _logits(teacher, [slot for slot, _ in in_sentence]), strict=True):
                for row, evidence in zip(
                    rows, _evidence(teacher.tokenizer, logits, [row["form"] for row in rows]), strict=True
                ):
                    row |= evidence
                    logit = bias + sum(weight * row[name] for name, weight in weights.items())
                    row["score"] = 1 / (1 + math.exp(-logit))
            advance(len(in_sentence))
    return [sorted(rows, key=lambda row: -row["score"]) for rows in ranked]


@torch.inference_mode()
def _logits(teacher: MaskedModel, slots: list[Slot]) -> torch.Tensor:
    """The teacher's logits over its vocabulary at each of one sentence's slots."""
    tokenizer, model = teacher.tokenizer, teacher.network
    spans = [span for span in slots[0].sentence.spans if span]
    start, end = spans[0][0], spans[-1][1]
    encoded = tokenizer(slots[0].passage.text[start:end], add_special_tokens=False, verbose=False)
    window = tokenizer.model_max_length - 2
    hidden = []
    for first in range(0, len(encoded.input_ids), window):
        ids = [tokenizer.cls_token_id, *encoded.input_ids[first : first + window], tokenizer.sep_token_id]
        hidden.append(model.distilbert(torch.tensor([ids], device=model.device)).last_hidden_state[0, 1:-1])
    states = torch.cat(hidden)[[encoded.char_to_token(slot.start - start) for slot in slots]]
    states = model.vocab_layer_norm(model.activation(model.vocab_transform(states)))
    # With so few rows, this order of multiplication is three times as fast as the layer's own.
    logits: torch.Tensor = (model.vocab_projector.weight @ states.T).T + model.vocab_projector.bias
    return logits.cpu()


def _evidence(tokenizer: Any, logits: torch.Tensor, forms: list[str]) -> list[dict[str, float]]:
    """A form that the teacher spells in several pieces is judged by the first, and marked as `split`."""
    pieces = tokenizer(forms, add_special_tokens=False).input_ids
    scores = logits[[ids[0] for ids in pieces]]
    ranks = (logits > scores[:, None]).sum(dim=1).log1p().tolist()
    margins = (scores - logits.topk(PLAUSIBLE_WORDS).values[-1]).tolist()
    return [
        {"rank": rank, "margin": margin, "split": len(ids) > 1, "splitRank": rank * (len(ids) > 1)}
        for ids, rank, margin in zip(pieces, ranks, margins, strict=True)
    ]
