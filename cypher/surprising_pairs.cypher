// Which pairs does the corpus use although the model least expects them?
//
// Takes    :param {relation: 'obj', minCount: 1, heads: 1000, limit: 20}
//          `relation` is obj, nsubj, amod, advmod or compound. `heads` is how many of the commonest words to try.
// Returns  head, tail, association (below 0: rarer than chance, by the model), count, example: most surprising first.
//          Expect idioms, figures of speech, and slips of the annotation.
// Needs    `kgcomp train`
MATCH (store:Store {id: 'kgcomp'})
MATCH (head:Word) WHERE head.count > 0 AND head.upos IN ['NOUN', 'VERB', 'ADJ']
WITH store.model AS model, head ORDER BY head.count DESC, head.key LIMIT $heads
MATCH (head)-[edge:OBJ|NSUBJ|AMOD|ADVMOD|COMPOUND]->(tail:Word)
WHERE toLower($relation) IN [edge.deprel, toLower(type(edge))] AND edge.count >= $minCount AND edge.model = model
  AND tail.upos IN CASE type(edge) WHEN 'AMOD' THEN ['ADJ'] WHEN 'ADVMOD' THEN ['ADV'] ELSE ['NOUN'] END
  AND (head.upos = 'VERB' OR type(edge) <> 'OBJ')
WITH head, edge, tail ORDER BY edge.association, head.key, tail.key LIMIT $limit
MATCH (sentence:Sentence {id: edge.examples[0]})
RETURN head.key AS head, tail.key AS tail, edge.association AS association, edge.count AS count, sentence.text AS example
ORDER BY association, head, tail
