"""The usual way to load a treebank into Neo4j: `conllu.parse_incr`, then batched `UNWIND ... MERGE`.

It stores sentences with all their columns, words and counted edges. With `patterns`, it also stores the subtree
patterns and their links, which comes close to all that kgcomp stores.
"""

from collections import defaultdict
from itertools import islice
from pathlib import Path
from typing import Any

import conllu
import neo4j
from conllu.serializer import serialize_field

from kgcomp.corpus.patterns import subtrees
from kgcomp.corpus.sentence import Sentence

SENTENCES_PER_BATCH = 1_000
COLUMNS = ("form", "lemma", "upos", "xpos", "feats", "head", "deprel", "deps", "misc")
SENTENCES = "UNWIND $rows AS row MERGE (s:Sentence {id: row.id}) SET s += row"
WORDS = """UNWIND $rows AS row MERGE (w:Word {key: row.key})
ON CREATE SET w.lemma = row.lemma, w.upos = row.upos, w.count = 1 ON MATCH SET w.count = w.count + 1"""
EDGES = """UNWIND $rows AS row MATCH (h:Word {key: row.head}) MATCH (t:Word {key: row.tail})
MERGE (h)-[e:%s {deprel: row.deprel}]->(t)
ON CREATE SET e.count = 1, e.example = row.sentence ON MATCH SET e.count = e.count + 1"""
PATTERNS = """UNWIND $rows AS row MATCH (root:Word {key: row.root}) MATCH (governor:Word {key: row.governor})
MERGE (p:Pattern {signature: row.signature})
ON CREATE SET p.size = row.size, p.count = 1, p.example = row.sentence ON MATCH SET p.count = p.count + 1
MERGE (p)-[r:ROOTED_AT]->(root) ON CREATE SET r.count = 1 ON MATCH SET r.count = r.count + 1
MERGE (p)-[g:GOVERNED_BY]->(governor) ON CREATE SET g.count = 1 ON MATCH SET g.count = g.count + 1"""


def load(driver: neo4j.Driver, path: Path, patterns: bool) -> None:
    driver.execute_query("CREATE CONSTRAINT FOR (n:Pattern) REQUIRE n.signature IS UNIQUE")
    driver.execute_query("CREATE CONSTRAINT FOR (n:Sentence) REQUIRE n.id IS UNIQUE")
    driver.execute_query("CREATE CONSTRAINT FOR (n:Word) REQUIRE n.key IS UNIQUE")
    with path.open(encoding="utf-8") as file, driver.session() as session:
        trees = enumerate(conllu.parse_incr(file))
        while batch := list(islice(trees, SENTENCES_PER_BATCH)):
            session.execute_write(_write, batch, patterns)


def _write(transaction: neo4j.ManagedTransaction, batch: list[tuple[int, conllu.TokenList]], patterns: bool) -> None:
    sentences, words, shapes = [], [], []
    edges: defaultdict[str, list[dict[str, Any]]] = defaultdict(list)
    for number, tree in batch:
        tokens = [token for token in tree if isinstance(token["id"], int)]
        columns = {column: [serialize_field(token[column]) for token in tokens] for column in COLUMNS}
        sentences.append({"id": number, "text": tree.metadata.get("text"), **columns})
        keys = [f"{token['lemma'].lower()}/{token['upos']}" for token in tokens]
        for key, token in zip(keys, tokens, strict=True):
            words.append({"key": key, "lemma": token["lemma"], "upos": token["upos"]})
            if token["head"]:
                row = {"head": keys[token["head"] - 1], "tail": key, "deprel": token["deprel"], "sentence": number}
                edges[token["deprel"].partition(":")[0].upper()].append(row)
        if patterns:
            values: list[Any] = [[token[column] for token in tokens] for column in COLUMNS]
            shapes += [
                {"signature": name, "size": size, "root": keys[root], "governor": keys[governor], "sentence": number}
                for name, size, root, governor in subtrees(Sentence(*values))
            ]
    transaction.run(SENTENCES, rows=sentences).consume()
    transaction.run(WORDS, rows=words).consume()
    for kind, rows in edges.items():
        transaction.run(EDGES % kind, rows=rows).consume()
    if shapes:
        transaction.run(PATTERNS, rows=shapes).consume()
