"""The teacher's code on a GPU, with a small random network, so that no download is needed."""

import pytest
import torch
from helpers import TEA, tree

from kgcomp.corpus.sentence import Passage
from kgcomp.lexicon.masked_model import MaskedModel
from kgcomp.paraphrase import teacher
from kgcomp.paraphrase.slots import slots_of
from kgcomp.progress import SILENT

pytestmark = pytest.mark.skipif(not torch.cuda.is_available(), reason="no GPU")
PIECES = [*"[PAD] [UNK] [CLS] [SEP] [MASK] she drank strong tea .".split(), *(f"w{n}" for n in range(300))]


@pytest.fixture
def folder(tmp_path):
    from transformers import DistilBertConfig, DistilBertForMaskedLM, DistilBertTokenizer

    torch.manual_seed(0)
    config = DistilBertConfig(vocab_size=len(PIECES), dim=32, hidden_dim=64, n_layers=1, n_heads=2)
    DistilBertForMaskedLM(config).save_pretrained(tmp_path)
    DistilBertTokenizer({piece: n for n, piece in enumerate(PIECES)}, model_max_length=512).save_pretrained(tmp_path)
    return str(tmp_path)


def test_gaps_are_filled_alike_on_both_devices(folder):
    model, gaps = MaskedModel(folder, SILENT), [("she drank", "."), ("", "tea ."), ("strong", "")]
    on_cpu, on_gpu = (model.fill(gaps, [*range(5, 99)], 5, torch.device(d), SILENT) for d in ("cpu", "cuda"))
    assert torch.allclose(on_cpu[0], on_gpu[0], atol=1e-5)
    assert on_cpu[1].equal(on_gpu[1])
    assert model.piece_vectors([[5], [6, 7]]).numpy().shape == (2, 32)


def test_candidates_are_judged_alike_on_both_devices(folder, monkeypatch):
    monkeypatch.setattr(teacher, "MULTILINGUAL_TEACHER", folder)
    slots = list(slots_of(Passage.of(tree(TEA), "de"), None))
    forms = [["w1", "w2", "strong tea"]] * len(slots)
    judge = teacher.Teacher("de", SILENT)
    assert judge.network.device.type == "cuda"
    on_gpu = judge.evidence(slots, forms)
    judge.network.cpu()
    on_cpu = teacher.Teacher("de", SILENT).evidence(slots, forms)
    assert len(on_gpu["margin"]) == 9
    assert all(on_gpu[name] == pytest.approx(on_cpu[name], abs=1e-4) for name in ("margin", "lift", "split"))
