import json
import subprocess
import sys
from pathlib import Path

import pytest
import typer
from helpers import OWLS, RELY, TEA, assert_refused, conllu, kgcomp, write

from kgcomp.cli.main import app


def records(result):
    assert result.returncode == 0, result.stderr
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_the_demo_shows_each_kind_of_result_and_leaves_the_main_store_alone(demo, empty, home):
    shown = kgcomp(home, "demo").stdout
    for expected in ("model-labelled", "buy: purchase", "WordNet synonym, score", "attested as", "What to type next"):
        assert expected in shown
    assert empty.status().sentences == 0
    [status] = records(kgcomp(home, "--demo", "status", "--json"))
    assert (status["sentences"], status["stale"], len(status["corpora"])) == (321, [], 1)


def test_score_and_similar_print_a_line_for_each_row_in_order(demo, home, tmp_path):
    table = write(tmp_path, "a.tsv", 'head\trelation\ttail\ndrink\tobj\ttea\nsay\tpunct\t"\ndrink\tobj\ttea\n')
    scores = records(kgcomp(home, "score", "--file", table, "--json", "--demo"))
    assert [score["count"] for score in scores] == [5, 0, 5]
    assert list(scores[0]) == ["head", "relation", "tail", "score", "association", "count", "known"]
    pairs = records(
        kgcomp(home, "similar", "--file", "-", "--json", "--demo", stdin="word1\tword2\nzzz\ttea\nbig\tlarge\n")
    )
    assert [(pair["word2"], pair["similarity"] is None) for pair in pairs] == [("tea/NOUN", True), ("large/ADJ", False)]


def test_substitutes_prints_a_line_for_each_row_even_where_it_knows_nothing(demo, parser, home, tmp_path):
    lines = "".join(json.dumps({"context": "The zorblet bought tea.", "offset": at}) + "\n" for at in (0, 4, 12))
    found = records(kgcomp(home, "substitutes", "--file", write(tmp_path, "a.jsonl", lines), "--json", "--demo"))
    assert [[s["form"] for s in row["substitutes"][:1]] for row in found] == [[], [], ["purchased"]]


def test_paraphrase_reads_conllu_without_a_parser_and_reports_a_shortfall(demo, home):
    treebank = conllu("A|a|DET|3|det big|big|ADJ|3|amod house|house|NOUN|0|root", "Hi|hi|INTJ|0|root")
    arguments = "paraphrase", "--file", "-", "--graph-only", "--json", "--demo"
    result = kgcomp(home, *arguments, stdin=treebank, STANZA_RESOURCES_DIR="/nonexistent")
    [found] = records(result)
    assert (found["source"], found["text"]) == ("A big house", "A large house")
    assert {"start": 2, "end": 5, "old": "big", "new": "large"}.items() <= found["edits"][0].items()
    assert "1 of 2 texts" in result.stderr


def test_a_pattern_is_drawn_as_a_tree_and_a_sketch_as_tables(empty, home, tmp_path):
    empty.load(write(tmp_path, "a.conllu", conllu(TEA, RELY)))
    assert kgcomp(home, "patterns", "--relation", "obj").stdout.splitlines()[:4] == [
        "obj(amod(ADJ) NOUN)  ×1",
        "  drank",
        "  └─ obj NOUN  tea",
        "     └─ amod ADJ  strong",
    ]
    assert "obl: rely on X" in kgcomp(home, "sketch", "rely").stdout
    assert "only drink" in kgcomp(home, "sketch", "rely", "drink").stdout
    assert kgcomp(home, "export", "sentences").stdout == conllu(TEA, RELY)
    assert "Strict" in kgcomp(home, "stats", "-o", tmp_path / "a.html").stdout


def test_query_parameters_take_the_type_of_their_example(demo, home):
    [row] = records(kgcomp(home, "query", "partners", "-p", "word=eat/VERB", "-p", "limit=1", "--json", "--demo"))
    assert (row["tail"], row["count"]) == ("meal/NOUN", 2)
    assert "partners" in [query["name"] for query in records(kgcomp(home, "query", "--list", "--json"))]


def test_markup_and_control_characters_reach_the_terminal_as_text(demo, home):
    shown = kgcomp(
        home, "query", "--demo", "--cypher", "RETURN $x AS x", "-p", "x=[red]:smile:雨\x1b[2J", PYTHONIOENCODING="ascii"
    ).stdout
    assert shown.splitlines() == ["x", "[red]:smile:雨\\x1b[2J"]


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        (["import", "missing.conllu"], "missing.conllu: there is no such file"),
        (["build", __file__], "10 tab-separated columns"),
        (["build"], "The store is empty"),
        (["similar", "tea"], "The store is empty"),
        (["paraphrase", "A big house."], "The store is empty"),
        (["similar", "--demo", "blorf"], "'blorf'"),
        (["query", "--demo", "partners", "-p", "word=blorf"], "'blorf'"),
        (["sketch", "--demo", "blorf"], "'blorf'"),
        (["patterns", "--demo", "--relation", "object"], "no relation 'object'"),
        (["patterns", "--demo", "--size", "11"], "1 to 10 words"),
        (["export", "--demo", "triplets", "-o", "a.xlsx"], ".parquet"),
        (["export", "--demo", "sentences", "-o", "no/such/folder.conllu"], "Could not write"),
        (["import", "ud:klingon"], "en_ewt"),
        (["train", "--demo", "--ks", "3"], "--preset paper"),
        (["train", "--demo", "--plot", "curve.gif"], ".png"),
        (["score", "drink"], "For example"),
        (["remove", "nothing"], "no corpus named"),
        (["query", "--cypher", "MATCH ("], "refused the query"),
    ],
)
def test_a_mistake_gets_its_cause_and_remedy(demo, empty, home, arguments, expected):
    assert_refused(kgcomp(home, *arguments), expected)


def test_a_look_up_says_when_it_is_out_of_date(empty, home, tmp_path):
    empty.load(write(tmp_path, "a.conllu", conllu(TEA)))
    empty.lymphocytes()
    assert records(kgcomp(home, "import", "-", "--json", stdin=conllu(OWLS)))[0]["corpus"] == "stdin"
    assert "Out of date: lymphocytes" in kgcomp(home, "similar", "tea").stderr


def test_look_ups_import_neither_torch_nor_stanza(demo, home):
    program = f"""import sys, kgcomp, kgcomp.cli.main
store = kgcomp.Store({str(home)!r}, demo=True)
store.status(), store.similar("buy"), store.score("devoured", "obj", "tea"), store.query("partners")
store.sketch("buy"), store.patterns(word="buy"), store.stats()
print(sorted(set(sys.modules) & {{"torch", "stanza", "matplotlib"}}))"""
    assert subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stdout == "[]\n"


def test_the_reference_covers_every_command_and_option():
    reference = (Path(__file__).parents[2] / "docs" / "commands.md").read_text(encoding="utf-8")
    commands = typer.main.get_command(app).commands
    groups = {f"{name} {own}": c for name in ("db", "evaluate") for own, c in commands[name].commands.items()}
    for name, command in (commands | groups).items():
        assert f"`{name}" in reference
        for flag in (parameter.opts[-1] for parameter in command.params if parameter.opts[0].startswith("-")):
            assert flag in reference, (name, flag)
