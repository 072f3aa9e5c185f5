"""A batch's counts as the nodes and links that they would make in an empty store, and how they add to stored ones."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

from kgcomp.corpus.counts import EXAMPLES_PER_CORPUS, Counts, first_examples
from kgcomp.corpus.words import fold, lemma_of, universal, upos_of
from kgcomp.graph.connection import Row

Name = tuple[str, str]  # a node's label, and the value of that label's unique property
Node = tuple[Name, Row]
Link = tuple[Name, str, Name, Row]

_PREPOSITION_LISTS = ("prepositions", "prepositionCounts", "prepositionExamples")


def nodes_and_links(counts: Counts) -> tuple[list[Node], list[Link]]:
    forms: defaultdict[str, dict[str, int]] = defaultdict(dict)
    spellings: defaultdict[str, dict[str, int]] = defaultdict(dict)
    for (key, form, spelling), count in counts.uses.items():
        form = fold(form)
        forms[key][form] = forms[key].get(form, 0) + count
        spellings[key][spelling] = spellings[key].get(spelling, 0) + count
    inflected = [(form, key, n) for key in forms for form, n in forms[key].items() if form != lemma_of(key)]
    form_totals = _totals((form, count) for form, _, count in inflected)
    relations = _totals((universal(deprel), len(found)) for (_, deprel, _), found in counts.triplets.items())

    nodes: list[Node] = [(("Word", key), _word(key, forms[key], spellings[key])) for key in forms]
    nodes += [(("Form", form), {"text": form, "count": count}) for form, count in form_totals.items()]
    nodes += [(("Relation", name), {"name": name, "count": count}) for name, count in relations.items()]
    nodes += [
        (("Pattern", signature), {"signature": signature, "relation": relation, "size": size, "count": len(found)})
        for (signature, relation, size), found in counts.patterns.items()
    ]
    links = list(_triplets(counts))
    links += [(("Form", form), "FORM_OF", ("Word", key), {"count": count}) for form, key, count in inflected]
    for source, kind, target, table in (
        ("Relation", "FOLLOWED_BY", "Relation", counts.relation_pairs),
        ("Pattern", "ROOTED_AT", "Word", counts.roots),
        ("Pattern", "GOVERNED_BY", "Word", counts.governors),
    ):
        links += [((source, a), kind, (target, b), {"count": count}) for (a, b), count in table.items()]
    return nodes, links


def combined(stored: Row, batch: Row, corpus: str, sign: int) -> Row:
    """The properties to set on a stored node or link, to add a batch's to it or with a sign of -1 to take them back.

    Taking back drops all of that corpus's examples and prepositions, since the whole corpus is leaving.
    """
    if "forms" in batch:
        forms, spellings = (_added(stored, batch, name, sign) for name in ("form", "spelling"))
        return _word(batch["key"], forms, spellings)
    changed: Row = {"count": stored["count"] + sign * batch["count"]}
    if "examples" in batch:
        own, others = _split(stored["examples"], corpus)
        kept = (own + batch["examples"])[:EXAMPLES_PER_CORPUS] if sign > 0 else []
        changed["examples"] = sorted(others + kept, key=_corpus_of)
    if "prepositions" in batch:
        entries = _preposition_entries(stored) + _preposition_entries(batch)
        changed |= _preposition_lists(entry for entry in entries if sign > 0 or _corpus_of(entry[2]) != corpus)
    return changed


def _triplets(counts: Counts) -> Iterator[Link]:
    for triplet, found in counts.triplets.items():
        head, deprel, tail = triplet
        properties = {"deprel": deprel, "count": len(found), "examples": first_examples(found)}
        if introduced := counts.prepositions.get(triplet):
            properties |= _preposition_lists((name, len(ids), ids[0]) for name, ids in introduced.items())
        yield ("Word", head), universal(deprel).upper(), ("Word", tail), properties


def _word(key: str, forms: dict[str, int], spellings: dict[str, int]) -> Row:
    """Commonest first. Of two equally common spellings, the lower-case one leads."""
    by_use = sorted(forms, key=lambda form: (-forms[form], form))
    spelled = sorted(spellings, key=lambda spelling: (spellings[spelling], spelling), reverse=True)
    is_plain = spelled in ([], [lemma_of(key)])
    return {
        "key": key,
        "lemma": spelled[0] if spelled else lemma_of(key),
        "upos": upos_of(key),
        "count": sum(forms.values()),
        "forms": by_use,
        "formCounts": [forms[form] for form in by_use] or None,
        "spellings": None if is_plain else spelled,
        "spellingCounts": None if is_plain else [spellings[spelling] for spelling in spelled],
    }


def _added(stored: Row, batch: Row, name: str, sign: int) -> dict[str, int]:
    total: Counter[str] = Counter()
    for word, factor in ((stored, 1), (batch, sign)):
        listed, counts = word[f"{name}s"] or [lemma_of(batch["key"])], word[f"{name}Counts"] or [word["count"]]
        total.update({item: factor * count for item, count in zip(listed, counts, strict=True)})
    return +total


def _preposition_entries(edge: Row) -> list[Any]:
    return list(zip(*(edge.get(name) or [] for name in _PREPOSITION_LISTS), strict=True))


def _preposition_lists(entries: Iterable[tuple[str, int, str]]) -> Row:
    """Parallel lists, with one entry for each corpus and preposition."""
    merged: dict[tuple[str, str], tuple[str, int, str]] = {}
    for name, count, example in entries:
        _, earlier, first = merged.get((_corpus_of(example), name), (name, 0, example))
        merged[_corpus_of(example), name] = name, earlier + count, first
    ordered = [merged[place] for place in sorted(merged)]
    return {name: [entry[at] for entry in ordered] or None for at, name in enumerate(_PREPOSITION_LISTS)}


def _totals(items: Iterable[tuple[str, int]]) -> dict[str, int]:
    totals: defaultdict[str, int] = defaultdict(int)
    for name, count in items:
        totals[name] += count
    return totals


def _split(examples: list[str], corpus: str) -> tuple[list[str], list[str]]:
    return [e for e in examples if _corpus_of(e) == corpus], [e for e in examples if _corpus_of(e) != corpus]


def _corpus_of(sentence_id: str) -> str:
    return sentence_id.partition("/")[0]
