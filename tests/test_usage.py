import json

from helpers import SAMPLE, conllu, kgcomp, tree, write

from kgcomp.corpus.treebank import read_treebank


def drinking(adjective, noun):
    return f"She|she|PRON|2|nsubj drinks|drink|VERB|0|root {adjective}|{adjective}|ADJ|4|amod {noun}|{noun}|NOUN|2|obj"


def test_an_odd_combination_comes_first_with_its_place_and_a_likelier_word(demo):
    odd, usual = demo.check([tree(drinking("powerful", "tea"))])
    assert (odd.text, odd.start, odd.end, odd.relation, odd.count) == ("powerful tea", 11, 23, "amod", 0)
    assert (odd.alternatives[0].old, odd.alternatives[0].new) == ("powerful", "strong")
    assert (usual.head, usual.tail, usual.count > 0) == ("drink/VERB", "tea/NOUN", True)
    assert 0 <= odd.percentile < usual.percentile <= 100


def test_the_corpus_itself_is_at_the_middle_percentile(demo):
    [group] = demo.check_groups({"sample": list(read_treebank(SAMPLE))})
    assert group.low < 50 < group.high and group.unusual == 0


def test_the_command_compares_files(demo, home, tmp_path):
    odd = write(tmp_path, "odd.conllu", conllu(drinking("wooden", "car"), drinking("angry", "door")))
    usual = write(tmp_path, "usual.conllu", conllu(drinking("strong", "tea"), drinking("hot", "coffee")))
    result = kgcomp(home, "check", "--file", odd, "--file", usual, "--json", "--demo")
    first, second = map(json.loads, result.stdout.splitlines())
    assert (first["group"], first["combinations"], second["unusual"]) == (str(odd), 4, 0)
    assert first["high"] < second["low"] and first["unusual"] > 0
