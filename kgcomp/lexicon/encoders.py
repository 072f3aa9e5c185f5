"""Run a transformer over many texts, so that no text's result depends on which others run beside it."""

import warnings
from collections import defaultdict
from collections.abc import Iterator, Sequence

import torch
from torch import Tensor, nn

TOKENS_PER_BATCH = {"cpu": 1_024, "cuda": 16_384}
LEVELS = 63  # on each side of 0: more would overflow the 16-bit sums of processors without VNNI


class ByteLinear(nn.Module):
    """A linear layer in 8-bit integers, about twice as fast on a CPU.

    Each row of the input has its own scale, where PyTorch's dynamic quantisation has one for the whole batch.
    """

    def __init__(self, layer: nn.Linear) -> None:
        super().__init__()
        weight = layer.weight.detach()
        scales = (weight.abs().amax(1) / 127).clamp(min=1e-12)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # deprecated, and present in every torch that we allow
            coded = torch.quantize_per_channel(weight, scales, torch.zeros(len(scales)).long(), 0, torch.qint8)
        self._packed = torch.ops.quantized.linear_prepack(coded, None)
        self._bias = torch.zeros(len(scales)) if layer.bias is None else layer.bias.detach()

    def forward(self, rows: Tensor) -> Tensor:
        largest = rows.abs().amax(-1, keepdim=True).clamp(min=1e-12)
        multiply = torch.ops.quantized.linear_with_input_q_dq_qweight_dq_output_fp32
        product: Tensor = multiply(rows / largest, 1 / LEVELS, LEVELS + 1, self._packed)
        return product.mul_(largest).add_(self._bias)


def quantise(network: nn.Module) -> None:
    """Replace every linear layer, on the processors that PyTorch has the kernels for."""
    if torch.backends.quantized.engine in ("x86", "fbgemm"):
        for parent in list(network.modules()):
            for name, layer in parent.named_children():
                if isinstance(layer, nn.Linear):
                    setattr(parent, name, ByteLinear(layer))


def equal_lengths(texts: Sequence[Sequence[int]], device: torch.device) -> Iterator[tuple[list[int], Tensor]]:
    """Batches that need no padding, each as its texts' places and their pieces."""
    by_length = defaultdict(list)
    for row, pieces in enumerate(texts):
        by_length[len(pieces)].append(row)
    for length, rows in by_length.items():
        size = TOKENS_PER_BATCH[device.type] // length + 1
        for start in range(0, len(rows), size):
            part = rows[start : start + size]
            yield part, torch.tensor([texts[row] for row in part], device=device)
