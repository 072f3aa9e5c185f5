// How strongly does this head's paratope bind this dependent's idiotope?
//
// Takes    :param {head: 'drink/VERB', dependent: 'tea/NOUN'}
// Returns  head, dependent, affinity (the summed weight of the features that match), features (strongest first)
// Needs    `kgcomp lymphocytes`
MATCH (store:Store {id: 'kgcomp'}), (head:Word {key: $head}), (dependent:Word {key: $dependent})
OPTIONAL MATCH (head)-[:HAS_LYMPHOCYTE {run: store.thesaurus}]->(h)
OPTIONAL MATCH (dependent)-[:HAS_LYMPHOCYTE {run: store.thesaurus}]->(d)
// A clonal feature matches itself. A PPMI feature matches the word that it names. Each side gives half the weight.
WITH head, dependent, COLLECT {
  UNWIND [[h.paratope, h.paratopeWeights, d.idiotope, dependent.key], [d.idiotope, d.idiotopeWeights, h.paratope, head.key]] AS side
  UNWIND range(0, size(side[0]) - 1) AS i
  WITH side[0][i] AS feature, side[1][i] AS weight, side
  WHERE CASE store.profileWeights WHEN 'clonal' THEN feature IN side[2]
        ELSE feature = split(feature, ' ')[0] + ' ' + side[3] END
  WITH feature, sum(weight) / 2 AS weight ORDER BY abs(weight) DESC, feature
  RETURN {feature: feature, weight: weight}
} AS matches
RETURN head.key AS head, dependent.key AS dependent, reduce(total = 0.0, m IN matches | total + m.weight) AS affinity,
       [m IN matches | m.feature] AS features
