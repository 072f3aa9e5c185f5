import numpy as np
import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st

from kgcomp.composition.model import CompositionModel
from kgcomp.composition.priors import role_priors
from kgcomp.composition.training import TripletSampler, choose_device, fit
from kgcomp.graph.bulk import Edges
from kgcomp.lexicon.vectors import DIMENSIONS
from kgcomp.progress import SILENT

DEVICES = ["cpu", pytest.param("cuda", marks=pytest.mark.skipif(not torch.cuda.is_available(), reason="no GPU"))]
WORDS = [f"w{number}/NOUN" for number in range(20)]


def edges_of(triplets):
    """From {(relation, head, tail): count}."""
    relation, head, tail = np.array(sorted(triplets)).T.copy()
    counts = np.array([triplets[key] for key in sorted(triplets)])
    names, relation = np.unique(relation, return_inverse=True)
    return Edges(WORDS, np.full(len(WORDS), 10), [f"r{name}" for name in names], head, relation, tail, counts)


def two_cliques():
    """Under relation 0 a word goes with its own half of the vocabulary, and under relation 1 with the other."""
    pairs = {(int(h // 10 != t // 10), h, t): 10 for h in range(20) for t in range(20) if (h + t) % 7}
    vectors = np.random.default_rng(0).normal(size=(20, DIMENSIONS)).astype(np.float32) / DIMENSIONS**0.5
    return edges_of(pairs), vectors


@pytest.mark.parametrize("device", DEVICES)
def test_the_model_prefers_the_right_relation_for_pairs_that_it_never_saw(device):
    model, _ = fit(*two_cliques(), 40, 0, choose_device(device), SILENT)
    head, tail = torch.tensor([(h, t) for h in range(20) for t in range(20) if not (h + t) % 7]).T
    right = (head // 10 != tail // 10).long()
    assert (model(head, right, tail) > model(head, 1 - right, tail)).float().mean() > 0.9


def test_a_seed_fixes_the_model_and_leaves_the_global_generator_alone():
    before = torch.get_rng_state()
    first, same, other = (fit(*two_cliques(), 2, seed, torch.device("cpu"), SILENT)[0] for seed in (1, 1, 2))
    assert first.to_bytes() == same.to_bytes() != other.to_bytes()
    assert torch.equal(torch.get_rng_state(), before)


def test_a_saved_model_embeds_seen_and_unseen_words_as_before():
    edges, vectors = two_cliques()
    model, _ = fit(edges, vectors, 2, 0, torch.device("cpu"), SILENT)
    words = ["w3/NOUN", "blorf/VERB"], torch.from_numpy(vectors[:2])
    torch.testing.assert_close(CompositionModel.from_bytes(model.to_bytes()).embed(*words), model.embed(*words))


triplet_counts = st.dictionaries(
    st.tuples(st.integers(0, 2), st.integers(0, 19), st.integers(0, 19)), st.integers(1, 50), min_size=1, max_size=30
)


@settings(max_examples=30)
@given(triplet_counts)
def test_the_sampler_draws_only_attested_triplets(triplets):
    edges = edges_of(triplets)
    heads, relations, tails = TripletSampler(edges, torch.device("cpu")).sample()
    drawn = torch.stack([relations[:, None].expand_as(heads), heads, tails], dim=2).reshape(-1, 3)
    assert set(map(tuple, drawn.tolist())) <= set(zip(edges.relation, edges.head, edges.tail, strict=True))


@settings(max_examples=30)
@given(triplet_counts)
def test_priors_are_finite_and_no_role_has_more_than_all_the_probability(triplets):
    priors = role_priors(edges_of(triplets))
    assert priors.isfinite().all()
    assert (priors.exp().sum(0) <= 1.0001).all()
