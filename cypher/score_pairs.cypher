// How well do two words compose under a relation, whether or not they were ever seen together?
//
// Takes    :param {pairs: [{head: 'drink/VERB', relation: 'obj', tail: 'tea/NOUN'}, {head: 'drink/VERB', relation: 'obj', tail: 'car/NOUN'}]}
//          A pair may bring `headVector` or `tailVector` for a word that has none in the store.
// Returns  head, relation, tail, score, association, count (a row for each pair, in order; null without vectors)
// Needs    `kgcomp train`
MATCH (store:Store {id: 'kgcomp'})
UNWIND range(0, size($pairs) - 1) AS i
WITH store.model AS model, i, $pairs[i] AS pair
OPTIONAL MATCH (map:RoleMap {model: model, role: pair.relation + ':head'})
OPTIONAL MATCH (head:Word {key: pair.head})
OPTIONAL MATCH (tail:Word {key: pair.tail})
WITH i, pair, map.index AS role, map.matrix AS matrix, map.norms AS norms,
     coalesce(pair.headVector, [(head)-[:HAS_VECTOR {model: model}]->(v) | properties(v)][0]) AS h,
     coalesce(pair.tailVector, [(tail)-[:HAS_VECTOR {model: model}]->(v) | properties(v)][0]) AS t,
     COLLECT { MATCH (head)-[edge]->(tail) WHERE type(edge) = toUpper(pair.relation) RETURN edge.count } AS counts
// A dot product is two norms times a cosine, which Neo4j reports as (1 + cosine) / 2.
WITH i, pair, role, h, t, counts, size(norms) AS d, matrix, norms
WITH i, pair, role, h, t, counts,
     t.norm * reduce(total = 0.0, row IN range(0, d - 1) | total + h.vector[row] * norms[row]
       * (2 * vector.similarity.cosine(matrix[row * d..(row + 1) * d], t.vector) - 1)) AS association
RETURN pair.head AS head, pair.relation AS relation, pair.tail AS tail,
       association + h.priors[role] + t.priors[role + 1] AS score, association,
       reduce(total = 0, count IN counts | total + count) AS count
ORDER BY i
