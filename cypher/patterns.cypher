// What shapes do the subtrees of a relation take, or those that a word tops or governs?
//
// Takes    :param {relation: 'obj', word: null, minSize: 1, maxSize: 10, limit: 10}
// Returns  signature, relation, size, count, matches (how many of those have the word; all, without one), roots and
//          governors (the commonest of each), sentence, example: most matches first
CALL () {
  MATCH (pattern:Pattern) WHERE $word IS NULL AND pattern.signature STARTS WITH coalesce($relation + '(', '')
  RETURN pattern, pattern.count AS matches
  UNION ALL
  MATCH (pattern:Pattern)-[link:ROOTED_AT|GOVERNED_BY]->(:Word {key: $word})
  WHERE pattern.relation = coalesce($relation, pattern.relation)
  WITH pattern, sum(link.count) AS uses
  RETURN pattern, CASE WHEN uses < pattern.count THEN uses ELSE pattern.count END AS matches
}
WITH pattern, matches WHERE $minSize <= pattern.size <= $maxSize
WITH pattern, matches ORDER BY matches DESC, pattern.count DESC, pattern.signature LIMIT $limit
CALL (pattern) {
  MATCH (pattern)-[:HAS_EXAMPLE]->(sentence)
  RETURN sentence ORDER BY size(sentence.text), sentence.id LIMIT 1
}
RETURN pattern.signature AS signature, pattern.relation AS relation, pattern.size AS size, pattern.count AS count, matches,
       COLLECT { MATCH (pattern)-[link:ROOTED_AT]->(w) RETURN w.key ORDER BY link.count DESC, w.key LIMIT 5 } AS roots,
       COLLECT { MATCH (pattern)-[link:GOVERNED_BY]->(w) RETURN w.key ORDER BY link.count DESC, w.key LIMIT 5 } AS governors,
       sentence.id AS sentence, sentence.text AS example
ORDER BY matches DESC, count DESC, signature
