// How alike are two words, and which contexts do they share?
//
// Takes    :param {pairs: [['buy/VERB', 'purchase/VERB'], ['good/ADJ', 'bad/ADJ']]}
// Returns  word1, word2, similarity, lymphocyte, paratope, idiotope, shared (→ as heads, ← as dependents):
//          a row for each pair, in order, with nulls where a word has no profile
// Needs    `kgcomp lymphocytes`
MATCH (store:Store {id: 'kgcomp'})
UNWIND range(0, size($pairs) - 1) AS i
WITH store, i, $pairs[i] AS pair
OPTIONAL MATCH (a:Word {key: pair[0]})-[:HAS_MEANING]->(first)
OPTIONAL MATCH (b:Word {key: pair[1]})-[:HAS_MEANING]->(second)
WITH store, i, pair, first, second, [side IN [
  ['→ ', a.paratope, a.paratopeWeights, a.paratopeNorm, b.paratope, b.paratopeWeights, b.paratopeNorm],
  ['← ', a.idiotope, a.idiotopeWeights, a.idiotopeNorm, b.idiotope, b.idiotopeWeights, b.idiotopeNorm]
] | {mark: side[0], a: side[1], aWeights: side[2], aNorm: side[3], b: side[4], bWeights: side[5], bNorm: side[6]}] AS sides
WITH store, i, pair, first, second,
     [s IN sides | [feature IN s.a WHERE feature IN s.b AND split(feature, '/')[-1] IN ['NOUN', 'PROPN', 'VERB', 'ADJ', 'ADV']
                   | s.mark + feature][..3]] AS shared,
     [s IN sides | CASE
       WHEN first IS NULL OR second IS NULL THEN null
       WHEN s.aNorm = 0 AND s.bNorm = 0 THEN 1.0  // neither word is ever on this side
       WHEN s.aNorm = 0 OR s.bNorm = 0 THEN 0.0
       ELSE reduce(dot = 0.0, j IN [j IN range(0, size(s.a) - 1) WHERE s.a[j] IN s.b] |
         dot + s.aWeights[j] * s.bWeights[[k IN range(0, size(s.b) - 1) WHERE s.b[k] = s.a[j]][0]]) / s.aNorm / s.bNorm
     END] AS cosines,
     2 * vector.similarity.cosine(first.vector, second.vector) - 1 AS vectors
RETURN pair[0] AS word1, pair[1] AS word2,
       CASE WHEN first = second THEN 1.0 ELSE
         (store.vectorWeight * CASE WHEN vectors < 0 THEN 0 ELSE vectors END
          + store.lymphocyteWeight * sqrt(cosines[0] * cosines[1])
          + CASE WHEN pair[1] IN first.synonyms THEN store.synonymWeight ELSE 0 END)
         * CASE WHEN pair[1] IN first.opposites THEN 0.5 ELSE 1 END
       END AS similarity,
       cosines[0] * cosines[1] AS lymphocyte, cosines[0] AS paratope, cosines[1] AS idiotope,
       coalesce(shared[0] + shared[1], []) AS shared
ORDER BY i
