"""Everything that a batch of sentences adds to the graph, or takes from it when they are removed."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from kgcomp.corpus.patterns import subtrees
from kgcomp.corpus.sentence import Sentence
from kgcomp.corpus.words import fold

EXAMPLES_PER_CORPUS = 3


class Triplet(NamedTuple):
    head: str
    deprel: str
    tail: str


class Counts:
    def __init__(self, sentences: Iterable[tuple[str, Sentence]]) -> None:
        """Count sentences, given with their ids in corpus order."""
        self.forms: defaultdict[str, Counter[tuple[str, str]]] = defaultdict(Counter)  # key: (form, lemma)
        self.triplets: defaultdict[str, Counter[Triplet]] = defaultdict(Counter)  # by relation
        self.relation_pairs: Counter[tuple[str, str]] = Counter()
        self.patterns: Counter[tuple[str, str, int]] = Counter()  # signature, relation, size
        self.roots: defaultdict[str, Counter[str]] = defaultdict(Counter)  # by signature
        self.governors: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self.examples: defaultdict[Triplet | str, list[str]] = defaultdict(list)  # by triplet or signature
        for identifier, sentence in sentences:
            self._add(identifier, sentence)

    def _add(self, identifier: str, sentence: Sentence) -> None:
        keys, relations = sentence.keys, sentence.relations
        for key, form, spelling in zip(keys, sentence.forms, sentence.spellings, strict=True):
            self.forms[key][fold(form), spelling] += 1
        for head, tail in sentence.arcs():
            triplet = Triplet(keys[head], sentence.deprels[tail].lower(), keys[tail])
            self.triplets[relations[tail]][triplet] += 1
            self._add_example(triplet, identifier)
            if sentence.heads[head]:
                self.relation_pairs[relations[head], relations[tail]] += 1
        for signature, size, root, governor in subtrees(sentence):
            self.patterns[signature, relations[root], size] += 1
            self.roots[signature][keys[root]] += 1
            self.governors[signature][keys[governor]] += 1
            self._add_example(signature, identifier)

    def _add_example(self, of: Triplet | str, identifier: str) -> None:
        examples = self.examples[of]
        if len(examples) < EXAMPLES_PER_CORPUS and identifier not in examples:
            examples.append(identifier)
