"""How sketches, patterns and the relations' analysis read on a screen."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from kgcomp.cli.output import print_table, say
from kgcomp.cli.views import excerpt
from kgcomp.corpus.words import lemma_of
from kgcomp.results import Collocate, Contrast, Pattern, RelationStats, TreeWord

EXAMPLE_WORDS = 10
STATS_COLUMNS = {
    "relation": "relation",
    "count": "count",
    "type": "metaType",
    "H(h)": "headEntropy",
    "H(t)": "tailEntropy",
    "H(h|t)": "headGivenTail",
    "H(t|h)": "tailGivenHead",
    "H(up)": "parentEntropy",
    "H(down)": "childEntropy",
    "size": "meanSize",
    "roots": "meanRoots",
    "govs": "meanGovernors",
}
STATS_KEY = """
Entropies, in bits, are of the head's and tail's parts of speech, alone and given the other, and of the relations
above and below. Size is a subtree's mean words; roots and govs are the mean different words that top and govern a
pattern."""


def show_sketch(found: Sequence[Collocate] | Sequence[Contrast]) -> None:
    records: Sequence[Any] = found
    for at, (_, group) in enumerate(groupby(records, lambda r: (r.relation, r.side, r.preposition))):
        rows = list(group)
        if at:
            say()
        if isinstance(rows[0], Collocate):
            print_table(
                (_frame(rows[0], rows[0].word), "count", "logDice", "association", "example"),
                ((r.collocate, r.count, r.logDice, r.association, _example(r)) for r in rows),
            )
        else:
            _show_contrasts(rows)


def show_patterns(patterns: Sequence[Pattern]) -> None:
    for at, pattern in enumerate(patterns):
        matches = f", {pattern.matches:,} with the word" if pattern.matches != pattern.count else ""
        say(("\n" if at else "") + f"{pattern.signature}  ×{pattern.count:,}{matches}", "bold")
        say(f"  {pattern.governor}")
        for line in _branches(pattern.tree, 0, "  "):
            say(line)
        say(f"  roots: {', '.join(map(lemma_of, pattern.roots))}", "dim")
        say(f"  governors: {', '.join(map(lemma_of, pattern.governors))}", "dim")
        say(f"  example: {excerpt(pattern.example, pattern.tree[len(pattern.tree) // 2].form, 24)}", "dim")


def show_stats(relations: Sequence[RelationStats]) -> None:
    print_table(list(STATS_COLUMNS), ([getattr(r, name) for name in STATS_COLUMNS.values()] for r in relations))
    say(STATS_KEY, "dim")


def _show_contrasts(rows: list[Contrast]) -> None:
    first, second = rows[0].word1, rows[0].word2

    def figures(use: Collocate | None) -> str | None:
        return f"×{use.count}, logDice {use.logDice:.1f}" if use else None

    def row(r: Contrast) -> tuple[str | None, ...]:
        owner = "both" if r.shared else f"only {lemma_of(first if r.first else second)}"
        use = r.first or r.second
        return r.collocate, owner, figures(r.first), figures(r.second), _example(use) if use else None

    print_table((_frame(rows[0], "…"), "goes with", first, second, "example"), map(row, rows))


def _frame(use: Collocate | Contrast, word: str) -> str:
    """Such as `obl: depend on X`, or `amod: X → strong`, with the arrow from head to dependent."""
    word = lemma_of(word) or word
    head, tail = (word, "X") if use.side == "head" else ("X", word)
    return f"{use.relation}: {head} {use.preposition or '→'} {tail}"


def _example(use: Collocate) -> str:
    return excerpt(use.example, lemma_of(use.collocate), EXAMPLE_WORDS)


def _branches(words: list[TreeWord], head: int, indent: str) -> Iterator[str]:
    children = [place for place, word in enumerate(words, 1) if word.head == head]
    for place in children:
        word, is_last = words[place - 1], place == children[-1]
        yield f"{indent}{'└' if is_last else '├'}─ {word.relation} {word.upos}  {word.form}"
        yield from _branches(words, place, indent + ("   " if is_last else "│  "))
