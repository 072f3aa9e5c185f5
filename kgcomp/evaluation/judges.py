"""Pretrained models that judge English paraphrases."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

import torch
from torch import Tensor

from kgcomp.composition.settings import DEFAULT_TEACHER
from kgcomp.downloads.hub import loading
from kgcomp.lexicon.masked_model import MaskedModel
from kgcomp.progress import Progress

SENTIMENT = "distilbert/distilbert-base-uncased-finetuned-sst-2-english"
ENTAILMENT = "facebook/bart-large-mnli"
BERTSCORE_LAYER = 5
TOKENS_PER_BATCH = 1_000

Pair = tuple[str, str]


class Classifier:
    """Remembers its answers, since systems are compared on the same sources."""

    def __init__(self, name: str, progress: Progress) -> None:
        from transformers import AutoModelForSequenceClassification, AutoTokenizer

        with loading(name, progress):
            self._tokenizer = AutoTokenizer.from_pretrained(name)
            network = AutoModelForSequenceClassification.from_pretrained(name, use_safetensors=True)
        self._network = network.eval().to("cuda" if torch.cuda.is_available() else "cpu")
        self._labels: dict[str | Pair, str] = {}
        self._progress = progress

    @torch.inference_mode()
    def labels(self, inputs: Sequence[str | Pair]) -> list[str]:
        new = [item for item in dict.fromkeys(inputs) if item not in self._labels]
        with self._progress.task("Judging", len(new)) as advance:
            for rows, batch in _batches(self._tokenizer, new, self._network.device):
                best = self._network(**batch).logits.argmax(1).tolist()
                self._labels |= {new[row]: self._network.config.id2label[n] for row, n in zip(rows, best, strict=True)}
                advance(len(rows))
        return [self._labels[item] for item in inputs]


def flipped(pairs: Sequence[Pair], progress: Progress) -> list[bool]:
    labels = _classifier(SENTIMENT, progress).labels([text for pair in pairs for text in pair])
    return [first != second for first, second in zip(labels[::2], labels[1::2], strict=True)]


def entail_each_other(pairs: Sequence[Pair], progress: Progress) -> list[bool]:
    judge = _classifier(ENTAILMENT, progress)
    forward = [pair for pair, label in zip(pairs, judge.labels(pairs), strict=True) if label == "entailment"]
    backward = judge.labels([(second, first) for first, second in forward])
    both = {pair for pair, label in zip(forward, backward, strict=True) if label == "entailment"}
    return [pair in both for pair in pairs]


@torch.inference_mode()
def bert_scores(pairs: Sequence[Pair], progress: Progress) -> list[float]:
    """BERTScore F1 (Zhang et al. 2020) with DistilBERT: each piece is matched to the other text's nearest."""
    model, scores = MaskedModel(DEFAULT_TEACHER, progress), []
    for part in progress.batches("Computing BERTScore", pairs, 100):
        texts, states = [text for pair in part for text in pair], {}
        for rows, batch in _batches(model.tokenizer, texts, model.network.device):
            layer = model.network.base_model(**batch, output_hidden_states=True).hidden_states[BERTSCORE_LAYER]
            for row, vectors, mask in zip(rows, layer, batch["attention_mask"].bool(), strict=True):
                states[row] = torch.nn.functional.normalize(vectors[mask])
        for at in range(0, len(texts), 2):
            cosines = states[at] @ states[at + 1].T
            recall, precision = (cosines.amax(side)[1:-1].mean().nan_to_num(0.01) for side in (1, 0))
            scores.append(float(2 * recall * precision / (recall + precision)))
    return scores


@cache
def _classifier(name: str, progress: Progress) -> Classifier:
    return Classifier(name, progress)


def _batches(
    tokenizer: Any, inputs: Sequence[str | Pair], device: Any
) -> Iterator[tuple[list[int], dict[str, Tensor]]]:
    """Inputs of about one length go together."""
    pieces = tokenizer(list(inputs), truncation=True, split_special_tokens=True).input_ids if inputs else []
    order = sorted(range(len(pieces)), key=lambda row: -len(pieces[row]))
    while order:
        size = TOKENS_PER_BATCH // len(pieces[order[0]]) + 1
        rows, order = order[:size], order[size:]
        yield rows, tokenizer.pad({"input_ids": [pieces[row] for row in rows]}, return_tensors="pt").to(device)
