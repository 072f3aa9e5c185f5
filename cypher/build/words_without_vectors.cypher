// The words that a model has not yet given a vector.
MATCH (word:Word) WHERE word.key ENDS WITH '/' + word.upos AND NOT EXISTS { (word)-[:HAS_VECTOR {model: $model}]->() }
RETURN word.key AS key
ORDER BY key
