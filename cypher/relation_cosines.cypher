// How close are two words in one relation's space, as its tail?
//
// Takes    :param {pairs: [{relation: 'obj', original: 'tea/NOUN', tail: 'coffee/NOUN'}]}
// Returns  relation, original, tail, cosine (a row for each pair, in order; null without vectors)
// Needs    `kgcomp train`
MATCH (store:Store {id: 'kgcomp'})
UNWIND range(0, size($pairs) - 1) AS i
WITH store.model AS model, $pairs[i].relation AS relation, collect(i) AS places
// The paper's model has a sigmoid layer for the role. The default one has only the matrix that scores heads against it.
WITH model, places, COLLECT {
  MATCH (own:RoleMap {model: model, role: relation + ':tail'}), (other:RoleMap {model: model, role: relation + ':head'})
  WITH properties(own) AS own, properties(other) AS other
  RETURN [row IN range(0, size(other.norms) - 1) | CASE WHEN own.layerNorms IS NULL
    THEN {vector: other['row' + row], norm: other.norms[row], sigmoid: false}
    ELSE {vector: own['layer' + row], norm: own.layerNorms[row], sigmoid: true} END]
}[0] AS rows
UNWIND places AS i
WITH i, rows, [key IN [$pairs[i].original, $pairs[i].tail] |
  COLLECT { MATCH (:Word {key: key})-[:HAS_VECTOR {model: model}]->(v) RETURN v {.vector, .norm} }[0]] AS words
WITH i, [v IN words | [x IN [row IN rows | v.norm * row.norm * (2 * vector.similarity.cosine(row.vector, v.vector) - 1)] |
  CASE WHEN rows[0].sigmoid THEN 1 / (1 + exp(-x)) ELSE x END]] AS images
RETURN $pairs[i].relation AS relation, $pairs[i].original AS original, $pairs[i].tail AS tail,
       CASE WHEN images[0][0] + images[1][0] IS NOT NULL THEN 2 * vector.similarity.cosine(images[0], images[1]) - 1 END AS cosine
ORDER BY i
