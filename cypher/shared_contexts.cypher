// Which contexts do two words share, as heads and as dependents, and where does the corpus show each?
//
// Takes    :param {word: 'buy/VERB', other: 'purchase/VERB', relation: null, limit: 5}
// Returns  side (the two words' own end of the edge), relation, partner, and for each word its count, sentence and
//          example: up to `limit` for each side, content words first, and then the most telling
MATCH (word:Word) WHERE word.key IN [$word, $other]
CALL (word) {
  MATCH (word)-[edge]->(partner) RETURN edge, partner, 'head' AS side
  UNION ALL
  MATCH (word)<-[edge]-(partner) RETURN edge, partner, 'tail' AS side
}
WITH word, edge, partner, side
WHERE CASE WHEN $relation IS NULL THEN edge.deprel <> 'punct' ELSE $relation IN [edge.deprel, split(edge.deprel, ':')[0]] END
WITH side, edge.deprel AS relation, partner, min(edge.count) AS least,
     collect(CASE word.key WHEN $word THEN edge END) + collect(CASE word.key WHEN $other THEN edge END) AS edges
WHERE size(edges) = 2
WITH * ORDER BY NOT partner.upos IN ['NOUN', 'PROPN', 'VERB', 'ADJ', 'ADV'], least / sqrt(partner.count) DESC, relation, partner.key
WITH side, collect({relation: relation, partner: partner.key, edges: edges})[..$limit] AS best ORDER BY side
UNWIND best AS context
WITH side, context, [edge IN context.edges | COLLECT {
  UNWIND edge.examples AS id
  MATCH (sentence:Sentence {id: id})
  RETURN sentence {.id, .text} ORDER BY size(sentence.text), id LIMIT 1
}[0]] AS examples
RETURN side, context.relation AS relation, context.partner AS partner,
       context.edges[0].count AS count1, examples[0].id AS sentence1, examples[0].text AS example1,
       context.edges[1].count AS count2, examples[1].id AS sentence2, examples[1].text AS example2
