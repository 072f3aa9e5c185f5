"""The `train` step: read the triplets, fit the model, write it back and switch the store to it."""

from dataclasses import asdict, replace
from functools import partial
from pathlib import Path

import numpy as np
import torch

from kgcomp.composition.checkpoint import Checkpoint
from kgcomp.composition.distillation import distil, sample_sentences
from kgcomp.composition.embedder import Embedder
from kgcomp.composition.features import Features, Sources
from kgcomp.composition.model import CompositionModel
from kgcomp.composition.settings import Settings
from kgcomp.composition.training import Lessons, Training, choose_device
from kgcomp.composition.triplets import Triplets
from kgcomp.corpus.words import CONTENT_UPOS, upos_of
from kgcomp.errors import InputError, NotBuiltError
from kgcomp.graph import models
from kgcomp.graph.bulk import Edges, read_edges, read_sentences, read_words, sentence_ids
from kgcomp.graph.connection import Graph
from kgcomp.graph.state import State, finish, new_run
from kgcomp.lexicon.masked_model import MaskedModel, release
from kgcomp.memory import give_back
from kgcomp.progress import Progress
from kgcomp.results import Trained


def train(graph: Graph, state: State, settings: Settings, device_name: str, home: Path, progress: Progress) -> Trained:
    device = choose_device(device_name)
    edges = read_edges(graph)
    if not edges.relations:
        raise NotBuiltError("No stored sentence has two words, so there is nothing to learn.\nImport more text.")
    sources = Sources.chosen(settings, state.language)
    features = sources.features(edges.words, progress)
    _check_coverage(features, sources, progress)
    settings = replace(settings, vectors=sources.vectors, teacher=sources.teacher or "none")
    checkpoint = Checkpoint(home / "training", edges, features, settings)
    lessons = _lessons(graph, edges, sources.teacher, device, checkpoint, progress) if sources.teacher else None
    release()
    training = Training(edges, features, settings, device, lessons)
    if saved := checkpoint.load("epochs"):
        training.restore(saved)
        progress.note(f"Carrying on from epoch {len(training.history)} of the interrupted run.")
    model = training.run(progress, partial(checkpoint.save, "epochs"))

    run, best, history = new_run(), training.best_epoch, training.history
    del training, lessons, features
    give_back()
    with torch.no_grad():
        scores, associations = model.energies(model.embed(), *Triplets.of(edges)[:3])
    metrics = {"device": device.type, "keptEpoch": best.epoch, "loss": best.loss, "mrr": best.mrr}
    scale = {"relations": edges.relations, "percentiles": _percentiles(edges, associations.numpy())}
    graph.run_script("write/drop_old_models", model=state.run("train") or "")  # what a stopped run left
    graph.write("write/model", id=run, properties=asdict(settings) | metrics | scale | {"weights": model.to_bytes()})
    _write_role_maps(graph, run, model)
    Embedder(run, model, sources, progress).write(graph, list(read_words(graph)))
    models.switch_model(graph, run, edges, scores.numpy(), associations.numpy(), progress)
    finish(graph, "train")
    checkpoint.clear()
    graph.run_script("write/drop_old_models", model=run)
    sizes = len(edges.words), int(edges.count.sum())
    return Trained(run, settings.preset, sources.teacher, *sizes, best.epoch, best.loss, best.mrr, device.type, history)


def _percentiles(edges: Edges, associations: models.Floats) -> list[float]:
    """For each relation in turn, percentiles 0 to 100 of the association of its uses between content words."""
    is_content = np.array([upos_of(key) in CONTENT_UPOS for key in edges.words])
    weights = edges.count * np.where(is_content[edges.head] & is_content[edges.tail], 1, 1e-6)
    own = (edges.relation == relation for relation in range(len(edges.relations)))
    scales = [np.percentile(associations[at], range(101), weights=weights[at], method="inverted_cdf") for at in own]
    return list(np.concatenate(scales).tolist())


def _check_coverage(features: Features, sources: Sources, progress: Progress) -> None:
    covered = int(features.blocks[0].any(1).sum())
    if not covered:
        raise InputError(f"{sources.vectors} has none of the store's words.\nCheck that it is for the same language.")
    if covered < len(features.keys):
        progress.note(f"{sources.vectors} has vectors for {covered:,} of the {len(features.keys):,} words.")


def _lessons(
    graph: Graph, edges: Edges, teacher: str, device: torch.device, checkpoint: Checkpoint, progress: Progress
) -> Lessons | None:
    if saved := checkpoint.load("lessons"):
        return Triplets(*saved[:4]), saved[4]
    sentences = (tree for _, tree in read_sentences(graph, sample_sentences(sentence_ids(graph), edges)))
    if lessons := distil(edges, sentences, MaskedModel(teacher, progress), device, progress):
        checkpoint.save("lessons", [*lessons[0], lessons[1]])
    return lessons


@torch.no_grad()
def _write_role_maps(graph: Graph, run: str, model: CompositionModel) -> None:
    """Each role's matrix takes a partner's vector to the direction that the role's best fillers lie in.

    Each row is a property of its own: once Neo4j has read a long list, every short one in the query costs it as much.
    """
    forms, layers = model.forms(), model.layers()
    matrices = {("row", "norms"): torch.stack([forms, forms.mT], dim=1)}
    if layers is not None:
        matrices["layer", "layerNorms"] = layers.mT
    bonus, below, slope, limit = model.adjustment
    shared = {"attestedBonus": bonus, "mismatchBelow": below, "mismatchSlope": slope, "mismatchLimit": limit}
    roles = [f"{relation}:{side}" for relation in model.relations for side in ("head", "tail")]
    properties: list[dict[str, object]] = [{"index": index, **shared} for index in range(len(roles))]
    for (name, norms), tensor in matrices.items():
        for role, matrix in zip(properties, tensor.flatten(0, 1), strict=True):
            # Cypher has no cosine for a row of zeros, so such a row is stored as ones, with its norm of 0.
            rows = torch.where(matrix.norm(dim=1, keepdim=True) > 1e-12, matrix, 1.0)
            role |= {f"{name}{at}": row for at, row in enumerate(rows.tolist())} | {norms: matrix.norm(dim=1).tolist()}
    graph.write("write/role_maps", model=run, role=roles, properties=properties)
