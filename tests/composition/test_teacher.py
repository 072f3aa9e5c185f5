import torch

from kgcomp.composition.distillation import distil, sample_sentences
from kgcomp.composition.settings import DEFAULT_TEACHER
from kgcomp.graph.bulk import read_edges, read_sentences, sentence_ids
from kgcomp.lexicon.masked_model import MaskedModel
from kgcomp.progress import SILENT


def test_the_teacher_fills_a_gap_and_takes_a_typed_mask_as_text():
    teacher = MaskedModel(DEFAULT_TEACHER, SILENT)
    words = teacher.whole_words(["car", "coffee", "zorblet"])
    gaps = [("she drank a cup of", "."), ("[MASK] he drove his", "home .")]
    _, places = teacher.fill(gaps, list(words.values()), 1, torch.device("cpu"), SILENT)
    assert [list(words)[place] for place in places] == ["coffee", "car"]


def test_repeating_the_corpus_asks_the_teacher_no_more(demo):
    edges = read_edges(demo._graph)
    sentences = [sentence for _, sentence in read_sentences(demo._graph, sentence_ids(demo._graph))]
    assert len(sample_sentences(sentences * 100, edges)) == len(edges.words)
    lessons, _ = distil(edges, sentences * 3, MaskedModel(DEFAULT_TEACHER, SILENT), torch.device("cpu"), SILENT)
    assert 0.3 * len(edges.words) < lessons.weight.sum() <= 0.4 * len(edges.words) + 1  # one for each question
