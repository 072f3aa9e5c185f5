import pytest
from helpers import TEA, shared, tree, trees
from hypothesis import given
from hypothesis import strategies as st

from kgcomp.corpus.analysis import analyse, tag_analysis
from kgcomp.corpus.treebank import read_treebank

TABLE_1 = {
    "Strict": "acl advcl amod aux compound conj det mark xcomp dep dislocated expl flat iobj",
    "Free": "nsubj appos parataxis",
    "HeadFree": "advmod case cc cop nummod punct csubj discourse fixed goeswith orphan vocative",
    "TailFree": "nmod obj obl ccomp list reparandum",
}


def analysed(sentences):
    return analyse((s.upos, s.heads, s.deprels) for s in sentences)


@pytest.mark.parametrize(
    ("pairs", "entropies", "meta_type"),
    [
        (["aa", "bb", "cc", "dd"], (2, 2, 0, 0), "Strict"),
        (["ax", "bx", "cx", "dx"], (2, 0, 2, 0), "HeadFree"),
        (["xa", "xb", "xc", "xd"], (0, 2, 0, 2), "TailFree"),
        ([head + tail for head in "abcd" for tail in "abcd"], (2, 2, 2, 2), "Free"),
    ],
)
def test_the_meta_type_follows_the_conditional_entropies(pairs, entropies, meta_type):
    found = tag_analysis(dict.fromkeys(map(tuple, pairs), 3))
    assert [found[name] for name in ("headEntropy", "tailEntropy", "headGivenTail", "tailGivenHead")] == [*entropies]
    assert found["metaType"] == meta_type


def test_parents_children_and_sizes_are_counted_for_each_relation():
    nested = "try|try|VERB|0|root buy|buy|VERB|1|xcomp a|a|DET|4|det car|car|NOUN|2|obj !|!|PUNCT|4|punct"
    found = analysed([tree(TEA), tree(nested)])
    assert found["obj"]["parentEntropy"] == 1  # root, xcomp
    assert found["obj"]["childEntropy"] == pytest.approx(1.585, abs=0.001)  # amod, det, punct
    assert (found["obj"]["meanSize"], found["xcomp"]["sizePercentiles"]) == (2, [3] * 5)


@given(st.lists(trees(), max_size=6))
def test_knowing_one_end_never_adds_entropy_and_order_does_not_matter(written):
    found = analysed(map(tree, written))
    assert found == analysed(map(tree, reversed(written)))
    for r in found.values():
        assert 0 <= r["headGivenTail"] <= r["headEntropy"] + 1e-9
        assert r["headEntropy"] - r["headGivenTail"] == pytest.approx(r["tailEntropy"] - r["tailGivenHead"], abs=1e-9)


def test_ewt_differs_from_the_papers_table_only_where_the_manual_says():
    found = analysed(read_treebank(shared("data/ud/en_ewt-ud-train.conllu")))
    differing = {r for kind, names in TABLE_1.items() for r in names.split() if found[r]["metaType"] != kind}
    assert differing == {"nummod", "list", "orphan"}
