"""Write a batch's counts to words, edges, relations and patterns. A sign of -1 takes them back.

What falls to a count of zero stays until `write/prune` deletes it.
"""

from kgcomp.corpus.counts import EXAMPLES_PER_CORPUS, Counts
from kgcomp.corpus.words import upos_of
from kgcomp.graph.connection import Transaction


def add_counts(transaction: Transaction, corpus: str, counts: Counts, sign: int) -> None:
    uses = counts.forms.values()
    transaction.run(
        "write/words",
        key=list(counts.forms),
        upos=[upos_of(key) for key in counts.forms],
        forms=[[form for form, _ in use] for use in uses],
        spellings=[[spelling for _, spelling in use] for use in uses],
        counts=[[sign * count for count in use.values()] for use in uses],
    )
    for relation, triplets in counts.triplets.items():
        transaction.run(
            "write/triplets",
            prefix=f"{corpus}/",
            keep=EXAMPLES_PER_CORPUS,
            relation=relation,
            head=[triplet.head for triplet in triplets],
            deprel=[triplet.deprel for triplet in triplets],
            tail=[triplet.tail for triplet in triplets],
            count=[sign * count for count in triplets.values()],
            examples=[counts.examples[triplet] for triplet in triplets],
        )
    transaction.run(
        "write/relations",
        totals=[(relation, sign * triplets.total()) for relation, triplets in counts.triplets.items()],
        pairs=[(*pair, sign * count) for pair, count in counts.relation_pairs.items()],
    )
    signatures = [signature for signature, _, _ in counts.patterns]
    transaction.run(
        "write/patterns",
        prefix=f"{corpus}/",
        keep=EXAMPLES_PER_CORPUS,
        signature=signatures,
        relation=[relation for _, relation, _ in counts.patterns],
        size=[size for _, _, size in counts.patterns],
        count=[sign * count for count in counts.patterns.values()],
        roots=[[(key, sign * n) for key, n in counts.roots[s].items()] for s in signatures],
        governors=[[(key, sign * n) for key, n in counts.governors[s].items()] for s in signatures],
        examples=[counts.examples[signature] for signature in signatures],
    )
