"""The English words that may be offered as substitutes."""

import re

from kgcomp.corpus.words import CONTENT_UPOS, lemma_of, make_key, upos_of
from kgcomp.lexicon.frequency import frequency
from kgcomp.lexicon.inflection import is_inflected
from kgcomp.lexicon.wordnet import Synset, WordNet, unmarked

SIZE = 30_000

_OFFENSIVE_DOMAINS = {"obscenity", "ethnic_slur", "disparagement"}
_OFFENSIVE_GLOSS = re.compile(
    r"(offensive|derogatory|vulgar|obscene|disparaging|pejorative) (term|name|slang|word)|ethnic slur"
    r"|\((offensive|derogatory|pejorative|vulgar)|slang for sexual|subnormal|informal terms for a \(young\) woman"
)
# Words that give offence although WordNet does not mark them, or marks only a rare sense.
_NEVER_OFFERED = frozenset(
    """ass bastard bitch bitchy blowjob boob bugger bullshit cock colored coloured coon crap crappy cripple
    crippled cuckold cum damn damned darkie dick dwarf dyke eskimo fag faggot fagot fart fuck fucker fucking gay
    goddam goddamn goddamned gypsy gyp harlot homo hooker lame midget mongoloid mulatto negress negro negroid
    niggard niggardly nigger nigga oriental piss pissed prick pussy queer rape retard retarded screw shit
    shitty slut slutty spastic tit titty tranny turd twat wank wanker wench whore""".split()
)


def upos_share(wordnet: WordNet, key: str) -> float:
    """How much of the lemma's use is in this part of speech."""

    def weight(upos: str) -> float:
        return sum(sense.weight for sense in wordnet.senses.get(make_key(lemma_of(key), upos), []))

    return weight(upos_of(key)) / (sum(map(weight, CONTENT_UPOS)) or 1)


def common_words(wordnet: WordNet) -> list[str]:
    """The commonest plain words of WordNet, by key: no names, abbreviations, slurs or obscenities."""
    weights = {
        key: frequency(lemma) * upos_share(wordnet, key)
        for key in wordnet.senses
        if frequency(lemma := lemma_of(key)) and _is_plain(wordnet, key)
    }
    return sorted(sorted(weights, key=lambda key: (-weights[key], key))[:SIZE])


def _is_plain(wordnet: WordNet, key: str) -> bool:
    lemma = lemma_of(key)
    if not re.fullmatch(r"(?=.*[aeiouy])[a-z]{3,}|go|do", lemma) or lemma in _NEVER_OFFERED or is_inflected(key):
        return False
    senses = list(wordnet.sense_shares(key))
    lower_case = sum(share for synset, share in senses if lemma in map(unmarked, synset.words))
    offensive = sum(share for synset, share in senses if is_offensive(wordnet, synset))
    return lower_case > 0.5 and offensive < 0.05


def is_offensive(wordnet: WordNet, synset: Synset) -> bool:
    domains = {wordnet.synsets[target].words[0] for symbol, target in synset.pointers if symbol == ";u"}
    return bool(domains & _OFFENSIVE_DOMAINS or _OFFENSIVE_GLOSS.search(synset.gloss))
