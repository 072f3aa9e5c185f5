// Top up patterns' examples from one corpus.
UNWIND range(0, size($id) - 1) AS i
MATCH (pattern) WHERE elementId(pattern) = $id[i]
WITH pattern, i, COUNT { (pattern)-[:HAS_EXAMPLE]->(example) WHERE example.id STARTS WITH $prefix } AS held
UNWIND $examples[i][..$keep - held] AS id
MATCH (sentence:Sentence {id: id})
CREATE (pattern)-[:HAS_EXAMPLE]->(sentence)
