// Which of these links are stored, and with what counts. `source` and `target` are places in the list of node ids.
// The commonest types are spelled out: for a type given as a value, Neo4j 5.26 reads the edges of every type.
WITH COLLECT { UNWIND $id AS id MATCH (node) WHERE elementId(node) = id RETURN node } AS nodes
UNWIND range(0, size($type) - 1) AS i
WITH i, nodes[$source[i]] AS a, nodes[$target[i]] AS b
UNWIND CASE $type[i]
  WHEN 'ROOTED_AT' THEN [(a)-[e:ROOTED_AT]->(b) | e]
  WHEN 'GOVERNED_BY' THEN [(a)-[e:GOVERNED_BY]->(b) | e]
  WHEN 'FORM_OF' THEN [(a)-[e:FORM_OF]->(b) | e]
  WHEN 'PUNCT' THEN [(a)-[e:PUNCT]->(b) | e]
  WHEN 'CASE' THEN [(a)-[e:CASE]->(b) | e]
  WHEN 'DET' THEN [(a)-[e:DET]->(b) | e]
  WHEN 'NSUBJ' THEN [(a)-[e:NSUBJ]->(b) | e]
  WHEN 'ADVMOD' THEN [(a)-[e:ADVMOD]->(b) | e]
  WHEN 'AMOD' THEN [(a)-[e:AMOD]->(b) | e]
  WHEN 'OBJ' THEN [(a)-[e:OBJ]->(b) | e]
  WHEN 'OBL' THEN [(a)-[e:OBL]->(b) | e]
  WHEN 'NMOD' THEN [(a)-[e:NMOD]->(b) | e]
  WHEN 'AUX' THEN [(a)-[e:AUX]->(b) | e]
  WHEN 'MARK' THEN [(a)-[e:MARK]->(b) | e]
  WHEN 'COP' THEN [(a)-[e:COP]->(b) | e]
  WHEN 'CC' THEN [(a)-[e:CC]->(b) | e]
  WHEN 'CONJ' THEN [(a)-[e:CONJ]->(b) | e]
  WHEN 'COMPOUND' THEN [(a)-[e:COMPOUND]->(b) | e]
  ELSE [(a)-[e]->(b) WHERE type(e) = $type[i] | e]
END AS link
WITH i, link WHERE coalesce(link.deprel, '') = $deprel[i]
RETURN collect(link {
  i, id: elementId(link), .count, .examples, .prepositions, .prepositionCounts, .prepositionExamples
}) AS links
