"""What both presets share: the one form of energy that Cypher can compute from a stored vector for each word.

    association(h, r, t) = head_r(z(h)) · M_r · tail_r(z(t))
    S(h, r, t)           = adjusted(association) + bias(h, head of r) + bias(t, tail of r)

`head_r` and `tail_r` are a sigmoid layer in the paper's model, and nothing in the default one.
"""

import json
import warnings
from abc import abstractmethod
from typing import Any, NamedTuple

import safetensors.torch
import torch
from torch import Tensor, nn
from torch.nn import functional

from kgcomp.composition.features import Features, upos_index
from kgcomp.composition.priors import COMMONNESS_WEIGHT, role_priors
from kgcomp.composition.triplets import Triplets, among, codes, grouped
from kgcomp.corpus.words import UPOS
from kgcomp.randomness import borrowed_generators

with warnings.catch_warnings():
    warnings.simplefilter("ignore")  # PyG trips torch's deprecation warnings as it loads
    from torch_geometric.data import Data as Data
    from torch_geometric.nn.kge import KGEModel

ROWS_PER_GROUP = 128
ROWS_PER_PASS = 16_384


class Embedded(NamedTuple):
    """All that scoring needs to know of some words."""

    nodes: Tensor  # past the training words for a word that the model never saw
    vectors: Tensor
    priors: Tensor  # log frequency in each role
    biases: Tensor


class Adjustment(NamedTuple):
    """Added to the association: a bonus if training saw the pair, or else a penalty that grows below a point."""

    attested_bonus: float = 0.0
    mismatch_below: float = 0.0
    mismatch_slope: float = 0.0
    mismatch_limit: float = 0.0


class CompositionModel(KGEModel):
    """Nodes are the training words in the order of `words`, and relation types follow `relations`."""

    adjustment = Adjustment()
    group_size = 32  # triplets of one relation that a training step takes together
    inputs: Tensor
    priors: Tensor
    attested: Tensor
    attested_counts: Tensor

    def __init__(self, words: list[str], relations: list[str], **options: Any) -> None:
        super().__init__(len(words), len(relations), hidden_channels=1)
        del self.node_emb, self.rel_emb
        self.words, self.relations, self.options = words, relations, options
        self._nodes = {key: node for node, key in enumerate(words)}
        self.register_buffer("inputs", torch.empty(0), persistent=False)
        for name in ("priors", "attested", "attested_counts"):
            self.register_buffer(name, torch.empty(0))

    # What each preset supplies

    @abstractmethod
    def prepare(self, features: Features) -> Tensor:
        """The network's fixed input for each word."""

    @abstractmethod
    def encode(self, nodes: Tensor, inputs: Tensor) -> Tensor:
        """z."""

    @abstractmethod
    def forms(self) -> Tensor:
        """M, for each relation."""

    @abstractmethod
    def group_loss(self, heads: Tensor, relations: Tensor, tails: Tensor) -> Tensor:
        """The loss of a batch in which each row of heads and tails shares a relation."""

    @abstractmethod
    def optimiser(self) -> torch.optim.Optimizer: ...

    def layers(self) -> Tensor | None:
        """The weights of each role's sigmoid layer, as [relation, side, input, output]."""
        return None

    def biases(self, vectors: Tensor, priors: Tensor) -> Tensor:
        return priors

    # PyG's interface

    def forward(self, head_index: Tensor, rel_type: Tensor, tail_index: Tensor) -> Tensor:
        """The energy S of each triplet."""
        nodes, (heads, tails) = torch.stack([head_index, tail_index]).unique(return_inverse=True)
        words = self._embedded(nodes, self.inputs[nodes], self.priors[nodes])
        return self.energies(words, heads, rel_type, tails)[0]

    def loss(self, head_index: Tensor, rel_type: Tensor, tail_index: Tensor) -> Tensor:
        rows, _ = grouped(rel_type, self.group_size)
        return self.group_loss(head_index[rows], rel_type[rows[:, 0]], tail_index[rows])

    def reset_parameters(self) -> None:
        """Each preset initialises its own."""

    # Words

    def attach(self, features: Features) -> None:
        """Supply the training words' features, which `forward` and `loss` look up by node."""
        self.inputs = self.prepare(features)

    def count(self, triplets: Triplets, features: Features, uses: Tensor) -> None:
        """Take what needs no training from the triplets: the priors, and which pairs are attested."""
        device = self.priors.device
        priors = role_priors(triplets, self.num_relations, upos_index(self.words), uses, features.commonness)
        attested, order = codes(*triplets[:3]).sort()
        self.priors, self.attested = priors.to(device), attested.to(device)
        self.attested_counts = triplets.weight[order].to(device)

    @torch.no_grad()
    def embed(self, features: Features | None = None) -> Embedded:
        """Any words, seen in training or not; by default, the training words."""
        if features is None:
            nodes = torch.arange(self.num_nodes, device=self.inputs.device)
            return self._embedded(nodes, self.inputs, self.priors[nodes])
        stand_ins = (self.num_nodes + upos_index(features.keys)).tolist()
        places = [self._nodes.get(key, other) for key, other in zip(features.keys, stand_ins, strict=True)]
        nodes = torch.tensor(places, device=self.priors.device)
        lift = COMMONNESS_WEIGHT * features.commonness.to(nodes.device) * (nodes >= self.num_nodes)
        return self._embedded(nodes, self.prepare(features), self.priors[nodes] + lift[:, None])

    def likeliest_upos(self, role: int, tags: tuple[str, ...]) -> str:
        """Which of these tags an unseen word in a role most probably has."""
        return max(tags, key=lambda upos: float(self.priors[self.num_nodes + UPOS.index(upos), role]))

    # Scores

    def energies(self, words: Embedded, head: Tensor, relation: Tensor, tail: Tensor) -> tuple[Tensor, Tensor]:
        """S and the association of each triplet. Heads and tails are rows of `words`."""
        rows, places = grouped(relation, ROWS_PER_GROUP)
        forms, parts = self.forms(), []
        for part in rows.split(ROWS_PER_PASS // rows.size(1)):
            kinds = relation[part[:, 0]]
            heads, tails = (
                self._side(words.vectors[ends[part]], kinds, side) for side, ends in enumerate((head, tail))
            )
            parts.append(((heads @ forms[kinds]) * tails).sum(2).flatten())
        association = torch.cat(parts)[places]
        attested = among(codes(words.nodes[head], relation, words.nodes[tail]), self.attested)
        adjusted = torch.where(attested, association + self.adjustment.attested_bonus, self._unattested(association))
        return adjusted + words.biases[head, 2 * relation] + words.biases[tail, 2 * relation + 1], association

    def tail_energies(self, words: Embedded, head: Tensor, relation: int) -> Tensor:
        """S of each head with every one of `words` as its tail, right for the pairs that training did not see."""
        heads, tails = self._side(words.vectors[head], relation, 0), self._side(words.vectors, relation, 1)
        energies = self._unattested(heads @ self.forms()[relation] @ tails.T)
        return energies.add_(words.biases[head, 2 * relation, None]).add_(words.biases[:, 2 * relation + 1])

    # Saving

    def to_bytes(self) -> bytes:
        described = bytearray(json.dumps([self.words, self.relations, self.options]).encode())
        tensors = {name: tensor.cpu().contiguous() for name, tensor in self.state_dict().items()}
        return safetensors.torch.save(tensors | {"description": torch.frombuffer(described, dtype=torch.uint8)})

    @classmethod
    def from_bytes(cls, weights: bytes) -> "CompositionModel":
        tensors = safetensors.torch.load(weights)
        words, relations, options = json.loads(tensors.pop("description").numpy().tobytes())
        with borrowed_generators():
            model = cls(words, relations, **options)
        for name in ("priors", "attested", "attested_counts"):
            setattr(model, name, tensors[name])
        model.load_state_dict(tensors)
        model.eval()
        return model

    def _embedded(self, nodes: Tensor, inputs: Tensor, priors: Tensor) -> Embedded:
        vectors = self.encode(nodes, inputs)
        return Embedded(nodes, vectors, priors, self.biases(vectors, priors))

    def _side(self, vectors: Tensor, relations: Tensor | int, side: int) -> Tensor:
        layers = self.layers()
        return vectors if layers is None else torch.sigmoid(vectors @ layers[relations, side])

    def _unattested(self, association: Tensor) -> Tensor:
        _, below, slope, limit = self.adjustment
        return association - (slope * (below - association)).clamp(0, limit)


def rows_of(table: nn.Parameter, rows: Tensor) -> Tensor:
    """`table[rows]`, with a gradient that is quick and the same on every run."""
    return functional.embedding(rows, table.flatten(1)).view(*rows.shape, *table.shape[1:])
