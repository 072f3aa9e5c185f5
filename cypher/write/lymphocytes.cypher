// Store beside each word, under one run, its profiles and what else the corpus says of it.
UNWIND range(0, size($key) - 1) AS i
MATCH (word:Word {key: $key[i]})
CREATE (word)-[:HAS_LYMPHOCYTE {run: $run}]->(cell:Lymphocyte)
SET cell = $properties[i]
