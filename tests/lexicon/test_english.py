import pytest

from kgcomp.lexicon.dictionary import common_words
from kgcomp.lexicon.inflection import article_for, inflect, match_case, reading_of
from kgcomp.lexicon.wordnet import load_wordnet
from kgcomp.progress import SILENT


@pytest.mark.parametrize(
    ("key", "tag", "form"),
    [
        ("buy/VERB", "VBD", "bought"),
        ("choose/VERB", "VBN", "chosen"),
        ("purchase/VERB", "VBN", "purchased"),
        ("try/VERB", "VBZ", "tries"),
        ("stop/VERB", "VBG", "stopping"),
        ("child/NOUN", "NNS", "children"),
        ("big/ADJ", "JJR", "bigger"),
        ("enormous/ADJ", "JJR", None),
        ("blorf/NOUN", "NNS", None),
    ],
)
def test_a_form_is_right_or_withheld(key, tag, form):
    assert inflect(key, tag) == form


def test_a_tag_is_trusted_only_if_the_form_bears_it_out():
    assert reading_of("walked", "walk/VERB", "VBN") == ("walk/VERB", "VBN", True)
    assert reading_of("walks", "walk/VERB", "_") == ("walk/VERB", "VBZ", True)
    assert not reading_of("walked", "walk/VERB", "_").is_sure
    assert not reading_of("walked", "walk/VERB", "VBZ").is_sure


def test_a_parsers_impossible_lemma_is_corrected_and_its_impossible_tag_is_doubted():
    assert reading_of("shrugged", "shrugge/VERB", "VBD") == ("shrug/VERB", "VBD", True)
    assert reading_of("operates", "operate/NOUN", "NNS") == ("operate/VERB", "VBZ", False)


def test_case_follows_the_replaced_word():
    assert [match_case("vast", model) for model in ("big", "Big", "BIG")] == ["vast", "Vast", "VAST"]


def test_the_article_follows_sound_not_spelling():
    for word in "honest hour unusually unimportant uninformed unidentified umbrella urgent usher onerous Old".split():
        assert article_for(word) == "an", word
    for word in "unique unanimous useful usual utility European one huge uniform universal Big".split():
        assert article_for(word) == "a", word


def test_the_dictionary_has_common_words_and_no_names_slurs_or_inflected_forms():
    words = set(common_words(load_wordnet(SILENT)))
    assert len(words) == 30_000
    assert {"purchase/VERB", "mango/NOUN", "building/NOUN", "tool/NOUN", "quickly/ADV"} <= words
    assert not words & {"tuesday/NOUN", "paris/NOUN", "shit/NOUN", "coolie/NOUN", "moron/NOUN", "larger/ADJ"}
