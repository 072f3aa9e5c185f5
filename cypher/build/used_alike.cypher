// These words' neighbours by the lymphocyte measure, for those that are used often enough for it to mean something.
MATCH (store:Store {id: 'kgcomp'})
UNWIND $keys AS key
MATCH (:Word {key: key})-[:HAS_LYMPHOCYTE {run: store.thesaurus}]->(cell) WHERE cell.evidence >= 0.2
RETURN collect([key, cell.usedAlike]) AS words
