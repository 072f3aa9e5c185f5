// These words' neighbours with their similarity, best first, less those that the corpus coordinates them with.
MATCH (store:Store {id: 'kgcomp'})
UNWIND $keys AS key
MATCH (word:Word {key: key})
WITH key, COLLECT {
  MATCH (word)-[link:SIMILAR_TO {run: store.thesaurus}]->(other) WHERE NOT EXISTS { (word)-[:CONJ]-(other) }
  RETURN [other.key, link.similarity] ORDER BY link.similarity DESC, other.key
} AS found
RETURN collect([key, found]) AS words
