"""Ask a masked language model how well words fit a slot, with one pass over each sentence.

Nothing is masked: the model sees the original word, and the words that it would put in its place instead
are those that keep the sense.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from kgcomp.composition.settings import DEFAULT_TEACHER
from kgcomp.graph.connection import Row
from kgcomp.lexicon.encoders import equal_lengths
from kgcomp.lexicon.frequency import zipf
from kgcomp.lexicon.masked_model import MaskedModel
from kgcomp.paraphrase.ranker import chance, log_odds, ranker
from kgcomp.paraphrase.slots import Slot
from kgcomp.progress import Progress

MULTILINGUAL_TEACHER = "distilbert/distilbert-base-multilingual-cased"
PLAUSIBLE_WORDS = 20  # a candidate's margin is measured from the logit in this place
RANKED_WORDS = 200
SLOTS_PER_PASS = 128
EVIDENCE = ("margin", "belowFirst", "belowSecond", "rank", "lift", "split")
# With no ratings to fit on, the other languages' teacher moves the log odds by a share of its margin, within limits.
MARGIN_SHARE, MARGIN_LIMITS = 0.25, (-8, 4)


class Teacher(MaskedModel):
    def __init__(self, language: str, progress: Progress) -> None:
        super().__init__(teacher_for(language), progress, for_speed=True)
        self._progress = progress
        self._spellings: dict[str, list[int]] = {}
        usual = ranker()["usualState"] if language == "en" else [0.0] * self.network.config.dim
        self._usual = torch.tensor([usual], device=self.network.device)

    @torch.inference_mode()
    def states(self, slots: Sequence[Slot]) -> Tensor:
        """What the model's output layer is given at each slot."""
        texts = list(dict.fromkeys(slot.in_sentence()[0] for slot in slots))
        encoded = self.encoded(texts)
        rows, width = {text: row for row, text in enumerate(texts)}, self.tokenizer.model_max_length - 2
        places = defaultdict(list)  # by text, and the start of a window in it
        for at, (text, offset) in enumerate(slot.in_sentence() for slot in slots):
            piece = encoded.char_to_token(rows[text], offset) or 0
            places[rows[text], piece - piece % width].append((at, piece % width + 1))
        first, last = self.tokenizer.cls_token_id, self.tokenizer.sep_token_id
        windows = [[first, *encoded.input_ids[row][start : start + width], last] for row, start in places]
        marked, model = list(places.values()), self.network
        states = torch.empty(len(slots), model.config.dim, device=model.device)
        with self._progress.task("Asking the teacher", len(windows)) as advance:
            for batch, pieces in equal_lengths(windows, model.device):
                found = torch.tensor([(at, row, piece) for row, w in enumerate(batch) for at, piece in marked[w]]).T
                states[found[0]] = model.distilbert(pieces).last_hidden_state[found[1], found[2]]
                advance(len(batch))
        transformed: Tensor = model.vocab_layer_norm(model.activation(model.vocab_transform(states)))
        return transformed

    def evidence(self, slots: Sequence[Slot], forms: Sequence[Sequence[str]]) -> dict[str, NDArray[np.float32]]:
        """Columns with an entry for each slot and each of its forms, in order.

        A form that the teacher spells in several pieces is judged by the first, and marked as `split`.
        """
        if new := sorted({form for of_slot in forms for form in of_slot} - self._spellings.keys()):
            self._spellings.update(zip(new, self.pieces(new), strict=True))
        table = torch.cat(list(self._judge(self.states(slots), forms)), dim=1)
        return dict(zip(EVIDENCE, table.numpy(), strict=True))

    @torch.inference_mode()
    def _judge(self, states: Tensor, forms: Sequence[Sequence[str]]) -> Iterator[Tensor]:
        usual = self.network.vocab_projector(self._usual)[0]
        for start in range(0, len(states), SLOTS_PER_PASS):
            logits = self.network.vocab_projector(states[start : start + SLOTS_PER_PASS])
            spelled = [(at, self._spellings[form] or [0]) for at in range(len(logits)) for form in forms[start + at]]
            columns = [(at, pieces[0], len(pieces) > 1) for at, pieces in spelled]
            slot, piece, split = torch.tensor(columns, device=logits.device).T
            own, best = logits[slot, piece], logits.topk(RANKED_WORDS).values[slot]
            margins = (own - best[:, place] for place in (PLAUSIBLE_WORDS - 1, 0, 1))
            yield torch.stack([*margins, (best > own[:, None]).sum(1).log1p(), own - usual[piece], split]).cpu()


def teacher_for(language: str) -> str:
    return DEFAULT_TEACHER if language == "en" else MULTILINGUAL_TEACHER


def check_in_context(teacher: Teacher, slots: Sequence[Slot], ranked: list[list[Row]]) -> list[list[Row]]:
    """The same rows, each with a `form`, scored again with the teacher's evidence and sorted."""
    rows = [row for shortlist in ranked for row in shortlist]
    if not rows:
        return ranked
    asked = [slot for slot, shortlist in zip(slots, ranked, strict=True) if shortlist]
    evidence = teacher.evidence(asked, [[row["form"] for row in shortlist] for shortlist in ranked if shortlist])
    if slots[0].language == "en":
        odds = log_odds(ranker()["teacher"], row_features(rows) | evidence)
    else:
        before = np.array([row["score"] for row in rows])
        odds = np.log(before / (1 - before)) + MARGIN_SHARE * evidence["margin"].clip(*MARGIN_LIMITS)
    for row, score, gap in zip(rows, chance(odds).round(6).tolist(), evidence["belowFirst"].tolist(), strict=True):
        row |= {"score": score, "belowFirst": gap}
    return [sorted(shortlist, key=lambda row: -row["score"]) for shortlist in ranked]


def row_features(rows: Sequence[Row]) -> dict[str, NDArray[np.float32]]:
    names = ("meaning", "association", "original", "fits", "cosine", "senses", "overlap", "reverseOverlap")
    features = {name: np.array([row[name] for row in rows], np.float32) for name in names}
    features |= {name: np.log(features[name] + 0.01) for name in ("overlap", "reverseOverlap")}
    return features | {"zipf": np.array([zipf(row["key"]) for row in rows], np.float32)}
