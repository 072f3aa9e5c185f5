// The triplets that these words head, subtypes added together.
UNWIND $heads AS key
MATCH (:Word {key: key})-[edge]->(tail:Word) WHERE edge.deprel IS NOT NULL
WITH key, toLower(type(edge)) AS relation, tail.key AS tail, sum(edge.count) AS count
RETURN collect(key) AS heads, collect(relation) AS relations, collect(tail) AS tails, collect(count) AS counts
