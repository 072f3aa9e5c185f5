"""A masked language model as a source of knowledge about words."""

import threading
from collections.abc import Sequence
from functools import cache
from typing import Any

import torch
from torch import Tensor
from torch.nn import functional

from kgcomp.downloads.hub import loading
from kgcomp.lexicon.encoders import equal_lengths, quantise
from kgcomp.memory import give_back
from kgcomp.progress import Progress

MAX_PIECES = 24  # on each side of a gap, and in a word

_tokenizing = threading.Lock()  # a call's options are set on the tokenizer, which all threads share


class MaskedModel:
    def __init__(self, name: str, progress: Progress, for_speed: bool = False) -> None:
        """`for_speed` puts the network on a GPU if there is one, and otherwise quantises it."""
        with loading(name, progress):
            self.tokenizer, self.network = _load(name, for_speed)

    def whole_words(self, forms: list[str]) -> dict[str, int]:
        """The forms that the model spells as one piece, each with that piece."""
        spelled = zip(forms, self.pieces(forms), strict=True)
        firsts = {ids[0]: form for form, ids in reversed(list(spelled)) if len(ids) == 1}
        return {form: piece for piece, form in sorted(firsts.items()) if piece != self.tokenizer.unk_token_id}

    def pieces(self, texts: Sequence[str]) -> list[list[int]]:
        """Each text's pieces, as it is spelled in the middle of a sentence."""
        spaced = [f" {text}" if text else "" for text in texts]
        return [ids[:MAX_PIECES] for ids in self.encoded(spaced).input_ids]

    def encoded(self, texts: list[str]) -> Any:
        """A typed [MASK] stays text."""
        with _tokenizing:
            return self.tokenizer(texts, add_special_tokens=False, split_special_tokens=True, verbose=False)

    @torch.no_grad()
    def fill(
        self, gaps: Sequence[tuple[str, str]], among: list[int], limit: int, device: torch.device, progress: Progress
    ) -> tuple[Tensor, Tensor]:
        """For the gap between each two texts, the likeliest pieces' probabilities and their places in `among`."""
        with _tokenizing:
            start, mask, *end = self.tokenizer(self.tokenizer.mask_token).input_ids
        sides = zip(self.pieces([gap[0] for gap in gaps]), self.pieces([gap[1] for gap in gaps]), strict=True)
        texts = [[start, *before, mask, *after, *end] for before, after in sides]
        limit = min(limit, len(among))
        chances, places = torch.empty(len(texts), limit), torch.empty(len(texts), limit, dtype=torch.long)
        with progress.task("Asking the teacher", len(texts)) as advance:
            for rows, ids in equal_lengths(texts, device):
                best = self._logits_at(ids, mask)[:, among].softmax(1).topk(limit)
                chances[rows], places[rows] = best.values.cpu(), best.indices.cpu()
                advance(len(rows))
        return chances, places

    @torch.no_grad()
    def piece_vectors(self, spellings: list[list[int]]) -> Tensor:
        """The mean of each word's rows in the model's input table, which needs no pass through the network."""
        lengths = torch.tensor([len(ids) for ids in spellings])
        flat = torch.tensor([piece for ids in spellings for piece in ids], dtype=torch.long)
        table = self.network.get_input_embeddings().weight.cpu()
        return functional.embedding_bag(flat, table, lengths.cumsum(0) - lengths)

    def _logits_at(self, ids: Tensor, mask: int) -> Tensor:
        def keep_masks(module: Any, inputs: Any, output: Any) -> None:
            """The output layer is costly, and only the gaps need it."""
            output.last_hidden_state = output.last_hidden_state[torch.arange(len(ids)), (ids == mask).long().argmax(1)]

        with self.network.base_model.register_forward_hook(keep_masks):
            logits: Tensor = self.network.to(ids.device)(ids).logits
        return logits


def release() -> None:
    """Free the loaded models' memory."""
    _load.cache_clear()
    give_back()


@cache
def _load(name: str, for_speed: bool) -> tuple[Any, Any]:
    from transformers import AutoModelForMaskedLM, AutoTokenizer

    network = AutoModelForMaskedLM.from_pretrained(name, use_safetensors=True, dtype=torch.float32)
    if for_speed and torch.cuda.is_available():
        network.to("cuda")
    elif for_speed:
        quantise(network)
    return AutoTokenizer.from_pretrained(name), network.eval()
