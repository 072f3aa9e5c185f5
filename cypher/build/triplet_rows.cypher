// The triplets that these words head, to be exported.
UNWIND $keys AS head
MATCH (:Word {key: head})-[edge]->(tail:Word) WHERE edge.deprel IS NOT NULL
RETURN head, toLower(type(edge)) AS relation, edge.deprel AS deprel, tail.key AS tail, edge.count AS count,
       edge.score AS score, edge.association AS association
ORDER BY head, deprel, tail
