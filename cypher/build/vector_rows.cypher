// These words' vectors under the served model, to be exported.
MATCH (store:Store {id: 'kgcomp'})
UNWIND $keys AS key
MATCH (word:Word {key: key})-[:HAS_VECTOR {model: store.model}]->(v)
RETURN key AS word, word.count AS count, v.vector AS vector
