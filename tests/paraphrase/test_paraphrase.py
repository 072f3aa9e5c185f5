import random
import re

import pytest
import torch
from helpers import SAMPLE, assert_edits_give_text, assert_same_ranking, rows, tree
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.special import softmax

from kgcomp import KgcompError
from kgcomp.composition.embedder import Embedder
from kgcomp.corpus.sentence import Passage
from kgcomp.corpus.treebank import read_treebank
from kgcomp.paraphrase.ranking import SOURCES, Ranker
from kgcomp.paraphrase.rewrite import accepted
from kgcomp.paraphrase.settings import Rewriting
from kgcomp.paraphrase.slots import slots_of
from kgcomp.progress import SILENT

SENTENCES = list(read_treebank(SAMPLE))
BOTH_MODES = pytest.mark.parametrize("graph_only", [False, True], ids=["default", "graph only"])


def words_edited(paraphrase):
    spans = Passage.of(SENTENCES[paraphrase.index]).sentences[0].spans
    return {spans.index((edit.start, edit.end)) for edit in paraphrase.edits if edit.source != "a/an agreement"}


def swaps(paraphrases):
    return {(edit.old, edit.new) for paraphrase in paraphrases for edit in paraphrase.edits}


@BOTH_MODES
def test_most_sentences_get_distinct_paraphrases_whose_edits_are_exact_and_explained(demo, graph_only):
    found = demo.paraphrase(SENTENCES[:80], n=3, graph_only=graph_only)
    assert len({paraphrase.index for paraphrase in found}) >= 60
    assert len({paraphrase.text for paraphrase in found}) == len(found)
    for paraphrase in found:
        assert paraphrase.source == SENTENCES[paraphrase.index].text
        assert_edits_give_text(paraphrase)
        assert all(edit.source and 0 < edit.score < 1 for edit in paraphrase.edits)


def test_an_example_is_a_stored_sentence_with_that_very_triplet(demo):
    examples = [e.example for p in demo.paraphrase(SENTENCES, graph_only=True) for e in p.edits if e.example]
    assert len(examples) > 20
    for example in examples:
        sentence = SENTENCES[int(example.sentence.rpartition("/")[2]) - 1]
        triplets = {(sentence.keys[h], sentence.deprels[t], sentence.keys[t]) for h, t in sentence.arcs()}
        assert example.text == sentence.text
        assert (example.head, example.relation, example.tail) in triplets


@BOTH_MODES
def test_a_seed_fixes_the_output_whatever_the_batch(demo, graph_only):
    before = random.getstate()
    together = demo.paraphrase(SENTENCES[:12], n=2, seed=11, graph_only=graph_only)
    apart = [p for s in SENTENCES[:12] for p in demo.paraphrase([s], n=2, seed=11, graph_only=graph_only)]
    assert [(p.text, p.edits) for p in together] == [(p.text, p.edits) for p in apart]
    assert random.getstate() == before


def test_a_higher_min_score_gives_fewer_paraphrases_and_no_edit_below_it(demo):
    usual, strict = (demo.paraphrase(SENTENCES[:80], min_score=least, graph_only=True) for least in (None, 0.6))
    assert 0 < len(strict) < len(usual)
    assert min(edit.score for paraphrase in strict for edit in paraphrase.edits) >= 0.6


def test_another_seed_gives_other_choices(demo):
    first, second = (demo.paraphrase(SENTENCES[:80], seed=seed, graph_only=True) for seed in (1, 2))
    assert [p.text for p in first] != [p.text for p in second]


def test_parsed_input_without_penn_tags_is_inflected_from_its_forms(demo):
    sentence = tree("She|she|PRON|2|nsubj buys|buy|VERB|0|root cars|car|NOUN|2|obj")
    assert ("buys", "purchases") in swaps(demo.paraphrase([sentence], n=9))


def test_substitutes_are_inflected_and_cased_to_fit(demo, parser):
    texts = ["She bought two cars.", "Big delays hit eBay, a HUGE mess."]
    found = swaps(demo.paraphrase(texts, n=20))
    assert {("bought", "purchased"), ("cars", "automobiles")} <= found
    assert {new.isupper() for old, new in found if old == "HUGE"} == {True}
    assert {new.istitle() for old, new in found if old == "Big"} == {True}


def test_the_article_changes_with_the_next_sound_as_an_edit_of_its_own(demo, parser):
    quoted = tree('an|a|DET|5|det "|"|PUNCT|3|punct immense|immense|ADJ|5|amod "|"|PUNCT|3|punct dog|dog|NOUN|0|root')
    found = demo.paraphrase(["A huge dog sat down.", "AN IMMENSE DOG SAT DOWN.", quoted], n=20, min_score=0.01)
    assert {"An immense dog sat down.", "A HUGE DOG SAT DOWN.", 'a " huge " dog'} <= {p.text for p in found}
    assert {("A", "An"), ("an", "a")} <= swaps(found)


@settings(max_examples=15)
@given(st.lists(st.text(" \t\n\u00a0🦉雨é\u0301$(.4", max_size=5), min_size=2, max_size=2))
def test_odd_characters_around_an_edit_stay_as_they_were(demo, parser, noise):
    source = f"{noise[0]} Jo's  friend bought a big van\t(v2.4) for $9.50\u00a0! {noise[1]}"
    found = demo.paraphrase(source, n=2)
    assert found
    for paraphrase in found:
        assert paraphrase.source == source
        assert_edits_give_text(paraphrase)


def test_texts_with_no_usable_word_are_passed_over(demo, parser):
    assert {p.index for p in demo.paraphrase(["4471", "?!", "雨です", "", "It was a quick meal."])} == {4}


def test_a_sentence_longer_than_the_teachers_window_is_still_edited(demo):
    words = ["x|x|X|602|dep"] * 600 + ["big|big|ADJ|602|amod", "house|house|NOUN|0|root"]
    assert "big" in {old for old, _ in swaps(demo.paraphrase([tree(" ".join(words))], n=5))}


@pytest.mark.parametrize(
    ("text", "never"),
    [
        ("The soup was good and never cold.", {"bad", "hot", "warm", "always"}),
        ("Prices rose, Lena said.", {"told", "fell"}),
        ("She spilled the beans.", {"slopped", "poured", "dropped"}),
        ("I want to see it at the movies.", {"like", "desire", "films"}),
        ("Tell me why.", {"Say"}),
        ("The pond became a marsh.", {"turned"}),
        ("A dentist wore a wool coat and fed a leopard on Monday.", {"doctor", "cloth", "jaguar", "Tuesday"}),
        ("The color of the third sign is OK.", {"colour", "3rd", "okay"}),
    ],
)
@BOTH_MODES
def test_edits_that_change_the_facts_or_break_the_grammar_are_never_made(demo, parser, text, never, graph_only):
    assert not never & {new for _, new in swaps(demo.paraphrase(text, n=50, graph_only=graph_only))}


def test_no_opposite_or_respelling_is_linked_as_a_substitute(demo):
    pairs = """good:bad good:terrible big:small huge:tiny buy:sell increase:decrease increase:reduce love:hate
        hot:cold cheap:expensive cheap:costly win:lose rise:fall happy:unhappy happy:sad quickly:slowly man:woman
        accept:reject begin:end open:close ravel:unravel borrow:lend success:failure awesome:awful terrific:terrible
        bad:pretty learn:teach girl:chick save:spend
        color:colour gray:grey organize:organise center:centre judgment:judgement"""
    linked = """UNWIND $pairs AS pair UNWIND ['NOUN', 'VERB', 'ADJ', 'ADV'] AS upos
        MATCH (:Word {key: pair[0] + '/' + upos})-[:SUBSTITUTE]-(:Word {key: pair[1] + '/' + upos})
        RETURN DISTINCT pair"""
    assert rows(demo, linked, pairs=[pair.split(":") for pair in [*pairs.split(), "big:large"]]) == [
        (["big", "large"],)
    ]


@BOTH_MODES
def test_substitutes_are_ranked_for_the_word_as_it_is_used(demo, parser, graph_only):
    found = demo.substitutes("They bought a car.", "buy", limit=3, graph_only=graph_only)
    best = found.substitutes[0]
    assert (found.word, found.offset, best.lemma, best.form) == ("bought", 5, "purchase", "purchased")
    assert (best.example.head, best.example.tail) == ("purchase/VERB", "car/NOUN")
    assert [s.score for s in found.substitutes] == sorted((s.score for s in found.substitutes), reverse=True)


def test_the_teacher_tells_one_sense_from_another(demo, parser):
    texts = ["She is a bright student who learns fast.", "The bright light hurt my eyes."]
    clever, shining = ({s.lemma: s.score for s in demo.substitutes(t, "bright", limit=12).substitutes} for t in texts)
    assert clever["smart"] > 2 * shining["smart"]


def test_a_word_that_is_not_in_the_text_is_refused(demo, parser):
    with pytest.raises(KgcompError, match="does not contain the word 'boat'"):
        demo.substitutes("They bought a car.", "boat")


def test_a_sentence_too_long_to_parse_is_refused(demo, parser):
    with pytest.raises(KgcompError, match="over 2,000 words"):
        demo.paraphrase("the big dog saw a small cat and " * 300)


@pytest.mark.parametrize(
    ("options", "kept"),
    [
        ({"protect": ["buy"]}, {"bought"}),
        ({"protect": ["buys", "cars"]}, {"bought", "car"}),
        ({"protect": "BIG  car"}, {"big", "car"}),
        ({"protect": ["bought a big", "big car"]}, {"bought", "big", "car"}),
        ({"protect_patterns": [r"\bb\w+"]}, {"bought", "big"}),
        ({"spans": [[(13, 16)]]}, {"big"}),
    ],
)
def test_what_the_user_protects_stays_and_the_rest_is_still_edited(demo, parser, options, kept):
    text = "She bought a big car quickly."
    free, guarded = ({old for old, _ in swaps(demo.paraphrase(text, n=50, **more))} for more in ({}, options))
    assert free >= kept and not guarded & kept and "quickly" in guarded


def test_a_protected_article_admits_only_words_that_it_suits(demo, parser):
    free, guarded = (demo.paraphrase("An immense dog sat.", n=9, min_score=0.01, protect=p) for p in ([], ["an"]))
    assert ("An", "A") in swaps(free)
    assert guarded and all(re.match("An [aeiou]", paraphrase.text) for paraphrase in guarded)


def test_unknown_words_stay_and_an_unreachable_score_gives_nothing(demo, parser):
    text = "The cheap zorblet 🦉 [MASK] broke."
    assert demo.paraphrase(text, protect=["broke"], min_score=1) == []
    assert {old for old, _ in swaps(demo.paraphrase(text, n=9, protect=["broke"]))} <= {"cheap"}


def test_no_slur_or_obscenity_is_ever_a_substitute(demo):
    words = "shit fuck bitch whore slut cunt nigger faggot fag retard chink spic kike wop coon dyke asshole bastard"
    offered = "MATCH ()-[:SUBSTITUTE]->(w) WHERE w.lemma IN $words RETURN DISTINCT w.lemma"
    assert rows(demo, offered, words=[*words.split(), "car"]) == [("car",)]


def test_candidates_come_from_wordnet_vectors_and_lymphocytes(demo):
    sources = {source for (source,) in rows(demo, "MATCH ()-[s:SUBSTITUTE]->() RETURN DISTINCT s.source")}
    assert {"synonym", "similar", "broader", "vector"} <= sources <= set(SOURCES)


def test_the_rate_caps_the_edits_and_no_two_edited_words_depend_on_each_other(demo):
    for rate in (0, 0.5):
        found = demo.paraphrase(SENTENCES[:150], rate=rate, min_score=0.02, graph_only=True)
        edited = [(SENTENCES[p.index], words_edited(p)) for p in found]
        assert (max(len(words) for _, words in edited) > 1) == (rate > 0)
        assert not any(tree.head(word) in words for tree, words in edited for word in words)


def test_the_bulk_ranker_gives_cyphers_ranking(demo):
    slots = [slot for sentence in SENTENCES[::4] for slot in slots_of(Passage.of(sentence))]
    assert_same_ranking(demo, slots)


@pytest.mark.parametrize("metric", ["cm", "cm+sem", "cm+rel"])
def test_the_papers_metrics_weigh_the_softmax_of_the_energy(demo, metric):
    sentence = tree("She|she|PRON|2|nsubj saw|see|VERB|0|root big|big|ADJ|4|amod dogs|dog|NOUN|2|obj")
    [slot] = [slot for slot in slots_of(Passage.of(sentence)) if slot.text == "big"]
    [listed] = accepted(Ranker(demo._graph, "en", True, SILENT), Rewriting(metric=metric), [slot])
    keys = [row["key"] for row in listed]
    shares = softmax([score.score for score in demo.score_many([("dog/NOUN", "amod", key) for key in keys])])
    weights = [row["cosine"] if metric == "cm+sem" else 1 for row in listed]
    if metric == "cm+rel":
        model = demo.model()
        words = model.embed(Embedder.served(demo._graph, SILENT).sources.features(["big/ADJ", *keys], SILENT))
        images = words.vectors @ model.forms()[model.relations.index("amod")].T
        weights = torch.cosine_similarity(images[:1], images[1:]).clamp(min=0).tolist()
    assert len(keys) > 2
    assert [row["score"] for row in listed] == pytest.approx((shares * weights).tolist(), abs=1e-3)
    found = demo.paraphrase([sentence], metric=metric, protect=["dog"])
    assert swaps(found) == {("big", listed[0]["form"])}


def test_chain_changes_a_word_and_its_dependent_more_often_than_random_does(demo):
    linked = {}
    for strategy in ("random", "chain"):
        found = demo.paraphrase(SENTENCES[:150], metric="cm+rel", strategy=strategy, rate=0.25, n=2)
        assert len({p.text for p in found}) == len(found) > 100
        for paraphrase in found:
            assert_edits_give_text(paraphrase)
        edited = [(SENTENCES[p.index], words_edited(p)) for p in found]
        linked[strategy] = sum(any(tree.head(word) in words for word in words) for tree, words in edited)
    assert linked["chain"] > linked["random"]


def test_a_subtree_is_swapped_only_on_request_for_one_that_the_corpus_shows_on_the_same_head(demo):
    def swapped(**options):
        found = demo.paraphrase(SENTENCES, graph_only=True, **options)
        return [(p, edit) for p in found for edit in p.edits if edit.source == "attested subtree"]

    assert not swapped()
    found = swapped(subtrees=True)
    assert len(found) > 20
    for paraphrase, edit in found:
        assert_edits_give_text(paraphrase)
        assert edit.example.head in SENTENCES[paraphrase.index].keys
        assert edit.new.lower() in edit.example.text.lower()
        assert not {edit.old, edit.new} <= {"big", "small"}


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"metric": "bleu"}, "no metric"),
        ({"metric": "cm", "strategy": "best"}, "random or chain"),
        ({"min_score": float("nan")}, "--min-score is nan"),
        ({"protect_patterns": ["("]}, "not a regular expression"),
        ({"spans": [[(0, 999)]]}, "does not fit"),
    ],
)
def test_a_bad_option_is_refused(demo, options, expected):
    with pytest.raises(KgcompError, match=expected):
        demo.paraphrase(SENTENCES[:1], **options)
