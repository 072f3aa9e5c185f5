"""English words that no edit takes out or brings in, and pairs of words that no edit takes apart."""

LIGHT_VERBS = frozenset("be come do get give go have keep let make pay put take".split())
MEASURES = frozenset("bit couple deal lot".split())
PARTICLES = frozenset("along apart around away back down forward in off on out over up".split())
# Negation, quantity, order, time and other words that work as grammar, or whose "synonyms" shift the facts.
_FUNCTION_LIKE = frozenset(
    """not never no none nor neither deny lack only just even so too as very more most less least much many few several
    some any all both each either enough such same other own next last then there here now when where why how
    rather little further farther about however well also yet still ever else ago once twice
    first second third fourth fifth sixth seventh eighth ninth tenth half quarter
    one two three four five six seven eight nine ten dozen hundred thousand million billion trillion percent
    someone somebody anyone anybody everyone nobody something anything nothing new
    couple lot bit kind sort thing way daughter son girl boy
    time day week month year hour minute today tomorrow yesterday tonight morning afternoon evening night""".split()
)
# What people are called is their choice, and no "synonym" is neutral.
_IDENTITIES = frozenset(
    """gay lesbian homosexual bisexual queer black white ethnic racial indigenous aboriginal disabled handicapped
    deaf male female""".split()
)
# A head and a dependent that are seldom meant literally, and that WordNet lacks or has only as one unbroken phrase.
IDIOMS = frozenset(
    """attention/close call/close look/close eye/close break/ice break/news break/law break/record break/heart
    break/leg spill/bean pull/leg pull/plug hit/road hit/nail hit/sack bite/bullet bite/dust cut/corner cut/slack
    draw/line cross/line miss/boat miss/point face/music rock/boat jump/gun lose/temper lose/track change/mind
    catch/eye catch/breath throw/towel ring/bell call/shot play/role play/part raise/eyebrow turn/eye hold/breath
    run/risk stand/chance waste/breath sense/common talk/small food/fast deal/big deal/great news/bad news/good
    luck/good idea/bright rain/heavy traffic/heavy smoker/heavy feeling/hard run/long term/long term/short
    middle/in active/sexually movie/at movie/to""".split()
)
KEPT = LIGHT_VERBS | PARTICLES | _FUNCTION_LIKE | _IDENTITIES
