"""Everything that a batch of sentences adds to the graph, or takes from it when they are removed."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from kgcomp.corpus.patterns import subtrees
from kgcomp.corpus.sentence import Sentence

EXAMPLES_PER_CORPUS = 3

Triplet = tuple[str, str, str]  # head, deprel, tail


class Counts:
    """Each table is in order of first occurrence, so the same sentences always give the same rows."""

    def __init__(self, sentences: Iterable[tuple[str, Sentence]]) -> None:
        """Count sentences, given with their ids in corpus order."""
        self.uses: Counter[tuple[str, str, str]] = Counter()  # key, form, spelling of the lemma
        self.relation_pairs: Counter[tuple[str, str]] = Counter()
        self.roots: Counter[tuple[str, str]] = Counter()  # signature, key
        self.governors: Counter[tuple[str, str]] = Counter()
        # The id of the sentence of each occurrence.
        self.triplets: defaultdict[Triplet, list[str]] = defaultdict(list)
        self.prepositions: defaultdict[Triplet, defaultdict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
        self.patterns: defaultdict[tuple[str, str, int], list[str]] = defaultdict(list)  # signature, relation, size
        for identifier, sentence in sentences:
            self._add(identifier, sentence)

    def _add(self, identifier: str, sentence: Sentence) -> None:
        keys, relations, arcs = sentence.keys, sentence.relations, sentence.arcs()
        self.uses.update(zip(keys, sentence.forms, sentence.spellings, strict=True))
        self.relation_pairs.update([(relations[head], relations[tail]) for head, tail in arcs if sentence.heads[head]])
        for head, tail in arcs:
            triplet = keys[head], sentence.deprels[tail].lower(), keys[tail]
            self.triplets[triplet].append(identifier)
            if preposition := sentence.preposition(tail):
                self.prepositions[triplet][preposition].append(identifier)
        found = list(subtrees(sentence))
        self.roots.update([(signature, keys[root]) for signature, _, root, _ in found])
        self.governors.update([(signature, keys[governor]) for signature, _, _, governor in found])
        for signature, size, root, _ in found:
            self.patterns[signature, relations[root], size].append(identifier)


def first_examples(occurrences: list[str]) -> list[str]:
    return occurrences if len(occurrences) == 1 else list(dict.fromkeys(occurrences))[:EXAMPLES_PER_CORPUS]
