// Which of the corpus's words are nearest in meaning to this one, even if the corpus lacks it?
//
// Takes    :param {word: 'mango/NOUN', limit: 10}
// Returns  word1, word2, best first: a shortlist for `similar_pairs`. It reads up to 10,000 words of the same UPOS.
// Needs    `kgcomp lymphocytes`; a dictionary word is there only after the next step
MATCH (store:Store {id: 'kgcomp'})
MATCH (word:Word {key: $word})-[:HAS_MEANING]->(own)
WITH word, store.thesaurus + ' ' + word.upos AS pool, own.vector AS vector, own.senses AS senses
MATCH (cell:Lymphocyte {pool: pool}) USING INDEX cell:Lymphocyte(pool)
MATCH (cell)<-[:HAS_LYMPHOCYTE]-(other)-[:HAS_MEANING]->(meaning) WHERE other <> word
WITH other, vector.similarity.cosine(vector, meaning.vector) AS plain, vector.similarity.cosine(senses, meaning.senses) AS defined
ORDER BY plain + 2 * coalesce(defined, plain) DESC, other.key LIMIT $limit
RETURN $word AS word1, other.key AS word2
