// What ranking needs to know of these words, for those that have a vector under one model.
UNWIND $keys AS key
MATCH (w:Word {key: key})-[:HAS_VECTOR {model: $model}]->(v)
// Collecting makes `expressions` the last thing read: after a long list, every short one costs Neo4j as much.
WITH collect([w, [key, w.count, w.frames, w.inflections, w.inflected, v.vector]]) AS found
RETURN [f IN found | f[1] + [f[0].expressions]] AS words
