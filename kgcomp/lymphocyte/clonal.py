"""Learn the features' weights by clonal selection, as Yang, Guan and Dong's word agents do.

docs/similarity.md gives the procedure, and the four places where it departs from theirs.
"""

from typing import NamedTuple

import numpy as np
from numba import njit
from numba.typed import List
from numpy.typing import NDArray

from kgcomp.lymphocyte.eisner import best_tree
from kgcomp.lymphocyte.features import Ints, Table, Tokens
from kgcomp.progress import Progress

GRID = 30
ANTIGEN_MOVES = 3
CLONES = 5
MUTATION_CHANCE = 0.5
STEP = 1 / 100
WEAKER_CLONE_CHANCE = 0.5
SPREADING_STEPS = 3
SPREADING_CHANCE = 0.25  # at 1, the top of each tree is rehearsed so often that the rest suffers
MARGIN = 0.4  # by which a true head must beat the others
SHARPNESS = 10.0  # a tree's score is exp(SHARPNESS × its summed weights), so the ratio of two is always defined
ROUNDS = 1_000  # an antigen meets its head in about one round of fifty

Floats = NDArray[np.float64]


class Parse(NamedTuple):
    scores: Floats  # [head, dependent], less the margin for the true heads
    heads: Ints
    log_fitness: float


def learn_weights(table: Table, tokens: Tokens, seed: int, progress: Progress, rounds: int = ROUNDS) -> Floats:
    """A weight for each of the table's features, and a last one of 0 for any other."""
    if not len(table):
        return np.zeros(1)
    random = np.random.default_rng(seed)
    pairs = List(table.of_all_pairs(tokens))
    cells = random.integers(GRID, size=(tokens.words.max() + 1, 2))
    weights, total = np.zeros(len(table) + 1), np.zeros(len(table) + 1)
    with progress.task("Selecting clones", rounds) as advance:
        for round_ in range(1, rounds + 1):
            _release_sentences(random.permutation(len(pairs)), pairs, tokens, cells, weights, random)
            total += round_ * weights  # the result is their mean, in which later rounds count for more
            advance(1)
    return total / (rounds * (rounds + 1) / 2)


@njit()
def _release_sentences(
    order: Ints, pairs: list[Ints], tokens: Tokens, cells: Ints, weights: Floats, random: np.random.Generator
) -> None:
    for sentence in order:
        start, end = tokens.starts[sentence], tokens.starts[sentence + 1]
        true, features = tokens.heads[start:end] - start, pairs[sentence]
        met = _antigens_that_meet_their_heads(tokens.words[start:end], true, cells, random)
        if not len(met):
            continue
        parse = _parse(_scores(features, weights, true), true)
        for antigen in met:
            for _ in range(1 + SPREADING_STEPS):
                rival = parse.heads[antigen]
                if rival == true[antigen]:
                    break
                parse = _select(true[antigen], antigen, parse, true, features, weights, random)
                parse = _select(rival, antigen, parse, true, features, weights, random)
                if random.random() >= SPREADING_CHANCE:
                    break
                antigen = true[antigen]  # the stimulated word is now an antigen for its own head


@njit()
def _antigens_that_meet_their_heads(words: Ints, true: Ints, cells: Ints, random: np.random.Generator) -> Ints:
    """Agents wander on a torus, and meet when their cells touch."""
    antigens = random.integers(0, GRID, size=(len(words), 2))
    steps = random.integers(-1, 2, size=(ANTIGEN_MOVES, len(words), 2, 2))
    met = np.zeros(len(words), np.bool_)
    for move in steps:
        for place, word in enumerate(words):
            for axis in range(2):
                cells[word, axis] = (cells[word, axis] + move[place, 0, axis]) % GRID
                antigens[place, axis] += move[place, 1, axis]
        for place in range(1, len(words)):
            head, antigen = cells[words[true[place]]], antigens[place]
            met[place] |= (head[0] - antigen[0] + 1) % GRID <= 2 and (head[1] - antigen[1] + 1) % GRID <= 2
    return np.flatnonzero(met)


@njit()
def _select(
    head: int, antigen: int, parent: Parse, true: Ints, features: Ints, weights: Floats, random: np.random.Generator
) -> Parse:
    """Clone a head, hypermutate the weights that it matches the antigen by, and let the fittest clone replace it."""
    matched = features[head, antigen]
    known = matched < len(weights) - 1
    uses = _uses(features, matched, known)
    step = STEP * np.exp(-max(weights[matched].sum(), 0.0)) * np.exp(-np.exp(parent.log_fitness))
    best, best_change = parent, np.zeros(len(matched))
    for clone in range(CLONES):
        change = step * random.standard_normal(len(matched)) * known * (random.random(len(matched)) < MUTATION_CHANCE)
        scores = parent.scores.copy()
        for other_head, dependent, template in uses:
            scores[other_head, dependent] += change[template]
        parse = _parse(scores, true)
        if clone == 0 or parse.log_fitness > best.log_fitness:
            best, best_change = parse, change
    if best.log_fitness <= parent.log_fitness and random.random() >= WEAKER_CLONE_CHANCE:
        return parent
    for template, feature in enumerate(matched):
        weights[feature] += best_change[template]
    return best


@njit()
def _uses(features: Ints, matched: Ints, known: NDArray[np.bool_]) -> list[tuple[int, int, int]]:
    """Wherever else in the sentence the matched features occur."""
    return [
        (head, dependent, template)
        for head in range(len(features))
        for dependent in range(1, len(features))
        for template in range(len(matched))
        if features[head, dependent, template] == matched[template] and known[template]
    ]


@njit()
def _scores(features: Ints, weights: Floats, true: Ints) -> Floats:
    scores = np.zeros((len(true), len(true)))
    for head in range(len(true)):
        for dependent in range(1, len(true)):
            total = -MARGIN if head == true[dependent] else 0.0
            for template in range(features.shape[2]):
                total += weights[np.uint32(features[head, dependent, template])]
            scores[head, dependent] = total
    return scores


@njit()
def _parse(scores: Floats, true: Ints) -> Parse:
    """Fitness is UAS × the true tree's score ÷ the predicted tree's."""
    heads = best_tree(scores)
    right, gap = 0.01, 0.0
    for word in range(1, len(true)):
        right += heads[word] == true[word]
        gap += scores[true[word], word] - scores[heads[word], word]
    return Parse(scores, heads, np.log(right / (len(true) - 1)) + SHARPNESS * min(gap, 0.0))
