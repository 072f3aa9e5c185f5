"""Signs of opposition that need no WordNet: a negating prefix, a short list, and praise against blame."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from kgcomp.corpus.words import UPOS, make_key
from kgcomp.lexicon.matrices import Matrix, matrix_of
from kgcomp.lexicon.vectors import ENGLISH_ENCODER, Vectors, word_vectors
from kgcomp.progress import Progress

MIN_POLARITY = 0.1  # about one word in seven is this far towards praise or blame

_PRAISE = "good excellent wonderful pleasant beautiful happy nice great love success praise"
_BLAME = "bad terrible horrible unpleasant ugly sad nasty awful hate failure blame"
_NEGATIONS = {
    "en": "un in im il ir dis non non- anti anti- mis",
    "de": "un in il ir miss nicht nicht- anti des",
    "nl": "on niet- wan anti",
    "es": "in im i ir des anti",
    "pt": "in im i ir des anti",
    "it": "in im il ir dis s anti",
    "fr": "in im il ir dé dés mal non- anti",
    "ru": "не без бес анти",
    "zh": "不 非 无 無 未 没 沒 反",
}
# Common opposites, where there is no WordNet or it has none.
_PAIRS = {
    "en": """with/without for/against to/from before/after since/until he/she his/her yes/no all/no some/no and/or
        above/below over/under in/out into/from on/off everyone/nobody everything/nothing something/nothing
        summer/winter spring/autumn dream/nightmare earlier/later morning/evening today/tomorrow heaven/hell""",
    "de": """gut/schlecht groß/klein alt/neu alt/jung lang/kurz hoch/niedrig hoch/tief teuer/billig teuer/günstig
        warm/kalt heiß/kalt schnell/langsam früh/spät stark/schwach schwer/leicht hell/dunkel richtig/falsch
        positiv/negativ viel/wenig mehr/weniger immer/nie kaufen/verkaufen gewinnen/verlieren öffnen/schließen
        steigen/sinken steigen/fallen beginnen/enden kommen/gehen geben/nehmen lieben/hassen mann/frau anfang/ende
        vorteil/nachteil krieg/frieden tag/nacht mit/ohne für/gegen vor/nach über/unter oben/unten links/rechts""",
    "zh": """好/坏 大/小 高/低 长/短 多/少 新/旧 快/慢 强/弱 热/冷 早/晚 买/卖 增加/减少 上升/下降 提高/降低 开始/结束
        成功/失败 支持/反对 出生/去世 进口/出口 男/女 男性/女性 父亲/母亲 前/后 之前/之后 以前/以后 上/下 以上/以下
        内/外 左/右 东/西 南/北 东部/西部 南部/北部 南方/北方 最大/最小 最高/最低 早期/晚期 战争/和平""",
}


def evident_opposites(keys: Sequence[str], language: str | None) -> Matrix:
    """Words × words: 1 where one is the other with a negating prefix, or a listed opposite, in the same UPOS."""
    language = (language or "").partition("-")[0]
    rows, prefixes = {key: row for row, key in enumerate(keys)}, _NEGATIONS.get(language, "").split()
    named = [(key, prefix + key) for key in keys for prefix in prefixes]
    for first, second in (pair.split("/") for pair in _PAIRS.get(language, "").split()):
        named += [(make_key(first, upos), make_key(second, upos)) for upos in UPOS]
    one_way = matrix_of([(rows[a], rows[b], 1.0) for a, b in named if b in rows and a in rows], (len(keys), len(keys)))
    return one_way + one_way.T


def tones(vectors: Vectors, progress: Progress) -> NDArray[np.int8]:
    """For English words' vectors: 1 for praise, -1 for blame, and 0 for neither."""
    praise, blame = (
        word_vectors([make_key(word, "X") for word in words.split()], ENGLISH_ENCODER, progress).mean(axis=0)
        for words in (_PRAISE, _BLAME)
    )
    polarities = vectors @ (praise - blame) / np.linalg.norm(praise - blame)
    signs: NDArray[np.int8] = (np.sign(polarities) * (np.abs(polarities) > MIN_POLARITY)).astype(np.int8)
    return signs
