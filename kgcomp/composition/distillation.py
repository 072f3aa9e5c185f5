"""Ask a masked language model which words would fill a word's roles, and turn its answers into weighted triplets.

A question is one dependency from the corpus with its function words, and the partner masked: "wash the [MASK] ."
The number of questions, and of sentences read for them, follows the size of the vocabulary.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeVar

import torch
from torch import Tensor

from kgcomp.composition.features import upos_index
from kgcomp.composition.priors import role_counts
from kgcomp.composition.training import Lessons
from kgcomp.composition.triplets import Triplets
from kgcomp.corpus.sentence import Sentence
from kgcomp.corpus.words import CONTENT_UPOS, SELECTING, UPOS, upos_of
from kgcomp.graph.bulk import Edges
from kgcomp.lexicon.masked_model import MaskedModel
from kgcomp.progress import Progress

QUESTIONS_PER_WORD = 0.4
MAX_QUESTIONS = 40_000
MAX_SENTENCES = 60_000
QUESTIONS_PER_ROLE = 4
ANSWERS = 200
READINGS = 4  # of one form, such as "saw" the verb and "saw" the noun
RARE_TAG = 0.05  # a tag that fills a role this much less than the commonest is taken for a slip

T = TypeVar("T")


class Question(NamedTuple):
    word: str
    relation: str
    side: int  # the word's: 0 as head, 1 as tail
    before: str
    after: str


def sample_sentences(sentences: Sequence[T], edges: Edges) -> list[T]:
    """At most one sentence for each word of the vocabulary, spread evenly."""
    size = min(len(sentences), len(edges.words), MAX_SENTENCES)
    return [sentences[at * len(sentences) // size] for at in range(size)]


def distil(
    edges: Edges, sentences: Iterable[Sentence], teacher: MaskedModel, device: torch.device, progress: Progress
) -> Lessons | None:
    nodes = {key: node for node, key in enumerate(edges.words)}
    asked: defaultdict[tuple[str, str, int], list[Question]] = defaultdict(list)
    readings: defaultdict[str, Counter[int]] = defaultdict(Counter)
    for tree in sentences:
        for form, key in zip(tree.forms, tree.keys, strict=True):
            readings[form.lower()][nodes[key]] += 1
        for question in _questions(tree):
            asked[question[:3]].append(question)
    questions = _most_useful(asked.values(), min(int(QUESTIONS_PER_WORD * len(nodes)) + 1, MAX_QUESTIONS))
    pieces = teacher.whole_words(list(readings))
    if not questions or not pieces:
        return None
    gaps = [(question.before, question.after) for question in questions]
    chances, forms = teacher.fill(gaps, list(pieces.values()), ANSWERS, device, progress)

    word = torch.tensor([nodes[question.word] for question in questions])[:, None]
    relation = torch.tensor([edges.relations.index(question.relation) for question in questions])[:, None]
    side = torch.tensor([question.side for question in questions])[:, None]
    answer, usable = _read_answers(edges, [readings[form] for form in pieces], forms, 2 * relation + 1 - side)
    chances = chances * (usable & (answer != word))
    chances /= chances.sum(1, keepdim=True).clamp(min=1e-12)
    kept = chances > 1e-4
    head, tail = torch.where(side == 0, word, answer), torch.where(side == 0, answer, word)
    lessons = Triplets(head[kept], relation.expand_as(kept)[kept], tail[kept], chances[kept])
    # With a pool for each side, a group's negatives are the teacher's other answers, which cancels its own biases.
    return (lessons, (2 * relation + side).expand_as(kept)[kept]) if kept.any() else None


def _questions(tree: Sentence) -> Iterable[Question]:
    for head, tail in tree.arcs():
        if tree.relations[tail] in SELECTING and all(upos_of(tree.keys[w]) in CONTENT_UPOS for w in (head, tail)):
            words = sorted({head, tail, *_companions(tree, head, False), *_companions(tree, tail, True)})
            forms = [tree.forms[word].lower() for word in words]
            for side, (word, partner) in enumerate(((head, tail), (tail, head))):
                gap = words.index(partner)
                before, after = " ".join(forms[:gap]), " ".join([*forms[gap + 1 :], "."])
                yield Question(tree.keys[word], tree.relations[tail], side, before, after)


def _companions(tree: Sentence, word: int, is_tail: bool) -> list[int]:
    """The function words that make a fragment read as a phrase."""
    wanted = ("det", "aux", "cop", "case", "mark", "cc") if is_tail else ("det", "aux", "cop")
    return [
        child
        for child in tree.children[word]
        if tree.relations[child] in wanted
        or tree.deprels[child] == "compound:prt"
        or (tree.upos[child] == "PRON" and tree.deprels[child] in ("nsubj", "nsubj:pass", "obj", "expl", "nmod:poss"))
    ][:6]


def _most_useful(roles: Iterable[list[Question]], limit: int) -> list[Question]:
    """A word's commonest roles come first, and each further example of a role counts for much less."""
    ranked = [
        (len(questions) / place**2, question)
        for questions in roles
        for place, question in enumerate(list(dict.fromkeys(questions))[:QUESTIONS_PER_ROLE], 1)
    ]
    return [question for _, question in sorted(ranked, key=lambda pair: -pair[0])[:limit]]


def _read_answers(edges: Edges, readings: list[Counter[int]], forms: Tensor, roles: Tensor) -> tuple[Tensor, Tensor]:
    """The word that each answered form most likely is in its role, and whether it is a content word that fits."""
    listed = [[*counts.most_common(READINGS), *[(0, 0)] * READINGS][:READINGS] for counts in readings]
    words, uses = torch.tensor(listed, dtype=torch.int32)[forms].unbind(-1)
    tags = upos_index(edges.words)
    fillers = role_counts(Triplets.of(edges), len(edges.words), len(edges.relations))
    in_role = torch.zeros(len(UPOS), fillers.size(1)).index_add_(0, tags, fillers) + 1e-3
    in_role /= in_role.sum(1, keepdim=True)
    answer = words.gather(2, (uses * in_role[tags[words], roles[..., None]]).argmax(2, keepdim=True))[..., 0].long()
    is_content = tags[answer] < len(CONTENT_UPOS)
    return answer, is_content & (in_role[tags[answer], roles] > RARE_TAG * in_role.amax(0)[roles])
