"""The composition model: per-relation head and tail maps, and an energy over them.

    z(w)                 = trunk(word vector, UPOS) + offset(w)
    association(h, r, t) = <H_r z(h), T_r z(t)>
    S(h, r, t)           = association(h, r, t) + log P(h | head of r) + log P(t | tail of r)

The maps are linear in z, so one stored vector per word lets Cypher score it in every role. A role is a
relation and a side: role 2r is the head of relation r, and role 2r + 1 its tail.
"""

import json
import warnings
from collections.abc import Sequence
from typing import Self

import safetensors.torch
import torch
from torch import Tensor, nn
from torch.nn import functional

from kgcomp.corpus.words import UPOS, upos_of
from kgcomp.lexicon.vectors import DIMENSIONS

with warnings.catch_warnings():
    warnings.simplefilter("ignore")  # PyG trips torch's deprecation warnings as it loads
    from torch_geometric.nn.kge import KGEModel

HIDDEN = 256
WORD_SPACE = 64
RELATION_SPACE = 32
DROPOUT = 0.3


def upos_index(keys: Sequence[str]) -> Tensor:
    """Each key's place in `UPOS`; a tag from outside UD counts as X."""
    places = {upos: place for place, upos in enumerate(UPOS)}
    return torch.tensor([places.get(upos_of(key), places["X"]) for key in keys], dtype=torch.long)


class CompositionModel(KGEModel):
    """Nodes are the training words, then one stand-in for the unseen words of each UPOS."""

    features: Tensor
    priors: Tensor
    evidence: Tensor

    def __init__(self, words: list[str], relations: list[str]) -> None:
        super().__init__(len(words) + len(UPOS), len(relations), WORD_SPACE)
        self.words, self.relations = words, relations
        self._nodes = {key: node for node, key in enumerate(words)}
        self.trunk = nn.Sequential(
            nn.Linear(DIMENSIONS + len(UPOS), HIDDEN),
            nn.GELU(),
            nn.Dropout(DROPOUT),
            nn.Linear(HIDDEN, WORD_SPACE),
        )
        # A relation's embedding is its head map and its tail map.
        self.rel_emb = nn.Embedding(len(relations), 2 * WORD_SPACE * RELATION_SPACE)
        nn.init.normal_(self.rel_emb.weight, std=0.05)
        nn.init.zeros_(self.node_emb.weight)
        self.register_buffer("priors", torch.zeros(self.num_nodes, 2 * len(relations)))
        self.register_buffer("evidence", torch.zeros(self.num_nodes, 1))  # scales offsets: 0 for unseen words
        self.register_buffer("features", torch.empty(0), persistent=False)

    def attach(self, vectors: Tensor) -> None:
        """Supply the training words' vectors, which `forward` and `loss` look up by node."""
        self.features = _features(self.words, vectors).to(self.priors.device)

    def forward(self, head_index: Tensor, rel_type: Tensor, tail_index: Tensor) -> Tensor:
        """The energy S of each triplet."""
        heads, tails = self._project(head_index[:, None], rel_type, tail_index[:, None])
        return (heads * tails).sum(dim=(1, 2)) + self.prior(head_index, rel_type, tail_index)

    def prior(self, head_index: Tensor, rel_type: Tensor, tail_index: Tensor) -> Tensor:
        """The part of S that the two words' own frequency in their roles accounts for."""
        return self.priors[head_index, 2 * rel_type] + self.priors[tail_index, 2 * rel_type + 1]

    def loss(self, head_index: Tensor, rel_type: Tensor, tail_index: Tensor) -> Tensor:
        """Noise-contrastive loss over groups of triplets: one row of heads and tails for each `rel_type`.

        Each head is paired with the group's other tails as negatives. Those follow the words' frequency
        in their roles, so the association learns pointwise mutual information.
        """
        heads, tails = self._project(head_index, rel_type, tail_index)
        size = head_index.size(1)
        logits = heads @ tails.mT - torch.tensor(size - 1.0).log()
        targets = torch.eye(size, device=logits.device).expand_as(logits)
        return functional.binary_cross_entropy_with_logits(logits, targets) * size

    @torch.no_grad()
    def embed(self, keys: Sequence[str], vectors: Tensor) -> tuple[Tensor, Tensor]:
        """z and the log prior in every role, for any words, seen in training or not."""
        stand_ins = (len(self.words) + upos_index(keys)).tolist()
        nodes = torch.tensor([self._nodes.get(key, other) for key, other in zip(keys, stand_ins, strict=True)])
        return self._encode(nodes, _features(keys, vectors)), self.priors[nodes]

    @torch.no_grad()
    def bilinear_forms(self) -> Tensor:
        """For each relation, the matrix M with association = z(head) M z(tail)."""
        head_maps, tail_maps = self._maps(torch.arange(self.num_relations))
        return head_maps @ tail_maps.mT

    def to_bytes(self) -> bytes:
        vocabulary = bytearray(json.dumps([self.words, self.relations]).encode())
        tensors = {**self.state_dict(), "vocabulary": torch.frombuffer(vocabulary, dtype=torch.uint8)}
        return safetensors.torch.save(tensors)

    @classmethod
    def from_bytes(cls, weights: bytes) -> Self:
        tensors = safetensors.torch.load(weights)
        with torch.random.fork_rng(devices=[]):
            model = cls(*json.loads(tensors.pop("vocabulary").numpy().tobytes()))
        model.load_state_dict(tensors)
        model.eval()
        return model

    def _encode(self, nodes: Tensor, features: Tensor) -> Tensor:
        encoded: Tensor = self.trunk(features) + self.node_emb(nodes) * self.evidence[nodes]
        return encoded

    def _maps(self, rel_type: Tensor) -> tuple[Tensor, Tensor]:
        maps = self.rel_emb(rel_type).view(-1, 2, WORD_SPACE, RELATION_SPACE)
        return maps[:, 0], maps[:, 1]

    def _project(self, heads: Tensor, rel_type: Tensor, tails: Tensor) -> tuple[Tensor, Tensor]:
        nodes, places = torch.stack([heads, tails]).unique(return_inverse=True)
        words = functional.embedding(places, self._encode(nodes, self.features[nodes]))
        head_maps, tail_maps = self._maps(rel_type)
        return words[0] @ head_maps, words[1] @ tail_maps


def _features(keys: Sequence[str], vectors: Tensor) -> Tensor:
    tags = functional.one_hot(upos_index(keys), len(UPOS))
    return torch.cat([vectors * 10, tags * 3], dim=1)  # brings both parts to a scale that the trunk learns from
