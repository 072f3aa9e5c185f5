// How alike are two words, and by which signals?
//
// Takes    :param {pairs: [['buy/VERB', 'purchase/VERB'], ['good/ADJ', 'bad/ADJ']]}
// Returns  word1, word2, similarity; lymphocyte (paratope × idiotope); the cosines vectors, senses, concepts and spaces;
//          evidence, opposite, shared (→ as heads, ← as dependents): a row for each pair, in order, null where unknown
// Needs    `kgcomp lymphocytes`
MATCH (store:Store {id: 'kgcomp'})
WITH store {.thesaurus, .vectorsWeight, .sensesWeight, .conceptsWeight, .oppositeWeight, .lymphocyteWeight, .spacesWeight} AS w
UNWIND range(0, size($pairs) - 1) AS i
WITH w, i, $pairs[i] AS pair
WITH w, i, pair, [key IN pair | COLLECT {
  MATCH (word:Word {key: key})-[:HAS_MEANING]->(m)
  OPTIONAL MATCH (word)-[:HAS_LYMPHOCYTE {run: w.thesaurus}]->(c)
  RETURN m {.vector, .senses, .tone, .opposites, spaces: c.spaces, evidence: c.evidence, lists: [
    [c.paratope, c.paratopeWeights, c.paratopeNorm], [c.idiotope, c.idiotopeWeights, c.idiotopeNorm],
    [m.concepts, m.conceptWeights, 1.0]
  ]}
}[0]] AS both
WITH w, i, pair, both[0] AS a, both[1] AS b
WITH w, i, pair, a, b, [side IN [0, 1, 2] | {a: a.lists[side], b: b.lists[side]}] AS sides
WITH w, i, pair, a, b, [s IN sides | s {.a, .b, common: [j IN range(0, coalesce(size(s.a[0]), 0) - 1) WHERE s.a[0][j] IN s.b[0]]}] AS sides
WITH w, i, pair, a IS NOT NULL AND b IS NOT NULL AS known, a.senses IS NOT NULL AS first, b.senses IS NOT NULL AS second,
     sqrt(coalesce(a.evidence * b.evidence, 0)) AS evidence,
     a.tone * b.tone < 0 OR pair[1] IN a.opposites OR pair[0] IN b.opposites AS opposite,
     [side IN [0, 1] | [feature IN [j IN sides[side].common | sides[side].a[0][j]]
       WHERE NOT split(feature, '/')[-1] IN ['ADP', 'AUX', 'CCONJ', 'DET', 'NUM', 'PART', 'PRON', 'PUNCT', 'SCONJ', 'SYM']
       | ['→ ', '← '][side] + feature][..3]] AS shared,
     [s IN sides | CASE
       WHEN s.a[2] = 0 AND s.b[2] = 0 THEN 1.0  // neither word is ever on this side
       WHEN size(s.common) = 0 THEN 0.0
       ELSE reduce(dot = 0.0, j IN s.common |
         dot + s.a[1][j] * s.b[1][[k IN range(0, size(s.b[0]) - 1) WHERE s.b[0][k] = s.a[0][j]][0]]) / s.a[2] / s.b[2]
     END] AS listed,
     // Neo4j gives a cosine as (1 + cosine) / 2.
     [x IN [name IN ['vector', 'senses', 'spaces'] | 2 * vector.similarity.cosine(a[name], b[name]) - 1] |
       CASE WHEN x > 0 THEN x ELSE 0.0 END] AS dense
WITH w, i, pair, shared, CASE WHEN known THEN {
  lymphocyte: listed[0] * listed[1], paratope: listed[0], idiotope: listed[1], vectors: dense[0], spaces: dense[2],
  senses: CASE WHEN first AND second THEN dense[1] ELSE dense[0] END,
  concepts: CASE WHEN first OR second THEN listed[2] ELSE dense[0] ^ 2 END, evidence: evidence, opposite: opposite
} END AS s
WITH w, i, pair, shared, s, w.vectorsWeight * s.vectors + w.sensesWeight * s.senses + w.conceptsWeight * sqrt(s.concepts) AS meaning,
     s.evidence * (w.lymphocyteWeight * sqrt(s.lymphocyte) + w.spacesWeight * s.spaces ^ 2) AS use
RETURN pair[0] AS word1, pair[1] AS word2,
       CASE WHEN pair[0] = pair[1] AND s IS NOT NULL THEN 1.0
            ELSE (meaning + (1 - meaning) * use) * CASE WHEN s.opposite THEN 1 - w.oppositeWeight ELSE 1 END END AS similarity,
       s.lymphocyte AS lymphocyte, s.paratope AS paratope, s.idiotope AS idiotope, s.vectors AS vectors, s.senses AS senses,
       s.concepts AS concepts, s.spaces AS spaces, s.evidence AS evidence, s.opposite AS opposite, shared[0] + shared[1] AS shared
ORDER BY i
