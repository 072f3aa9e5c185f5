// How well do two words compose under a relation, whether or not they were ever seen together?
//
// Takes    :param {pairs: [{head: 'drink/VERB', relation: 'obj', tail: 'tea/NOUN'}, {head: 'drink/VERB', relation: 'obj', tail: 'car/NOUN'}]}
//          A pair may bring `headVector` or `tailVector` for a word that has none in the store.
// Returns  head, relation, tail, score, association, count (a row for each pair, in order; null without vectors)
// Needs    `kgcomp train`
MATCH (store:Store {id: 'kgcomp'})
WITH collect(store.model)[0] AS model  // read once, so that every row has the same model
UNWIND range(0, size($pairs) - 1) AS i
WITH model, $pairs[i].relation AS relation, collect(i) AS rows
UNWIND [[side IN [':head', ':tail'] |
  COLLECT { MATCH (map:RoleMap {model: model, role: relation + side}) RETURN properties(map) }[0]
]] AS maps
UNWIND [[row IN range(0, size(maps[0].norms) - 1) | maps[0]['row' + row]]] AS matrix
UNWIND rows AS i
WITH model, maps, maps[0] AS m, matrix, i, $pairs[i] AS pair
OPTIONAL MATCH (head:Word {key: pair.head})
OPTIONAL MATCH (tail:Word {key: pair.tail})
WITH i, pair, maps, m, matrix, [(head)-[:HAS_VECTOR {model: model}]->(v) | v][0] AS stored,
     [(tail)-[:HAS_VECTOR {model: model}]->(v) | v {.node, .vector, .norm, .priors, .biases}][0] AS t,
     COLLECT { MATCH (head)-[edge]->(tail) WHERE type(edge) = toUpper(pair.relation) RETURN edge.count } AS counts
WITH i, pair, maps, m, matrix, counts, stored,
     coalesce(pair.headVector, stored {.vector, .norm, .priors, .biases}) AS h, coalesce(pair.tailVector, t) AS t
// A dot product is two norms times a cosine, which Neo4j reports as (1 + cosine) / 2.
// The paper's model first passes each vector through its role's sigmoid layer.
WITH i, pair, m, matrix, counts, stored, h, t, [s IN [{word: h, map: maps[0]}, {word: t, map: maps[1]}] |
  CASE WHEN s.map.layerNorms IS NULL THEN s.word.vector ELSE [row IN range(0, size(matrix) - 1) | 1 / (1 + exp(-s.word.norm
    * s.map.layerNorms[row] * (2 * vector.similarity.cosine(s.map['layer' + row], s.word.vector) - 1)))] END
] AS ends
WITH i, m {.index, .attestedBonus, .mismatchBelow, .mismatchSlope, .mismatchLimit} AS rule, counts, stored, t.node AS node,
     coalesce(h.biases, h.priors)[m.index] + coalesce(t.biases, t.priors)[m.index + 1] AS biases,
     sqrt(reduce(total = 0.0, x IN ends[1] | total + x * x)) * reduce(total = 0.0, row IN range(0, size(matrix) - 1) |
       total + ends[0][row] * m.norms[row] * (2 * vector.similarity.cosine(matrix[row], ends[1]) - 1)) AS association
// Collecting makes `partners` the last thing read: after a long list, every short one costs Neo4j as much.
WITH collect({i: i, rule: rule, counts: counts, stored: stored, node: node, biases: biases, association: association}) AS scored
UNWIND scored AS s
WITH s, s.rule AS rule, $pairs[s.i] AS pair, s.rule.mismatchSlope * (s.rule.mismatchBelow - s.association) AS penalty
RETURN pair.head AS head, pair.relation AS relation, pair.tail AS tail,
       s.association + s.biases + CASE
         WHEN rule.index / 2 * 67108864 + s.node IN s.stored.partners THEN rule.attestedBonus
         WHEN penalty > rule.mismatchLimit THEN -rule.mismatchLimit
         WHEN penalty > 0 THEN -penalty ELSE 0 END AS score,
       s.association AS association, reduce(total = 0, count IN s.counts | total + count) AS count
ORDER BY s.i
