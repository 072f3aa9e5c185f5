import math
import re
from html.parser import HTMLParser

import pytest
from helpers import OWLS, RELY, TEA, conllu, rows, write

from kgcomp import KgcompError

UPON = RELY.replace("on|on", "upon|upon")
BARE = "rely|rely|VERB|0|root mice|mouse|NOUN|1|obl"


def modified(adjective, noun, verb="see"):
    return f"{verb}|{verb}|VERB|0|root {adjective}|{adjective}|ADJ|3|amod {noun}|{noun}|NOUN|1|obj"


def test_a_sketch_gives_counts_log_dice_and_prepositions_across_corpora(empty, tmp_path):
    empty.load(write(tmp_path, "a.conllu", conllu(RELY, UPON, OWLS)), write(tmp_path, "b.conllu", conllu(RELY, BARE)))
    found = {(c.relation, c.preposition): c for c in empty.sketch("relied")}
    assert {place: (c.collocate, c.count, c.example) for place, c in found.items()} == {
        ("nsubj", None): ("owl/NOUN", 3, "Owls rely on mice"),
        ("obl", "on"): ("mouse/NOUN", 2, "Owls rely on mice"),
        ("obl", "upon"): ("mouse/NOUN", 1, "Owls rely upon mice"),
        ("obl", None): ("mouse/NOUN", 1, "rely mice"),
    }
    assert found["nsubj", None].logDice == pytest.approx(14 + math.log2(2 * 3 / (3 + 4)))
    assert [(c.side, c.preposition) for c in empty.sketch("mouse", relation="OBL", min_count=2)] == [("tail", "on")]


def test_two_sketches_show_what_is_shared_and_what_is_not(empty, tmp_path):
    pairs = [("strong", "man"), ("strong", "man"), ("powerful", "man"), ("strong", "tea"), ("powerful", "car")]
    empty.load(write(tmp_path, "a.conllu", conllu(*(modified(*pair) for pair in pairs))))
    found = empty.sketch("strong", "powerful", limit=1)
    assert [(c.collocate, c.shared, c.first and c.first.count, c.second and c.second.count) for c in found] == [
        ("man/NOUN", True, 2, 1),
        ("tea/NOUN", False, 1, None),
        ("car/NOUN", False, None, 1),
    ]


def test_a_sketch_has_the_association_that_score_gives(demo):
    tea = next(c for c in demo.sketch("drink/VERB", relation="obj") if c.collocate == "tea/NOUN")
    assert tea.association == pytest.approx(demo.score("drink", "obj", "tea").association, abs=1e-3)


def test_patterns_filter_by_relation_size_and_word_and_the_example_has_the_word(empty, tmp_path):
    empty.load(write(tmp_path, "a.conllu", conllu(*[modified("old", "car")] * 4, TEA, RELY)))
    assert [(p.signature, p.count) for p in empty.patterns(size=2)] == [
        ("obj(amod(ADJ) NOUN)", 5),
        ("obl(case(ADP) NOUN)", 1),
    ]
    assert [p.roots for p in empty.patterns(relation="nsubj")] == [["owl/NOUN"], ["she/PRON"]]
    for word in ("drink", "tea"):
        [found] = empty.patterns(relation="obj", word=word)
        assert (found.count, found.matches, found.governor) == (5, 1, "drank")
        assert [(w.form, w.relation, w.head) for w in found.tree] == [("strong", "amod", 2), ("tea", "obj", 0)]


def test_stats_are_stored_on_the_relations_and_follow_the_corpora(empty, tmp_path):
    empty.load(write(tmp_path, "a.conllu", conllu(OWLS, RELY)))
    assert {r.relation: r.tailEntropy for r in empty.stats()}["nsubj"] == 0
    assert "stats" not in empty.status().stale
    empty.load(write(tmp_path, "b.conllu", conllu(TEA, TEA)))
    empty.stats()
    stored = "MATCH (r:Relation {name: 'nsubj'}) RETURN r.tailEntropy, r.metaType, r.patterns, r.meanGovernors"
    assert rows(empty, stored) == [(1.0, "Strict", 2, 1.5)]


class Tags(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.tags, self.links = [], []
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.links += [value for name, value in attributes if name.endswith(("src", "href"))]


def test_the_report_has_every_figure_stands_alone_and_keeps_text_as_text(empty, tmp_path):
    odd = modified("<script>", "$\\frac$").replace("obj", "<i>")
    empty.load(write(tmp_path, "a.conllu", conllu(odd, odd.replace("<i>", "nmod"), TEA)), corpus="<img src=x>")
    empty.stats(report := tmp_path / "report.html")
    page = report.read_text(encoding="utf-8")
    assert sorted(re.findall(r"<b>(\d\w)</b>", page)) == ["1a", "1b", "1c", "2a", "2b", "4a", "4b", "4c", "4d"]
    parsed = Tags(page)
    assert "&lt;script&gt;" in page
    assert not {"script", "img", "link", "image"} & set(parsed.tags)
    assert all(link.startswith("#") for link in parsed.links)
    empty.stats(report)
    with pytest.raises(KgcompError, match="--overwrite"):
        empty.stats(tmp_path / "a.conllu")
