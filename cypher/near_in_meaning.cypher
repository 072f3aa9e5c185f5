// Which of the corpus's words are nearest in meaning to this one, even if the corpus lacks it?
//
// Takes    :param {word: 'mango/NOUN', limit: 10}
// Returns  word1, word2, best first: a shortlist for `similar_pairs`. It reads every word of the same UPOS.
// Needs    `kgcomp lymphocytes`, and `kgcomp candidates` for a dictionary word
MATCH (word:Word {key: $word})-[:HAS_MEANING]->(own)
WITH word, word.upos AS upos, own.vector AS vector, own.senses AS senses
MATCH (other:Word {upos: upos}) WHERE other.count > 0 AND other <> word
MATCH (other)-[:HAS_MEANING]->(meaning)
WITH other, vector.similarity.cosine(vector, meaning.vector) AS plain, vector.similarity.cosine(senses, meaning.senses) AS defined
ORDER BY plain + 2 * coalesce(defined, plain) DESC, other.key LIMIT $limit
RETURN $word AS word1, other.key AS word2
