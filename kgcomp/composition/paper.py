"""The model of Han, Liu, Sun, Huang, Wu and Wu, section 3: two-layer maps for each relation, and one energy over them.

    f(u) = W σ(U u)

Each of the four energies is `a M b + p·a + q·b + c - k(|a|² + |b|²)` with some terms left out. The first term is the
association and the rest are the two words' biases, so the store holds this model in the same form as the default.
"""

import math

import torch
from torch import Tensor, nn
from torch.nn import functional

from kgcomp.composition.features import Features
from kgcomp.composition.model import CompositionModel, rows_of

HIDDEN = 25  # the paper gives only the size of the syntax space, so both layers have it
SYNTAX_SPACE = 25
LEARNING_RATE = 0.01
INPUT_NORM = 30  # large enough for the sigmoid to bend
WORDS_PER_PASS = 1_024


class PaperModel(CompositionModel):
    group_size = 64
    energy_of: Tensor

    def __init__(
        self,
        words: list[str],
        relations: list[str],
        *,
        width: int,
        energy: str,
        energy_of: list[int],  # for each relation, which set of the energy's parameters it uses
        ks: int,
        kr: int,
        alpha: float,
        weight_decay: float,
    ) -> None:
        options = {"ks": ks, "kr": kr, "alpha": alpha, "weight_decay": weight_decay}
        super().__init__(words, relations, width=width, energy=energy, energy_of=energy_of, **options)
        self.energy = energy
        self.first = nn.Parameter(torch.randn(2 * len(relations), width, HIDDEN) * 2 / INPUT_NORM)
        self.second = nn.Parameter(torch.randn(2 * len(relations), HIDDEN, SYNTAX_SPACE) / math.sqrt(HIDDEN) / 2)
        kinds = max(energy_of) + 1
        self.matrix = nn.Parameter(torch.eye(SYNTAX_SPACE).repeat(kinds, 1, 1))
        self.weights = nn.Parameter(torch.randn(2 * kinds, SYNTAX_SPACE, 1) / SYNTAX_SPACE)
        self.constant = nn.Parameter(torch.zeros(kinds, 1))
        self.register_buffer("energy_of", torch.tensor(energy_of), persistent=False)

    def prepare(self, features: Features) -> Tensor:
        """A word that has no vector gets a constant one, since Cypher has no cosine for zeros."""
        vectors = features.blocks[0].to(self.first.device)
        return torch.where(vectors.any(1, keepdim=True), vectors * INPUT_NORM, 0.1)

    def encode(self, nodes: Tensor, inputs: Tensor) -> Tensor:
        return inputs

    def layers(self) -> Tensor:
        return self.first.view(-1, 2, *self.first.shape[1:])

    def forms(self) -> Tensor:
        relations = torch.arange(self.num_relations, device=self.first.device)
        return self._through_matrix(self.second[0::2], relations) @ self.second[1::2].mT

    def biases(self, vectors: Tensor, priors: Tensor) -> Tensor:
        if self.energy == "bilinear":
            return torch.zeros_like(priors)
        roles = torch.arange(len(self.first), device=vectors.device)
        return torch.cat(
            [
                self._own(self._map(part.expand(len(roles), -1, -1), roles), roles).T
                for part in vectors.split(WORDS_PER_PASS)
            ]
        )

    def group_loss(self, heads: Tensor, relations: Tensor, tails: Tensor) -> Tensor:
        """ℓ1 + αℓ2 for each positive. The Ks negatives take the paper's three kinds in turn.

        A group shares its other relations and its pool of replacement words, so each word is mapped once for each.
        ℓ2 is read as: a head in one relation's space should not match its tail in another's.
        """
        size = heads.size(1)
        ks, alpha = self.options["ks"], self.options["alpha"]
        replacements, changes, reversals = (len(range(kind, ks, 3)) for kind in range(3))
        crossings = self.options["kr"] if alpha else 0
        strangers = torch.randint_like(heads[:, : max(replacements, size // 8)], self.num_nodes)
        head_word, tail_word, stranger = (self.inputs[nodes] for nodes in (heads, tails, strangers))
        words, sizes = torch.cat([head_word, tail_word, stranger], dim=1), [size, size, strangers.size(1)]
        head, tail_as_head, stranger_as_head = self._map(words, 2 * relations).split(sizes, dim=1)
        head_as_tail, tail, stranger_as_tail = self._map(words, 2 * relations + 1).split(sizes, dim=1)

        def rejection(a: Tensor, relation: Tensor, b: Tensor) -> Tensor:
            return functional.softplus(self._energy(a, relation, b)).sum()

        loss: Tensor = functional.softplus(-self._energy(head, relations, tail)).sum()
        loss = loss + reversals * rejection(tail_as_head, relations, head_as_tail)
        # Half of the group keeps its tails and half its heads. Its order is random, so any half will do.
        for turn in range(replacements):
            pool = (torch.arange(size // 2, device=heads.device) + turn) % strangers.size(1)
            a = torch.cat([stranger_as_head.index_select(1, pool), head.chunk(2, dim=1)[turn % 2]], dim=1)
            b = torch.cat([tail.chunk(2, dim=1)[1 - turn % 2], stranger_as_tail.index_select(1, pool)], dim=1)
            loss = loss + rejection(a, relations, b)
        for turn in range(max(changes, crossings) if self.num_relations > 1 else 0):
            other = (relations + torch.randint_like(relations, 1, self.num_relations)) % self.num_relations
            other_tail = self._map(tail_word, 2 * other + 1)
            if turn < changes:
                loss = loss + rejection(self._map(head_word, 2 * other), other, other_tail)
            if turn < crossings:
                loss = loss + alpha * rejection(head, relations, other_tail) / crossings
        return loss / heads.numel()

    def optimiser(self) -> torch.optim.Optimizer:
        decay = 2 * self.options["weight_decay"]  # the gradient of λ‖Θ‖²
        return torch.optim.Adam(self.parameters(), LEARNING_RATE, weight_decay=decay, fused=True)

    def _map(self, vectors: Tensor, roles: Tensor) -> Tensor:
        return (vectors @ rows_of(self.first, roles)).sigmoid_() @ rows_of(self.second, roles)

    def _energy(self, a: Tensor, relations: Tensor, b: Tensor) -> Tensor:
        paired = (self._through_matrix(a, relations) * b).sum(2)
        if self.energy == "bilinear":
            return paired
        return paired + self._own(a, 2 * relations) + self._own(b, 2 * relations + 1)

    def _through_matrix(self, a: Tensor, relations: Tensor) -> Tensor:
        if self.energy in ("bilinear", "biaffine"):
            return a @ rows_of(self.matrix, self.energy_of[relations])
        return a * (2 if self.energy == "euclidean" else 0)

    def _own(self, mapped: Tensor, roles: Tensor) -> Tensor:
        """The terms of the energy that hold only one of its two words."""
        kinds = self.energy_of[roles // 2]
        if self.energy == "euclidean":
            return rows_of(self.constant, kinds) / 2 - mapped.square().sum(2)
        return rows_of(self.constant, kinds) / 2 + (mapped @ rows_of(self.weights, 2 * kinds + roles % 2))[..., 0]
