"""Triplets as tensors, and batches of them in which each row shares a relation."""

from typing import NamedTuple

import torch
from torch import Tensor

from kgcomp.graph.bulk import Edges

HEAD_SHIFT, RELATION_SHIFT = 36, 26  # `score_pairs.cypher` knows the second

Groups = tuple[Tensor, Tensor, Tensor]  # heads [groups, size], relations [groups], tails [groups, size]


class Triplets(NamedTuple):
    head: Tensor
    relation: Tensor
    tail: Tensor
    weight: Tensor

    @classmethod
    def of(cls, edges: Edges) -> "Triplets":
        head, relation, tail, count = map(torch.from_numpy, (edges.head, edges.relation, edges.tail, edges.count))
        return cls(head, relation, tail, count.float())

    def pick(self, rows: Tensor) -> "Triplets":
        return Triplets(*(column[rows] for column in self))

    def to(self, device: torch.device) -> "Triplets":
        return Triplets(*(column.to(device) for column in self))


class Sampler:
    """Draws triplets by weight, in groups from one pool. A pool is a relation, or a part of one."""

    def __init__(self, triplets: Triplets, pools: Tensor | None = None) -> None:
        pools, order = (triplets.relation if pools is None else pools).sort(stable=True)
        self._triplets = triplets.pick(order)
        units = (self._triplets.weight * 2**16).ceil().long()  # whole numbers add up exactly, on any device
        self._ends = units.cumsum(0)
        self._sizes = units.new_zeros(int(pools[-1]) + 1).index_add_(0, pools, units)
        self._starts = self._sizes.cumsum(0) - self._sizes

    def sample(self, groups: int, size: int) -> Groups:
        return self.draw(torch.multinomial(self._sizes.float(), groups, replacement=True), size)

    def draw(self, pools: Tensor, size: int) -> Groups:
        pools = pools[:, None]
        draws = torch.randint(2**62, (len(pools), size), device=pools.device)
        rows = torch.searchsorted(self._ends, self._starts[pools] + draws % self._sizes[pools], right=True)
        return self._triplets.head[rows], self._triplets.relation[rows[:, 0]], self._triplets.tail[rows]


def grouped(relations: Tensor, size: int) -> tuple[Tensor, Tensor]:
    """Rows of positions that share a relation, padded with repeats, and where each position is in them, flattened."""
    ordered, order = relations.sort(stable=True)
    _, which, counts = ordered.unique_consecutive(return_inverse=True, return_counts=True)
    starts, rows = counts.cumsum(0) - counts, (counts + size - 1) // size
    first_slots = (rows.cumsum(0) - rows) * size
    owner = torch.repeat_interleave(rows * size)
    slots = torch.arange(len(owner), device=relations.device)
    positions = order[starts[owner] + (slots - first_slots[owner]) % counts[owner]]
    places = torch.empty_like(order)
    places[order] = slots[: len(order)] - starts[which] + first_slots[which]
    return positions.view(-1, size), places


def codes(head: Tensor, relation: Tensor, tail: Tensor) -> Tensor:
    """One number for each triplet, which sorts by head, relation and tail. There is room for 67 million words."""
    return (head << HEAD_SHIFT) + (relation << RELATION_SHIFT) + tail


def decoded(code: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    return code >> HEAD_SHIFT, (code % 2**HEAD_SHIFT) >> RELATION_SHIFT, code % 2**RELATION_SHIFT


def among(code: Tensor, ordered: Tensor) -> Tensor:
    """Like `isin`, without sorting again."""
    return ordered[torch.searchsorted(ordered, code.contiguous()).clamp(max=len(ordered) - 1)] == code
