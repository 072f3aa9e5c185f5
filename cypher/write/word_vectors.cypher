// Give words their vectors under one model, on a node beside the word.
UNWIND range(0, size($key) - 1) AS i
MATCH (word:Word {key: $key[i]})
MERGE (word)-[:HAS_VECTOR {model: $model}]->(vector:WordVector)
SET vector = $properties[i]
