// Which words are most like this one by the paper's measure alone, paratope cosine × idiotope cosine?
//
// Takes    :param {word: 'buy/VERB', limit: 10}
// Returns  word1, word2, best first; `similar_pairs` gives their figures
// Needs    `kgcomp lymphocytes`
MATCH (store:Store {id: 'kgcomp'})
MATCH (:Word {key: $word})-[:HAS_LYMPHOCYTE {run: store.thesaurus}]->(cell)
UNWIND cell.usedAlike[..$limit] AS other
RETURN $word AS word1, other AS word2
