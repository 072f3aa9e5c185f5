"""How the results that are more than a table read on a screen."""

from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import groupby

from rich.text import Text

from kgcomp.cli.output import print_json, print_records, print_table, printable, say
from kgcomp.corpus.words import lemma_of
from kgcomp.edits import stretches
from kgcomp.results import Combination, Demo, Example, Paraphrase, Similarity, Status, Substitutes

NEXT_STEPS = """\
  kgcomp similar --demo coffee
  kgcomp score --demo eat obj bread
  kgcomp paraphrase --demo "She bought a big house near the river."   (downloads a parser)
  kgcomp sketch --demo tea
  kgcomp browser --demo      explore the graph in Neo4j Browser
  kgcomp build ud:en_ewt     your own store, from a public treebank or from your own files
  kgcomp db stop             Neo4j keeps running until you stop it"""


def print_status(status: Status, as_json: bool) -> None:
    if as_json:
        print_json([status])
        return
    if status.corpora:
        say(_totals(status))
        print_records(status.corpora, False, ("name", "sentences", "tokens", "source", "licence"))
    else:
        say("The store is empty. Run `kgcomp build FILE.conllu` to load a treebank, or try `kgcomp demo`.")
    for corpus in status.corpora:
        if not corpus.complete:
            say(f"{corpus.name} is incomplete. Run its `import` or `remove` again.")
    if status.stale:
        say(f"Out of date: {', '.join(status.stale)}. Run `kgcomp build`.")
    if status.home:
        say(f"Neo4j is running at {status.server}, on the store in {status.home}. `kgcomp db stop` stops it.")
    else:
        say(f"The store is on your own Neo4j at {status.server}, which kgcomp neither starts nor stops.")


def show_similar(pairs: Sequence[Similarity]) -> None:
    figures = ("word1", "word2", "similarity", "lymphocyte")
    if not any(pair.contexts for pair in pairs):
        print_records(pairs, False, (*figures, "shared"))
        return
    [pair] = pairs
    print_records(pairs, False, (*figures, "paratope", "idiotope"))
    for side, contexts in groupby(pair.contexts, lambda context: context.side):
        say("\nShared as heads" if side == "head" else "\nShared as dependents", "bold")
        for c in contexts:
            say(f"  {'→' if side == 'head' else '←'} {c.relation} {c.partner}")
            for word, count, text in ((pair.word1, c.count1, c.example1), (pair.word2, c.count2, c.example2)):
                say(f"      {lemma_of(word)} ×{count}: {excerpt(text, lemma_of(word))}", "dim")


def show_substitutes(results: Sequence[Substitutes]) -> None:
    for result in results:
        if not result.substitutes:
            say(f"No substitutes are known for {result.word!r} here.")
            continue
        print_table(
            (f"for {result.word}", "score", "association", "source", "attested"),
            ((s.form, s.score, s.association, s.source, s.example and _triplet(s.example)) for s in result.substitutes),
        )


def show_paraphrases(paraphrases: Sequence[Paraphrase]) -> None:
    for at, paraphrase in enumerate(paraphrases):
        if at == 0 or paraphrase.index != paraphrases[at - 1].index:
            say(("\n" if at else "") + paraphrase.source)
        say(_highlighted(paraphrase))
        for edit in paraphrase.edits:
            figures = "" if edit.association is None else f", score {edit.score:.2f}"
            say(f"    {edit.old} → {edit.new}: {edit.source}{figures}", "dim")
            if edit.example:
                say(f"      attested as {_triplet(edit.example)}: {excerpt(edit.example.text, edit.new)}", "dim")


def show_combinations(found: Sequence[Combination]) -> None:
    if found:
        print_table(
            ("text", "place", "words", "relation", "percentile", "count", "likelier"),
            (
                (c.index + 1, f"{c.start}-{c.end}", _shortened(c.text), c.relation, c.percentile, c.count, _swaps(c))
                for c in found
            ),
            decimals=0,
        )


def show_demo(demo: Demo) -> None:
    say(f"The model-labelled sample: {_totals(demo.status)}")
    say("\nSimilar words", "bold")
    for word, neighbours in demo.similar.items():
        say(f"  {word}: " + ", ".join(f"{lemma_of(n.word2)} {n.similarity:.2f}" for n in neighbours))
    say("\nHow well words go together (association above 0: likelier than chance)", "bold")
    print_records(demo.scores, False, ("head", "relation", "tail", "score", "association", "count"))
    say("\nParaphrases", "bold")
    show_paraphrases(demo.paraphrases)
    say("\nWhat to type next", "bold")
    say(NEXT_STEPS)


def _totals(status: Status) -> str:
    return (
        f"{status.sentences:,} sentences, {status.tokens:,} tokens and {status.triplets:,} triplets "
        f"(language: {status.language})."
    )


def _swaps(combination: Combination) -> list[str]:
    return [f"{a.old} → {a.new}" + (f" ×{a.count}" if a.count else "") for a in combination.alternatives]


def _shortened(text: str) -> str:
    words = text.split()
    return " ".join(words if len(words) <= 4 else [words[0], "…", words[-1]])


def _triplet(example: Example) -> str:
    return f"{lemma_of(example.head)} -{example.relation}-> {lemma_of(example.tail)} ×{example.count}"


def excerpt(text: str, form: str, length: int = 14) -> str:
    """The stretch of a long sentence around the word that is most like `form`."""
    words = text.split()
    at = max(
        range(len(words)), key=lambda at: SequenceMatcher(None, words[at].lower(), form.lower()).ratio(), default=0
    )
    start = max(min(at - length // 2, len(words) - length), 0)
    end = start + length
    return " ".join(["…"] * (start > 0) + words[start:end] + ["…"] * (end < len(words)))


def _highlighted(paraphrase: Paraphrase) -> Text:
    line = Text("→ ")
    for kept, edit in stretches(paraphrase.source, paraphrase.edits):
        line.append(printable(kept)).append(printable(edit.new) if edit else "", "bold green")
    return line
