// A frequent word's sketch as `lymphocytes` stored it, unless the corpora or the model have changed since.
MATCH (store:Store {id: 'kgcomp'}) WHERE 'lymphocytes' IN store.current
MATCH (:Word {key: $word})-[:HAS_LYMPHOCYTE {run: store.thesaurus}]->(cell) WHERE cell.sketch IS NOT NULL
RETURN cell.sketch AS sketch
