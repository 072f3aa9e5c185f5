// The words that a model has not yet given a vector.
MATCH (word:Word) WHERE NOT EXISTS { (word)-[:HAS_VECTOR {model: $model}]->() }
RETURN word.key AS key
ORDER BY key
