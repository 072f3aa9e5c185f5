"""The default model: one shared network, linear maps for each relation, and frequency kept apart as priors.

z(w)                 = trunk(word vectors, UPOS) + offset(w)
association(h, r, t) = <H_r z(h), T_r z(t)>
"""

import math
from collections.abc import Iterator

import torch
from torch import Tensor, nn
from torch.nn import functional

from kgcomp.composition.features import Features, upos_index
from kgcomp.composition.model import ROWS_PER_PASS, Adjustment, CompositionModel, rows_of
from kgcomp.corpus.words import UPOS

MAX_INPUTS = 512
HIDDEN = 256
WORD_SPACE = 64
RELATION_SPACE = 32
DROPOUT = 0.3
OFFSET_HALF_COUNT = 200  # a word seen this often gets half of its own offset
REVERSED_WEIGHT = 0.2
RANDOM_WEIGHT = 0.3
LEARNING_RATE = 0.003
WEIGHT_DECAY = 0.5


class DefaultModel(CompositionModel):
    # Two frequent words that do not go together must not score well on frequency alone.
    adjustment = Adjustment(attested_bonus=2.0, mismatch_below=-0.7, mismatch_slope=40.0, mismatch_limit=25.0)
    centre: Tensor
    basis: Tensor
    evidence: Tensor

    def __init__(self, words: list[str], relations: list[str], width: int) -> None:
        super().__init__(words, relations, width=width)
        inputs = min(width, MAX_INPUTS)
        self.trunk = nn.Sequential(
            nn.Linear(inputs + len(UPOS), HIDDEN), nn.GELU(), nn.Dropout(DROPOUT), nn.Linear(HIDDEN, WORD_SPACE)
        )
        self.offsets = nn.Parameter(torch.zeros(len(words) + len(UPOS), WORD_SPACE))
        self.maps = nn.Parameter(0.05 * torch.randn(len(relations), 2, WORD_SPACE, RELATION_SPACE))
        self.register_buffer("centre", torch.zeros(width))
        self.register_buffer("basis", torch.eye(width, inputs))
        self.register_buffer("evidence", torch.zeros(len(self.offsets), 1))  # scales offsets: 0 for unseen words

    @classmethod
    def untrained(cls, features: Features, relations: list[str], uses: Tensor) -> "DefaultModel":
        model = cls(list(features.keys), relations, sum(block.size(1) for block in features.blocks))
        model.evidence[: len(uses), 0] = uses / (uses + OFFSET_HALF_COUNT)
        model.centre = torch.cat([block.sum(0) / (len(block) + 1) for block in features.blocks])
        if len(model.centre) > MAX_INPUTS:
            scatter = torch.stack([centred.T @ centred for centred in model._centred(features)]).sum(0)
            model.basis = torch.linalg.eigh(scatter.double()).eigenvectors[:, -MAX_INPUTS:].float()
        return model

    def prepare(self, features: Features) -> Tensor:
        tags = functional.one_hot(upos_index(features.keys), len(UPOS)).to(self.basis)
        # The factors bring both parts to a scale that the trunk learns from.
        projected = torch.cat([centred @ self.basis * 10 for centred in self._centred(features)])
        return torch.cat([projected, tags * 3], dim=1)

    def encode(self, nodes: Tensor, inputs: Tensor) -> Tensor:
        encoded: Tensor = self.trunk(inputs) + rows_of(self.offsets, nodes) * self.evidence[nodes]
        return encoded

    def forms(self) -> Tensor:
        return self.maps[:, 0] @ self.maps[:, 1].mT

    def group_loss(self, heads: Tensor, relations: Tensor, tails: Tensor) -> Tensor:
        """Noise-contrastive loss. Each head's main negatives are its group's other tails.

        Those follow the words' frequency in their roles, so the association learns pointwise mutual information.
        Reversed pairs and random words teach it about words in roles that they never fill.
        """
        size = heads.size(1)
        strangers = torch.randint(self.num_nodes, (1, size), device=heads.device)
        nodes, places = torch.cat([heads, tails, strangers]).unique(return_inverse=True)
        z = functional.embedding(places, self.encode(nodes, self.inputs[nodes]))
        head, tail, stranger = z.split([len(heads), len(heads), 1])
        words = torch.cat([head, tail, stranger.expand_as(head)], dim=1)
        as_head, as_tail = ((words @ maps).split(size, dim=1) for maps in rows_of(self.maps, relations).unbind(1))

        def rejection(first: int, second: int) -> Tensor:
            return functional.softplus((as_head[first] * as_tail[second]).sum(2)).mean()

        logits = as_head[0] @ as_tail[1].mT - math.log(size - 1)
        contrast: Tensor = (functional.softplus(logits).sum() - logits.diagonal(dim1=1, dim2=2).sum()) / heads.numel()
        return contrast + REVERSED_WEIGHT * rejection(1, 0) + RANDOM_WEIGHT * (rejection(2, 1) + rejection(0, 2)) / 2

    def optimiser(self) -> torch.optim.Optimizer:
        return torch.optim.AdamW(self.parameters(), LEARNING_RATE, weight_decay=WEIGHT_DECAY, fused=True)

    def _centred(self, features: Features) -> Iterator[Tensor]:
        """Unit vectors in which each source counts equally, a bounded number at a time."""
        centres = self.centre.split([block.size(1) for block in features.blocks])
        for rows in zip(*(block.split(ROWS_PER_PASS) for block in features.blocks), strict=True):
            blocks = [block.to(self.centre.device) for block in rows]
            parts = [functional.normalize(b - c) * b.any(1, keepdim=True) for b, c in zip(blocks, centres, strict=True)]
            yield torch.cat(parts, dim=1) / math.sqrt(len(blocks))
