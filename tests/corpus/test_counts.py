from helpers import TEA, tree, trees
from hypothesis import given
from hypothesis import strategies as st

from kgcomp.corpus.counts import Counts, first_examples
from kgcomp.corpus.patterns import MAX_PATTERN_WORDS, subtrees
from kgcomp.corpus.words import split_typed


def test_a_pattern_keeps_order_and_nesting_and_drops_words_and_punctuation():
    sentence = tree(
        "Buy|buy|VERB|0|root a|a|DET|5|det very|very|ADV|4|advmod "
        "old|old|ADJ|5|amod car|car|NOUN|1|obj !|!|PUNCT|5|punct"
    )
    found = {subtree[2]: subtree for subtree in subtrees(sentence)}
    assert found[4] == ("obj(det(DET) amod(advmod(ADV) ADJ) NOUN)", 4, 4, 0)
    assert set(found) == {1, 2, 3, 4}


def test_a_very_deep_tree_gives_only_its_small_subtrees():
    chain = tree(" ".join(f"w|w|X|{head}|{'dep' if head else 'root'}" for head in range(5000)))
    assert sorted(size for _, size, _, _ in subtrees(chain)) == list(range(1, MAX_PATTERN_WORDS + 1))


def test_a_very_wide_tree_gives_only_its_leaves():
    star = tree(" ".join(["r|r|X|0|root", "h|h|X|1|obj", *["w|w|X|2|dep"] * 5000]))
    assert {(signature, size) for signature, size, _, _ in subtrees(star)} == {("dep(X)", 1)}


def test_an_edge_keeps_the_first_three_sentences_as_examples():
    counts = Counts((str(number), tree(TEA)) for number in range(5))
    assert first_examples(counts.triplets["drink/VERB", "obj", "tea/NOUN"]) == ["0", "1", "2"]


def test_a_preposition_is_whole_and_a_possessive_is_none():
    sentence = tree(
        "Left|leave|VERB|0|root Because|because|ADP|6|case of|of|ADP|2|fixed "
        "Jo|Jo|PROPN|6|nmod:poss 's|'s|PART|4|case cold|cold|NOUN|1|obl"
    )
    assert [sentence.preposition(word) for word in (3, 5)] == [None, "because of"]


@given(st.lists(trees(), max_size=5))
def test_every_word_but_the_root_is_counted_as_one_triplet(written):
    sentences = [tree(sentence) for sentence in written]
    counts = Counts(("id", sentence) for sentence in sentences)
    words = sum(map(len, sentences))
    assert counts.uses.total() == words
    assert sum(map(len, counts.triplets.values())) == words - len(sentences)


def test_a_typed_word_splits_only_before_a_real_tag():
    assert split_typed("Buy/verb") == ("buy", "VERB")
    assert split_typed("and/or") == ("and/or", None)
    assert split_typed("and/or/CCONJ") == ("and/or", "CCONJ")
    assert split_typed("/") == ("/", None)
