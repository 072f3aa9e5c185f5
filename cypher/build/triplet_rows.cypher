// The triplets that these words head, to be exported.
MATCH (store:Store {id: 'kgcomp'})
UNWIND $keys AS head
MATCH (:Word {key: head})-[edge]->(tail:Word) WHERE edge.deprel IS NOT NULL
RETURN head, toLower(type(edge)) AS relation, edge.deprel AS deprel, tail.key AS tail, edge.count AS count,
       CASE edge.model WHEN store.model THEN edge.score END AS score,
       CASE edge.model WHEN store.model THEN edge.association END AS association
ORDER BY head, deprel, tail
