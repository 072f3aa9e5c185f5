"""The records that `Store` returns. Their fields are the keys that `--json` prints."""

from dataclasses import dataclass, field

from kgcomp.display import Record


@dataclass(frozen=True)
class Imported(Record):
    corpus: str
    sentences: int
    added: int  # 0 if the store already had them all
    skipped: int  # invalid sentences left out


@dataclass(frozen=True)
class Corpus(Record):
    name: str
    source: str
    sentences: int
    tokens: int
    complete: bool  # False after an interrupted import or removal
    licence: str | None  # known for `ud:NAME`


@dataclass(frozen=True)
class Status(Record):
    language: str | None
    sentences: int
    tokens: int  # syntactic words
    triplets: int  # occurrences: every dependency but the roots
    words: int  # distinct keys, dictionary words included
    corpora: list[Corpus]
    stale: list[str]
    server: str
    home: str | None  # the managed server's store; None for your own server


@dataclass(frozen=True)
class Server(Record):
    uri: str
    username: str
    password_file: str


@dataclass(frozen=True)
class Browser(Record):
    url: str
    uri: str  # what Browser connects to
    username: str | None  # None with your own driver
    password_file: str | None  # None for your own server
    opened: bool  # whether a web browser was found to show it


@dataclass(frozen=True)
class Dumped(Record):
    path: str
    bytes: int


@dataclass(frozen=True)
class Epoch(Record):
    """The last two are None for a corpus that is too small to hold triplets out."""

    epoch: int
    loss: float
    held_out_loss: float | None
    mrr: float | None


@dataclass(frozen=True)
class Trained(Record):
    model: str
    preset: str
    teacher: str | None
    words: int
    triplets: int
    epochs: int  # of the model that was kept
    loss: float
    mrr: float | None
    device: str
    history: list[Epoch]


@dataclass(frozen=True)
class Measure(Record):
    measure: str
    subset: str
    items: int
    value: float | None
    baseline: float | None


@dataclass(frozen=True)
class Linked(Record):
    """What `lymphocytes` or `candidates` wrote."""

    words: int
    links: int


@dataclass(frozen=True)
class Score(Record):
    head: str
    relation: str
    tail: str
    score: float  # the energy: about log P(head, tail | relation)
    association: float  # the energy less the words' own frequency: above 0 means likelier than chance
    count: int
    known: bool


@dataclass(frozen=True)
class Context(Record):
    """A partner that two words share, with each word's count and example."""

    side: str  # the two words' own end of the edge: head or tail
    relation: str
    partner: str
    count1: int
    sentence1: str
    example1: str
    count2: int
    sentence2: str
    example2: str


@dataclass(frozen=True)
class Affinity(Record):
    head: str
    dependent: str
    affinity: float
    features: list[str]  # those that match, strongest first


@dataclass(frozen=True)
class Similarity(Record):
    """The numbers are None for a pair with a word that the store lacks."""

    word1: str
    word2: str
    similarity: float | None
    lymphocyte: float | None  # paratope × idiotope
    paratope: float | None
    idiotope: float | None
    shared: list[str]  # the strongest contexts in common
    contexts: list[Context] = field(default_factory=list)  # given when one pair is asked about


@dataclass(frozen=True)
class Collocate(Record):
    word: str
    relation: str  # with its subtype
    side: str  # the word's own end of the edge: head or tail
    preposition: str | None
    collocate: str
    count: int
    logDice: float
    association: float | None  # None until `train` has scored the edge
    sentence: str
    example: str


@dataclass(frozen=True)
class Contrast(Record):
    """A collocate of either of two words. `first` or `second` is None where that word is never seen with it."""

    word1: str
    word2: str
    relation: str
    side: str
    preposition: str | None
    collocate: str
    shared: bool
    first: Collocate | None
    second: Collocate | None


@dataclass(frozen=True)
class TreeWord(Record):
    form: str
    upos: str
    relation: str
    head: int  # a place in the subtree, from 1; 0 for its root


@dataclass(frozen=True)
class Pattern(Record):
    signature: str
    relation: str
    size: int
    count: int
    matches: int  # how many of them the word asked about tops or governs
    roots: list[str]  # the commonest
    governors: list[str]
    sentence: str
    example: str
    governor: str  # the example's
    tree: list[TreeWord]  # the example's


@dataclass(frozen=True)
class RelationStats(Record):
    """Entropies are in bits; the first four are of parts of speech, and the last two of relations."""

    relation: str
    count: int
    metaType: str
    headEntropy: float
    tailEntropy: float
    headGivenTail: float
    tailGivenHead: float
    parentEntropy: float
    childEntropy: float
    meanSize: float
    sizePercentiles: list[int]  # the 5th, 25th, 50th, 75th and 95th
    patterns: int
    meanRoots: float
    meanGovernors: float
    headTags: list[str]
    headTagCounts: list[int]
    tailTags: list[str]
    tailTagCounts: list[int]


@dataclass(frozen=True)
class Exported(Record):
    what: str
    path: str
    rows: int


@dataclass(frozen=True)
class Example(Record):
    """A stored sentence in which the substitute has one of the slot's own partners."""

    head: str
    relation: str
    tail: str
    count: int
    sentence: str
    text: str


@dataclass(frozen=True)
class Substitute(Record):
    lemma: str
    form: str  # inflected and cased for the slot
    score: float  # the estimated chance that a person would offer it here
    source: str
    association: float | None  # the mean over the slot's edges
    example: Example | None


@dataclass(frozen=True)
class Substitutes(Record):
    word: str
    offset: int
    substitutes: list[Substitute]


@dataclass(frozen=True)
class Edit(Record):
    """`start` and `end` count characters of the source. An a/an change has no association or example."""

    start: int
    end: int
    old: str
    new: str
    lemma: str  # of the new word
    source: str
    score: float
    association: float | None = None
    example: Example | None = None


@dataclass(frozen=True)
class Paraphrase(Record):
    index: int  # which of the inputs this is a paraphrase of, from 0
    source: str
    text: str
    edits: list[Edit]


@dataclass(frozen=True)
class Augmented(Record):
    path: str
    rows: int  # of the input
    paraphrases: int
    unchanged: int  # rows with no paraphrase
    short: int  # rows with some, but fewer than were asked for


@dataclass(frozen=True)
class Gain(Record):
    """Mean accuracies over five draws of the rows. `gain` is over the better baseline, with its 95% interval."""

    fraction: float
    rows: int
    paraphrases: int
    plain: float
    duplicated: float
    augmented: float
    gain: float
    low: float
    high: float
    verdict: str


@dataclass(frozen=True)
class Alternative(Record):
    """Another word for one end of a combination, and how the combination then fares."""

    start: int
    end: int
    old: str
    new: str
    association: float
    count: int


@dataclass(frozen=True)
class Combination(Record):
    index: int  # which of the texts, from 0
    start: int
    end: int
    text: str  # from the first of the two words to the second
    head: str
    relation: str
    tail: str
    association: float
    percentile: float  # among the corpora's uses of the relation: low is unusual
    count: int  # in the corpora
    alternatives: list[Alternative]


@dataclass(frozen=True)
class Group(Record):
    """`low` and `high` bound the mean percentile's 95% interval."""

    group: str
    texts: int
    combinations: int
    percentile: float | None
    low: float | None
    high: float | None
    unusual: float | None  # the share that the corpora lack and that are under the 5th percentile


@dataclass(frozen=True)
class Demo(Record):
    status: Status
    similar: dict[str, list[Similarity]]
    scores: list[Score]
    paraphrases: list[Paraphrase]


@dataclass(frozen=True)
class QueryInfo(Record):
    name: str
    question: str
    example: str  # the header's parameters, as a Cypher map
    needs: list[str]  # the derived steps that it reads
