"""Rank the true tail of unseen triplets among all the training words."""

from collections.abc import Callable

import torch
from torch import Tensor

from kgcomp.composition.triplets import codes, decoded

SCORES_PER_PASS = 2_000_000


def tail_ranks(score_tails: Callable[[Tensor, int], Tensor], queries: Tensor, known: Tensor, words: int) -> Tensor:
    """Each query's rank from 1, with the other known tails removed and ties averaged.

    Both tensors hold triplets' codes; `known` is sorted and includes the queries.
    """
    head, relation, tail = decoded(queries)
    ranks = torch.empty(len(queries), device=queries.device)
    for kind in relation.unique().tolist():
        for rows in (relation == kind).nonzero()[:, 0].split(max(SCORES_PER_PASS // words, 1)):
            scores = score_tails(head[rows], kind)
            true = scores.gather(1, tail[rows, None])
            lowest = codes(head[rows], relation[rows], torch.zeros_like(rows))
            first, last = torch.searchsorted(known, lowest), torch.searchsorted(known, lowest + words)
            row = torch.repeat_interleave(last - first)
            places = torch.arange(len(row), device=row.device) + (last - (last - first).cumsum(0))[row]
            scores[row, decoded(known[places])[2]] = -torch.inf
            # The signs sum to those above less those below, and a tie counts half.
            ranks[rows] = 1 + (scores.sub_(true).sign_().sum(1) + words) / 2
    return ranks
