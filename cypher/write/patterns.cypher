// Add signed counts to subtree patterns and their links, and top up their examples from this corpus.
UNWIND range(0, size($signature) - 1) AS i
MERGE (pattern:Pattern {signature: $signature[i]})
ON CREATE SET pattern.relation = $relation[i], pattern.size = $size[i]
SET pattern.count = coalesce(pattern.count, 0) + $count[i]
WITH pattern, i
CALL (pattern, i) {
  UNWIND $roots[i] AS root
  MATCH (word:Word {key: root[0]})
  MERGE (pattern)-[link:ROOTED_AT]->(word)
  SET link.count = coalesce(link.count, 0) + root[1]
}
CALL (pattern, i) {
  UNWIND $governors[i] AS governor
  MATCH (word:Word {key: governor[0]})
  MERGE (pattern)-[link:GOVERNED_BY]->(word)
  SET link.count = coalesce(link.count, 0) + governor[1]
}
CALL (pattern, i) {
  WITH COUNT { (pattern)-[:HAS_EXAMPLE]->(example) WHERE example.id STARTS WITH $prefix } AS held
  UNWIND CASE WHEN $count[i] > 0 THEN $examples[i][..$keep - held] ELSE [] END AS id
  MATCH (sentence:Sentence {id: id})
  CREATE (pattern)-[:HAS_EXAMPLE]->(sentence)
}
