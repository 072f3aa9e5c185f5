// Which words are like this one, and like those, as a graph?
//
// Takes    :param {word: 'buy/VERB', limit: 4}
//          `limit` is the number of neighbours at each of two steps.
// Returns  word1, word2, similarity, and the same as a path
// Needs    `kgcomp lymphocytes`
MATCH (store:Store {id: 'kgcomp'})
MATCH (word:Word {key: $word})
UNWIND [word] + COLLECT {
  MATCH (word)-[link:SIMILAR_TO {run: store.thesaurus}]->(other) RETURN other ORDER BY link.similarity DESC, other.key LIMIT $limit
} AS source
CALL (store, source) {
  MATCH path = (source)-[link:SIMILAR_TO {run: store.thesaurus}]->(other)
  RETURN path, other, link.similarity AS similarity ORDER BY similarity DESC, other.key LIMIT $limit
}
RETURN source.key AS word1, other.key AS word2, similarity, path
