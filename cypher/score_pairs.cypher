// How well do two words compose under a relation, whether or not they were ever seen together?
//
// Takes    :param {pairs: [{head: 'drink/VERB', relation: 'obj', tail: 'tea/NOUN'}, {head: 'drink/VERB', relation: 'obj', tail: 'car/NOUN'}]}
//          A pair may bring `headVector` or `tailVector` for a word that has none in the store.
// Returns  head, relation, tail, score, association, count (a row for each pair, in order; null without vectors)
// Needs    `kgcomp train`
MATCH (store:Store {id: 'kgcomp'})
WITH collect(store.model)[0] AS model  // read once, so that every row has the same model
UNWIND range(0, size($pairs) - 1) AS i
WITH model, i, $pairs[i] AS pair
OPTIONAL MATCH (map:RoleMap {model: model, role: pair.relation + ':head'})
OPTIONAL MATCH (tailMap:RoleMap {model: model, role: pair.relation + ':tail'})
OPTIONAL MATCH (head:Word {key: pair.head})
OPTIONAL MATCH (tail:Word {key: pair.tail})
WITH i, pair, properties(map) AS m, tailMap {.layer, .layerNorms} AS tailMap,
     coalesce(pair.headVector, [(head)-[:HAS_VECTOR {model: model}]->(v) | properties(v)][0]) AS h,
     coalesce(pair.tailVector, [(tail)-[:HAS_VECTOR {model: model}]->(v) | v {.node, .vector, .norm, .priors, .biases}][0]) AS t,
     COLLECT { MATCH (head)-[edge]->(tail) WHERE type(edge) = toUpper(pair.relation) RETURN edge.count } AS counts
// A dot product is two norms times a cosine, which Neo4j reports as (1 + cosine) / 2.
// The paper's model first passes each vector through its role's sigmoid layer.
WITH i, pair, m, tailMap, h, t, counts, size(m.norms) AS d, size(h.vector) AS n
WITH i, pair, m, h, t, counts, d, [s IN [{word: h, map: m}, {word: t, map: tailMap}] |
  CASE WHEN s.map.layer IS NULL THEN s.word.vector ELSE [row IN range(0, d - 1) | 1 / (1 + exp(-s.word.norm
    * s.map.layerNorms[row] * (2 * vector.similarity.cosine(s.map.layer[row * n..(row + 1) * n], s.word.vector) - 1)))] END
] AS ends
WITH i, pair, m, h, t, counts,
     sqrt(reduce(total = 0.0, x IN ends[1] | total + x * x)) * reduce(total = 0.0, row IN range(0, d - 1) | total
       + ends[0][row] * m.norms[row] * (2 * vector.similarity.cosine(m.matrix[row * d..(row + 1) * d], ends[1]) - 1)) AS association
WITH i, pair, m, h, t, counts, association, m.mismatchSlope * (m.mismatchBelow - association) AS penalty
RETURN pair.head AS head, pair.relation AS relation, pair.tail AS tail,
       association + coalesce(h.biases, h.priors)[m.index] + coalesce(t.biases, t.priors)[m.index + 1] + CASE
         WHEN m.index / 2 * 67108864 + t.node IN h.partners THEN m.attestedBonus
         WHEN penalty > m.mismatchLimit THEN -m.mismatchLimit
         WHEN penalty > 0 THEN -penalty ELSE 0 END AS score,
       association, reduce(total = 0, count IN counts | total + count) AS count
ORDER BY i
