// What shapes do the subtrees under this relation take?
//
// Takes    :param {relation: 'obj', limit: 10}
// Returns  signature, size, count, roots (the commonest words at the top of the subtree), example
MATCH (pattern:Pattern) WHERE pattern.signature STARTS WITH toLower($relation) + '('
WITH pattern ORDER BY pattern.count DESC, pattern.signature LIMIT $limit
RETURN pattern.signature AS signature, pattern.size AS size, pattern.count AS count,
       COLLECT { MATCH (pattern)-[link:ROOTED_AT]->(word) RETURN word.lemma ORDER BY link.count DESC, word.key LIMIT 3 } AS roots,
       COLLECT { MATCH (pattern)-[:HAS_EXAMPLE]->(s) RETURN s.text ORDER BY size(s.text), s.id LIMIT 1 }[0] AS example
