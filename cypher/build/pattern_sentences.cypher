// Sentences that may show a word in one of these patterns: the examples of its edges to their other words.
MATCH (word:Word {key: $word})
UNWIND $signatures AS signature
MATCH (pattern:Pattern {signature: signature})
CALL (word, pattern) {
  MATCH (pattern)-[:GOVERNED_BY]->(word)-[edge]->(root) WHERE type(edge) = toUpper(pattern.relation)
    AND EXISTS { (pattern)-[:ROOTED_AT]->(root) }
  RETURN edge ORDER BY root.count, root.key, edge.deprel LIMIT $edges
  UNION
  MATCH (pattern)-[:ROOTED_AT]->(word)<-[edge]-(governor) WHERE type(edge) = toUpper(pattern.relation)
    AND EXISTS { (pattern)-[:GOVERNED_BY]->(governor) }
  RETURN edge ORDER BY governor.count, governor.key, edge.deprel LIMIT $edges
}
UNWIND edge.examples AS id
RETURN collect(DISTINCT id) AS ids
