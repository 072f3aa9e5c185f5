"""Training on made-up triplets. None of this needs a database or a download, so it runs on any GPU machine."""

import numpy as np
import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st

from kgcomp import KgcompError
from kgcomp.composition import training
from kgcomp.composition.checkpoint import Checkpoint
from kgcomp.composition.features import Features, upos_index
from kgcomp.composition.priors import role_priors
from kgcomp.composition.ranking import tail_ranks
from kgcomp.composition.settings import ENERGIES, Settings
from kgcomp.composition.training import Training
from kgcomp.composition.triplets import Sampler, Triplets, codes, grouped
from kgcomp.graph.bulk import Edges
from kgcomp.progress import SILENT

DEVICES = ["cpu", pytest.param("cuda", marks=pytest.mark.skipif(not torch.cuda.is_available(), reason="no GPU"))]
WORDS = [f"w{number}/NOUN" for number in range(80)]
VECTORS = torch.nn.functional.normalize(torch.randn(80, 40, generator=torch.Generator().manual_seed(0)))
FEATURES = Features(WORDS, [VECTORS], torch.zeros(80))
PAIRS = [(h, t) for h in range(80) for t in range(80)]


def edges_of(triplets):
    """From {(relation, head, tail): count}."""
    relation, head, tail = np.array(sorted(triplets)).T.copy()
    counts = np.array([triplets[key] for key in sorted(triplets)])
    names, relation = np.unique(relation, return_inverse=True)
    return Edges(WORDS, np.full(len(WORDS), 10), [f"r{name}" for name in names], head, relation, tail, counts)


# Under relation 0 a word goes with its own half of the vocabulary, and under relation 1 with the other.
CLIQUES = edges_of({(int(h // 40 != t // 40), h, t): 1 for h, t in PAIRS if (h + t) % 7})
UNSEEN = torch.tensor([(h, int(h // 40 != t // 40), t) for h, t in PAIRS if not (h + t) % 7]).T


def start(edges=CLIQUES, device="cpu", lessons=None, **options):
    return Training(edges, FEATURES, Settings(**options), torch.device(device), lessons)


@pytest.mark.parametrize("device", DEVICES)
@pytest.mark.parametrize("preset", ["default", "paper"])
def test_the_model_prefers_the_right_relation_for_pairs_that_it_never_saw(device, preset):
    model = start(device=device, preset=preset, epochs=12).run(SILENT)
    head, right, tail = UNSEEN
    assert (model(head, right, tail) > model(head, 1 - right, tail)).float().mean() > 0.9


@pytest.mark.parametrize("device", DEVICES)
def test_a_teacher_decides_what_the_corpus_leaves_open(device):
    unclear = edges_of({(0, h, t): 1 for h, t in PAIRS if (3 * h + t) % 11 == 0})
    head, tail = torch.tensor([(h, t) for h, t in PAIRS if h % 2 == t % 2]).T
    zeros = torch.zeros_like(head)
    model = start(unclear, device, (Triplets(head, zeros, tail, zeros + 1.0), zeros), epochs=6).run(SILENT)
    taught, other = (model.energies(model.embed(), head, zeros, t)[1].mean() for t in (tail, tail ^ 1))
    assert taught > other + 0.5


@pytest.mark.parametrize("preset", ["default", "paper"])
def test_a_seed_fixes_the_model_and_leaves_the_global_generator_alone(preset):
    before = torch.get_rng_state()
    first, same, other = (start(preset=preset, epochs=1, seed=seed).run(SILENT) for seed in (1, 1, 2))
    assert first.to_bytes() == same.to_bytes() != other.to_bytes()
    assert torch.equal(torch.get_rng_state(), before)


@pytest.mark.parametrize("device", DEVICES)
def test_a_resumed_run_ends_as_an_unbroken_one_and_other_settings_start_afresh(tmp_path, device):
    checkpoint, broken = Checkpoint(tmp_path, CLIQUES, FEATURES, Settings()), start(device=device, epochs=2)
    broken.run(SILENT, lambda state: checkpoint.save("epochs", state))
    resumed = start(device=device, epochs=4)
    resumed.restore(checkpoint.load("epochs"))
    exactly = {"rtol": 0, "atol": 0 if device == "cpu" else 1e-3}
    whole = start(device=device, epochs=4).run(SILENT)
    torch.testing.assert_close(resumed.run(SILENT).state_dict(), whole.state_dict(), **exactly)
    assert Checkpoint(tmp_path, CLIQUES, FEATURES, Settings(seed=1)).load("epochs") is None


def test_training_on_noise_stops_early_and_keeps_its_best_epoch():
    noise = edges_of({(0, h, t): 1 for h, t in np.random.default_rng(0).permutation(PAIRS)[:2400]})
    run = start(noise, epochs=30)
    kept = run.run(SILENT)
    assert len(run.history) == run.best_epoch.epoch + training.PATIENCE < 30
    assert kept.to_bytes() == start(noise, epochs=run.best_epoch.epoch).run(SILENT).to_bytes()


@pytest.mark.parametrize("options", [{}, *({"preset": "paper", "energy": energy} for energy in ENERGIES)], ids=str)
def test_a_saved_model_scores_as_before_one_by_one_or_against_all_tails(options):
    model = start(epochs=1, **options).run(SILENT)
    reloaded = type(model).from_bytes(model.to_bytes())
    words = reloaded.embed(FEATURES)
    torch.testing.assert_close(reloaded.energies(words, *UNSEEN)[0], model(*UNSEEN))
    head, relation, tail = UNSEEN[:, UNSEEN[1] == 1]
    against_all = reloaded.tail_energies(words, head, 1).gather(1, tail[:, None])[:, 0]
    torch.testing.assert_close(against_all, model(head, relation, tail), rtol=0, atol=1e-3)


@pytest.mark.parametrize("energy", ENERGIES)
def test_the_stored_form_is_the_energy_that_the_paper_defines(energy):
    model = start(preset="paper", energy=energy, shared_energy=True, epochs=1).run(SILENT)
    a, b = (torch.sigmoid(model.inputs[w] @ model.first[role]) @ model.second[role] for w, role in ((3, 2), (50, 3)))
    bilinear = a @ model.matrix[0] @ b
    linear = a @ model.weights[0] + b @ model.weights[1] + model.constant[0]
    euclidean = model.constant[0] - (a - b).square().sum()
    expected = {"bilinear": bilinear, "biaffine": bilinear + linear, "linear": linear, "euclidean": euclidean}
    assert model(*torch.tensor([[3], [1], [50]])).item() == pytest.approx(expected[energy].item(), abs=1e-4)


@pytest.mark.parametrize("options", [{"ks": 3}, {"preset": "paper", "teacher": "x"}, {"epochs": 0}, {"preset": "best"}])
def test_options_that_make_no_sense_are_refused(options):
    with pytest.raises(KgcompError, match=r".\n."):
        Settings.of(**options)


triplet_counts = st.dictionaries(
    st.tuples(st.integers(0, 2), st.integers(0, 19), st.integers(0, 19)), st.integers(1, 50), min_size=1, max_size=30
)


@settings(max_examples=30)
@given(triplet_counts)
def test_the_sampler_draws_only_attested_triplets(counts):
    triplets = Triplets.of(edges_of(counts))
    heads, relations, tails = Sampler(triplets).sample(8, 8)
    assert torch.isin(codes(heads, relations[:, None], tails), codes(*triplets[:3])).all()


@given(st.lists(st.integers(0, 4), min_size=1), st.integers(1, 5))
def test_grouping_keeps_each_row_to_one_relation_and_loses_nothing(listed, size):
    relations = torch.tensor(listed)
    rows, places = grouped(relations, size)
    assert (relations[rows] == relations[rows[:, :1]]).all()
    assert rows.flatten()[places].tolist() == list(range(len(listed)))


@settings(max_examples=30)
@given(triplet_counts)
def test_priors_are_finite(counts):
    edges = edges_of(counts)
    priors = role_priors(
        Triplets.of(edges), len(edges.relations) + 1, upos_index(WORDS), torch.ones(80), torch.zeros(80)
    )
    assert priors.isfinite().all()


@settings(max_examples=30)
@given(triplet_counts, st.lists(st.integers(0, 3), min_size=20, max_size=20))
def test_a_rank_leaves_out_other_known_tails_and_averages_ties(counts, scores):
    known = codes(*torch.tensor([(h, r, t) for r, h, t in counts]).T)
    table = torch.tensor(scores).float()
    ranks = tail_ranks(lambda heads, relation: table.repeat(len(heads), 1), known, known.sort().values, 20)
    for (r, h, t), rank in zip(counts, ranks.tolist(), strict=True):
        rivals = [score for other, score in enumerate(scores) if (r, h, other) not in counts]
        assert rank == 1 + sum(score > scores[t] for score in rivals) + rivals.count(scores[t]) / 2
