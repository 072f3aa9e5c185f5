"""How likely each word is in each role, from counts alone."""

import torch
from torch import Tensor

from kgcomp.composition.triplets import Triplets
from kgcomp.corpus.words import UPOS

COUNT_POWER = 0.3  # a new pair follows how many partners a word has had, more than how often it had them
COMMONNESS_WEIGHT = 0.5


def role_counts(triplets: Triplets, words: int, relations: int) -> Tensor:
    """Role 2r is the head of relation r, and role 2r + 1 its tail."""
    counts = triplets.weight.new_zeros(words * 2 * relations)
    for side, word in enumerate((triplets.head, triplets.tail)):
        counts.index_add_(0, (word * relations + triplets.relation) * 2 + side, triplets.weight)
    return counts.view(words, -1)


def role_priors(triplets: Triplets, relations: int, tags: Tensor, uses: Tensor, commonness: Tensor) -> Tensor:
    """log P(word | role) for each word, and then for an unseen word of each UPOS. A role's typical filler has 0.

    Witten-Bell smoothing backs off to P(UPOS | role) × P(word | UPOS), which is all that an unseen word has.
    """
    words = len(tags)
    tags = torch.cat([tags, torch.arange(len(UPOS))])
    counts = role_counts(triplets._replace(weight=triplets.weight**COUNT_POWER), len(tags), relations)
    uses, commonness = (torch.cat([column, torch.zeros(len(UPOS))]) for column in (uses, commonness))
    uses = (uses + 0.5) ** (1 - COMMONNESS_WEIGHT) * (COMMONNESS_WEIGHT * commonness).exp()

    tag_in_role = torch.full((len(UPOS), counts.size(1)), 0.01).index_add_(0, tags, counts.sign())
    # The vocabulary's size keeps the lone stand-in of a tag that the corpus lacks from looking frequent.
    uses_of_tag = torch.full((len(UPOS),), words / len(UPOS)).index_add_(0, tags, uses)
    backoff = (tag_in_role / tag_in_role.sum(0))[tags] * (uses / uses_of_tag[tags])[:, None]
    types = counts.sign().sum(0).clamp(min=1)
    chances = (counts + types * backoff) / (counts.sum(0) + types)
    return chances.log() - torch.xlogy(chances, chances).sum(0)
