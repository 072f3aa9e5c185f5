"""What an English word's context demands of it, so that a substitute can be held to the same.

A frame is a short label: a verb's complements together (`obj+to`), a governed preposition (`prep on`),
a noun's countability, or where an adjective or adverb stands.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable

from kgcomp.corpus.sentence import Sentence
from kgcomp.corpus.words import CONTENT_UPOS, fold, lemma_of, upos_of
from kgcomp.lexicon.inflection import plural_share
from kgcomp.lexicon.wordnet import Synset, WordNet, unmarked

WELL_ATTESTED = 20  # uses after which the corpus overrules WordNet
MIN_SHARE = 0.05  # of a word's uses, for a frame to count as one that it takes
MIN_SENSE_SHARE = 0.25  # the same for a WordNet sense

_GOVERNED = {
    "about",
    "against",
    "as",
    "at",
    "for",
    "from",
    "in",
    "into",
    "of",
    "on",
    "over",
    "to",
    "upon",
    "with",
}
_COUNTING = {"a", "another", "each", "every"}
_GRADING = {
    "very",
    "so",
    "too",
    "more",
    "most",
    "less",
    "quite",
    "really",
    "pretty",
    "as",
    "how",
    "extremely",
}
# WordNet's numbered sentence frames, under the labels that they show a verb to take.
_WORDNET_FRAMES = {
    "intransitive": (1, 2, 3, 4, 12, 13, 22, 23, 27),
    "obj": (8, 9, 10, 11, 15, 16, 17, 18, 19, 20, 21, 30, 31),
    "iobj+obj": (14,),
    "iobj+to": (24,),
    "obj+predicate": (5,),
    "obj+to": (24,),
    "bare+obj": (25,),
    "predicate": (6, 7),
    "clause": (26, 29, 34),
    "to": (28,),
    "bare": (32, 35),
    "ing": (33,),
    "prep to": (12, 15, 27),
    "prep on": (13, 19),
    "prep from": (16,),
    "prep with": (17, 31),
}


def frames_of(tree: Sentence, word: int) -> list[str]:
    """The frames that one content word fills in its sentence."""
    by_upos = {"VERB": _verb_frames, "NOUN": _noun_frames, "ADJ": _adjective_frames, "ADV": _adverb_frames}
    return by_upos[upos_of(tree.keys[word])](tree, word) + _preposition(tree, word)


def count_frames(sentences: Iterable[Sentence]) -> dict[str, Counter[str]]:
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for tree in sentences:
        for word, key in enumerate(tree.keys):
            if upos_of(key) in CONTENT_UPOS:
                counts[key].update(frames_of(tree, word))
    return counts


def frames_taken(key: str, uses: int, counted: Counter[str], wordnet: WordNet) -> list[str]:
    """The frames that a word can fill, by the corpus and by the dictionary."""
    taken = {frame for frame, count in counted.items() if count >= MIN_SHARE * uses}
    if uses < WELL_ATTESTED or upos_of(key) == "NOUN":
        taken |= _dictionary_frames(key, wordnet)
    if counted["mass"] > 2 * counted["count"] + 2:
        taken.discard("count")  # there are "troubles", but not "a trouble"
    return sorted(taken)


def _verb_frames(tree: Sentence, word: int) -> list[str]:
    deprels = [tree.deprels[child] for child in tree.children[word]]
    is_passive = (
        "aux:pass" in deprels or "Voice=Pass" in tree.feats[word] or (tree.xpos[word] == "VBN" and "aux" not in deprels)
    )
    # A passive's subject is its object, or the indirect one if the direct is still there.
    objects = {"obj", "iobj"}.intersection(deprels)
    if is_passive:
        objects.add("iobj" if "obj" in objects else "obj")
    parts = [*objects, *_clauses(tree, word, ("ccomp", "xcomp"))]
    if not parts and tree.relations[word] == "parataxis":
        return ["clause"]  # "Prices rose, Lena said"
    if not parts and tree.deprels[word] == "acl:relcl" and not _has_relative_pronoun(tree, word):
        return ["obj"]  # "the car she bought"
    return ["+".join(sorted(parts)) or "intransitive"]


def _noun_frames(tree: Sentence, word: int) -> list[str]:
    determiners = [c for c in tree.children[word] if tree.deprels[c] in ("det", "nummod", "nmod:poss")]
    frames = [clause for clause in _clauses(tree, word, ("acl",)) if clause in ("to", "clause")]
    if "Number=Plur" in tree.feats[word] or any(
        tree.deprels[child] == "nummod" or lemma_of(tree.keys[child]) in _COUNTING for child in determiners
    ):
        return ["count", *frames]
    if not determiners and tree.relations[word] in ("nsubj", "obj", "obl", "nmod", "conj"):
        return ["mass", *frames]
    return frames


def _adjective_frames(tree: Sentence, word: int) -> list[str]:
    conjoined_to = tree.head(word) if tree.relations[word] == "conj" else None
    role = tree.relations[word if conjoined_to is None else conjoined_to]
    frames = ["attributive" if role == "amod" else "predicative"]
    if any(fold(tree.forms[child]) in _GRADING for child in tree.children[word]):
        frames.append("graded")
    return frames + _clauses(tree, word, ("ccomp", "xcomp", "csubj"))


def _adverb_frames(tree: Sentence, word: int) -> list[str]:
    head = tree.head(word)
    if head is None:
        return ["alone"]
    if tree.upos[head] in ("ADJ", "ADV", "NUM", "DET") and head == word + 1:
        return ["number" if tree.upos[head] in ("NUM", "DET") else "degree"]
    return ["before" if word < head else "after"]


def _clauses(tree: Sentence, word: int, deprels: tuple[str, ...]) -> list[str]:
    return [_clause_kind(tree, child) for child in tree.children[word] if tree.deprels[child] in deprels][:1]


def _clause_kind(tree: Sentence, clause: int) -> str:
    marks = {fold(tree.forms[child]) for child in tree.children[clause] if tree.relations[child] == "mark"}
    if "to" in marks:
        return "to"
    if tree.relations[clause] in ("ccomp", "csubj") or "that" in marks:
        return "clause"
    if tree.upos[clause] != "VERB" or tree.xpos[clause] == "VBN":
        return "predicate"
    return "ing" if fold(tree.forms[clause]).endswith("ing") else "bare"


def _has_relative_pronoun(tree: Sentence, word: int) -> bool:
    return any("PronType=Rel" in tree.feats[child] for child in tree.children[word])


def _preposition(tree: Sentence, word: int) -> list[str]:
    """The preposition that comes straight after the word, or after its object."""
    following = [c for c in tree.children[word] if c > word and tree.relations[c] not in ("obj", "advmod", "punct")]
    if following and tree.upos[following[0]] == "ADP":  # stranded, as in "the man it refers to"
        return [f"prep {fold(tree.forms[following[0]])}"]
    if not following or tree.relations[following[0]] not in ("obl", "nmod", "advcl", "acl"):
        return []
    markers = [c for c in tree.children[following[0]] if tree.relations[c] in ("case", "mark")]
    if not markers or tree.xpos[markers[0]] == "TO" or fold(tree.forms[markers[0]]) not in _GOVERNED:
        return []
    frame = f"prep {fold(tree.forms[markers[0]])}"
    return [] if frame == "prep of" and tree.upos[word] == "NOUN" else [frame]  # any noun takes "of"


def _dictionary_frames(key: str, wordnet: WordNet) -> set[str]:
    lemma, upos = lemma_of(key), upos_of(key)
    if upos == "NOUN":
        plural = plural_share(key)
        return {"count"} if plural > 0.06 else {"mass"} if plural < 0.03 else set()
    if upos == "ADV":
        return {"before", "after"} if lemma.endswith("ly") else set()
    senses = [(_sense_frames(key, synset), share) for synset, share in wordnet.sense_shares(key)]
    frames = {frame for listed, share in senses if share >= MIN_SENSE_SHARE for frame in listed}
    if any("iobj+obj" in listed for listed, _ in senses):
        frames.discard("clause")  # WordNet cannot say that "tell" needs a hearer before its clause
    return frames


def _sense_frames(key: str, synset: Synset) -> set[str]:
    spellings = [unmarked(word).lower() for word in synset.words]
    place = spellings.index(lemma_of(key))
    if upos_of(key) == "ADJ":
        mark = synset.words[place][len(spellings[place]) :]
        return {"": {"attributive", "predicative"}, "(a)": {"attributive"}}.get(mark, {"predicative"})
    numbers = {number for number, of_word in synset.frames if of_word in (0, place + 1)}
    return {frame for frame, members in _WORDNET_FRAMES.items() if numbers.intersection(members)}
