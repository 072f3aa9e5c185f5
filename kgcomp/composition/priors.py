"""How likely each word is in each role, from counts alone."""

import torch
from torch import Tensor

from kgcomp.composition.model import upos_index
from kgcomp.corpus.words import UPOS
from kgcomp.graph.bulk import Edges


def role_priors(edges: Edges) -> Tensor:
    """log P(word | role) for every node of the model.

    Witten-Bell smoothing backs off to P(UPOS | role) × P(word | UPOS), which is all that an unseen word has.
    """
    tags = torch.cat([upos_index(edges.words), torch.arange(len(UPOS))])
    head, relation, tail, count = map(torch.from_numpy, (edges.head, edges.relation, edges.tail, edges.count))
    counts = torch.zeros(len(tags), 2 * len(edges.relations))
    counts.index_put_((head, 2 * relation), count.float(), accumulate=True)
    counts.index_put_((tail, 2 * relation + 1), count.float(), accumulate=True)

    tag_in_role = torch.full((len(UPOS), counts.size(1)), 0.01).index_add_(0, tags, counts.sign())
    uses = torch.cat([torch.from_numpy(edges.word_counts), torch.zeros(len(UPOS))]) + 0.5
    # The vocabulary's size keeps the lone stand-in of a tag that the corpus lacks from looking frequent.
    uses_of_tag = torch.full((len(UPOS),), len(edges.words) / len(UPOS)).index_add_(0, tags, uses)
    backoff = (tag_in_role / tag_in_role.sum(0))[tags] * (uses / uses_of_tag[tags])[:, None]

    types = counts.sign().sum(0)
    return ((counts + types * backoff) / (counts.sum(0) + types)).log()
