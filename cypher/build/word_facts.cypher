// What ranking needs to know of these words, for those that have a vector under one model.
UNWIND $keys AS key
MATCH (w:Word {key: key})-[:HAS_VECTOR {model: $model}]->(v)
RETURN collect([key, w.count, w.frames, w.expressions, w.inflections, w.inflected, v.vector]) AS words
