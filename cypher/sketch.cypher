// What are this word's collocates in each relation, and which of them does another word share?
//
// Takes    :param {word: 'strong/ADJ', other: null, relation: null, minCount: 1, limit: 5}
//          `limit` is for each relation and side; with an `other` word, for each of shared, first only and second only.
// Returns  word, relation, side (the word's own end of the edge), preposition ('' if none), collocate, count, logDice,
//          association (needs `kgcomp train`), shared, sentence, example: commonest relation first, then by logDice
MATCH (word:Word) WHERE word.key IN [$word, coalesce($other, $word)]
CALL (word) {
  MATCH (word)-[edge]->(partner) RETURN edge, partner, 'head' AS side
  UNION ALL
  MATCH (word)<-[edge]-(partner) RETURN edge, partner, 'tail' AS side
}
WITH word, edge, partner, side
WHERE CASE WHEN $relation IS NULL THEN edge.deprel <> 'punct' ELSE $relation IN [edge.deprel, split(edge.deprel, ':')[0]] END
// An edge's uses are shared out among its prepositions, and what is left has none.
UNWIND [j IN range(0, size(coalesce(edge.prepositions, [])) - 1) |
  [edge.prepositions[j], edge.prepositionCounts[j], [edge.prepositionExamples[j]]]
] + [[
  '', reduce(left = edge.count, n IN coalesce(edge.prepositionCounts, []) | left - n),
  coalesce([id IN edge.examples WHERE NOT id IN coalesce(edge.prepositionExamples, [])], [])
]] AS use
WITH word, edge, partner, side, use[0] AS preposition, sum(use[1]) AS count, collect(use[2])[0] AS examples WHERE count > 0
WITH word, edge.deprel AS relation, side, preposition, sum(count) AS total,
     collect({partner: partner, count: count, edge: edge, examples: examples}) AS found
UNWIND found AS f
WITH word, relation, side, preposition, total, f, 14 + log(2.0 * f.count / (total + f.partner.count)) / log(2) AS logDice
WITH relation, side, preposition, f.partner.key AS collocate, sum(logDice) AS strength, max(f.count) AS most,
     sum(total) AS total, min(word.key) AS owner, collect(f {.*, word: word.key, logDice: logDice}) AS uses
WHERE most >= $minCount
WITH * ORDER BY strength DESC, collocate
WITH relation, side, preposition, CASE WHEN size(uses) > 1 THEN '' ELSE owner END AS owner, max(total) AS total,
     collect({collocate: collocate, uses: uses, strength: strength})[..$limit] AS best
WITH relation, side, preposition, max(total) AS total, collect({owner: owner, best: best}) AS parts
UNWIND parts AS part
UNWIND part.best AS best
UNWIND best.uses AS use
CALL (use) {
  UNWIND CASE WHEN size(use.examples) > 0 THEN use.examples ELSE use.edge.examples END AS id
  MATCH (sentence:Sentence {id: id})
  RETURN sentence ORDER BY size(sentence.text), id LIMIT 1
}
MATCH (store:Store {id: 'kgcomp'})
RETURN use.word AS word, relation, side, preposition, best.collocate AS collocate, use.count AS count,
       use.logDice AS logDice, CASE use.edge.model WHEN store.model THEN use.edge.association END AS association,
       part.owner = '' AS shared, sentence.id AS sentence, sentence.text AS example
ORDER BY total DESC, relation, side, preposition, shared DESC, part.owner <> $word, best.strength DESC, collocate, word <> $word
