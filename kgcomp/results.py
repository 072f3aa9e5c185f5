"""The records that `Store` returns. Their fields are the keys that `--json` prints."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Imported:
    corpus: str
    sentences: int
    added: int  # 0 if the store already had them all


@dataclass(frozen=True)
class Corpus:
    name: str
    source: str
    sentences: int
    tokens: int
    complete: bool  # False after an interrupted import or removal


@dataclass(frozen=True)
class Status:
    language: str | None
    sentences: int
    tokens: int  # syntactic words
    triplets: int  # occurrences: every dependency but the roots
    words: int  # distinct keys, dictionary words included
    corpora: list[Corpus]
    stale: list[str]
    server: str


@dataclass(frozen=True)
class Server:
    uri: str
    username: str
    password_file: str


@dataclass(frozen=True)
class Trained:
    model: str
    words: int
    triplets: int
    epochs: int
    loss: float
    device: str


@dataclass(frozen=True)
class Linked:
    """What `lymphocytes` or `candidates` wrote."""

    words: int
    links: int


@dataclass(frozen=True)
class Score:
    head: str
    relation: str
    tail: str
    score: float  # the energy: about log P(head, tail | relation)
    association: float  # the energy less the words' own frequency: above 0 means likelier than chance
    count: int
    known: bool


@dataclass(frozen=True)
class Similarity:
    """The numbers are None for a pair with a word that no corpus in the store uses."""

    word1: str
    word2: str
    similarity: float | None
    lymphocyte: float | None  # paratope × idiotope
    paratope: float | None
    idiotope: float | None
    shared: list[str]  # the strongest contexts in common


@dataclass(frozen=True)
class Example:
    """A stored sentence in which the substitute has one of the slot's own partners."""

    head: str
    relation: str
    tail: str
    count: int
    sentence: str
    text: str


@dataclass(frozen=True)
class Substitute:
    lemma: str
    form: str  # inflected and cased for the slot
    score: float  # the estimated chance that a person would offer it here
    source: str
    association: float  # the mean over the slot's edges
    example: Example | None


@dataclass(frozen=True)
class Substitutes:
    word: str
    offset: int
    substitutes: list[Substitute]


@dataclass(frozen=True)
class Edit:
    """`start` and `end` count characters of the source. An a/an change has no association or example."""

    start: int
    end: int
    old: str
    new: str
    source: str
    score: float
    association: float | None = None
    example: Example | None = None


@dataclass(frozen=True)
class Paraphrase:
    index: int  # which of the inputs this is a paraphrase of, from 0
    source: str
    text: str
    edits: list[Edit]


@dataclass(frozen=True)
class Demo:
    status: Status
    similar: dict[str, list[Similarity]]
    scores: list[Score]
    paraphrases: list[Paraphrase]


@dataclass(frozen=True)
class QueryInfo:
    name: str
    question: str
    example: str  # the header's parameters, as a Cypher map
