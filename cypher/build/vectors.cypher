// These words' vectors under the served model, for those that have one.
MATCH (store:Store {id: 'kgcomp'})
UNWIND $keys AS key
MATCH (:Word {key: key})-[:HAS_VECTOR {model: store.model}]->(v)
RETURN collect(key) AS keys, collect(v.vector) AS vectors
