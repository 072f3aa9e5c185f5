import pytest
from helpers import tree

from kgcomp.corpus.parser import parse
from kgcomp.corpus.sentence import Passage
from kgcomp.paraphrase.frames import frames_of
from kgcomp.paraphrase.guards import editable_slots
from kgcomp.paraphrase.slots import slots_of
from kgcomp.progress import SILENT


@pytest.mark.parametrize(
    ("text", "kept", "free"),
    [
        ("The big delay hit eBay and the Big Apple.", {"eBay", "Big", "Apple"}, "big"),
        ("See https://example.org/big/car or mail big@example.org for a quick answer.", {"big", "car"}, "quick"),
        ("Call `start the car` or {big} for a quick answer.", {"start", "car", "big"}, "quick"),
        (
            'A <span class="big car here">quick</span> answer about #cars and big_house.',
            {"big", "car", "cars", "big_house"},
            "quick",
        ),
        ("We are going to win, so make sure the large box fits.", {"going", "make", "sure"}, "large"),
        ("I have no idea why a couple of days seemed long.", {"idea", "couple", "days", "no"}, "long"),
        ("They cleaned the dance floor and gave up quickly.", {"dance", "floor", "gave"}, "quickly"),
        ("The doctor's third visit was never pleasant.", {"doctor", "third", "never"}, "pleasant"),
        ("I would like a whole lot of cheap, cheap tea and a quick meal.", {"like", "whole", "cheap"}, "quick"),
        ("Pass --quick or size = 'big' for a large answer.", {"quick", "size", "big"}, "large"),
        ("He paid close attention and denied the large bill.", {"close", "denied"}, "large"),
        ("A well-known writer lives here.", {"well", "known"}, "writer"),
    ],
)
def test_a_guard_keeps_its_words_and_leaves_the_rest_free(parser, text, kept, free):
    editable = {slot.text for slot in editable_slots(parse([text], "en", SILENT)[0])}
    assert not editable & kept
    assert free in editable


@pytest.mark.parametrize(
    ("sentence", "frames"),
    [
        ("tell|tell|VERB|0|root me|I|PRON|1|iobj", ["iobj"]),
        ("made|make|VERB|0|root us|we|PRON|1|obj laugh|laugh|VERB|1|xcomp", ["bare+obj"]),
        ("became|become|VERB|0|root marsh|marsh|NOUN|1|xcomp", ["predicate"]),
        ("depends|depend|VERB|0|root on|on|ADP|3|case you|you|PRON|1|obl", ["intransitive", "prep on"]),
        ("sold|sell|VERB|0|root was|be|AUX|1|aux:pass", ["obj"]),
        ("job|job|NOUN|0|root a|a|DET|1|det", ["count"]),
        ("eager|eager|ADJ|0|root to|to|PART|3|mark go|go|VERB|1|xcomp", ["predicative", "to"]),
    ],
)
def test_frames_name_what_the_context_demands(sentence, frames):
    assert frames_of(tree(sentence), 0) == frames


@pytest.mark.parametrize(("attested", "offered"), [("gut", "Gut"), *((f"{sign}gut", None) for sign in "=+-@")])
def test_a_corpus_form_that_would_start_a_formula_is_never_offered(attested, offered):
    [slot] = slots_of(Passage.of(tree("Schön|schön|ADJ|0|root"), "de"))
    assert slot.form_of({"inflections": ["_"], "inflected": [attested]}) == offered
