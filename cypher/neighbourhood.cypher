// Which content words is this one most often attached to, as a graph?
//
// Takes    :param {word: 'drink/VERB', limit: 25}
// Returns  head, relation, tail, count, and the same as a path: commonest first
MATCH (:Word {key: $word})-[edge:NSUBJ|OBJ|OBL|AMOD|NMOD|ADVMOD|COMPOUND]-(partner:Word)
WHERE partner.upos IN ['NOUN', 'PROPN', 'VERB', 'ADJ', 'ADV']
WITH edge, partner ORDER BY edge.count DESC, partner.count, partner.key, edge.deprel LIMIT $limit
WITH edge, startNode(edge) AS head
MATCH path = (head)-[edge]->(tail)
RETURN head.key AS head, edge.deprel AS relation, tail.key AS tail, edge.count AS count, path
