// Which words are most like this one?
//
// Takes    :param {word: 'buy/VERB', limit: 10}
// Returns  word1, word2, similarity, lymphocyte, paratope, idiotope, shared (the word's strongest contexts with
//          a content word that the neighbour has too), best first
// Needs    `kgcomp lymphocytes`
MATCH (store:Store {id: 'kgcomp'})
MATCH (word:Word {key: $word})-[link:SIMILAR_TO {run: store.thesaurus}]->(other)
WITH word, link, other ORDER BY link.similarity DESC, other.key LIMIT $limit
WITH word, link, other, ['NOUN', 'PROPN', 'VERB', 'ADJ', 'ADV'] AS content
WITH word, link, other, [feature IN other.paratope WHERE split(feature, '/')[-1] IN content] AS asHead,
     [feature IN other.idiotope WHERE split(feature, '/')[-1] IN content] AS asDependent
RETURN word.key AS word1, other.key AS word2, link.similarity AS similarity, link.lymphocyte AS lymphocyte,
       link.paratope AS paratope, link.idiotope AS idiotope,
       [feature IN word.paratope WHERE feature IN asHead | '→ ' + feature][..3]
         + [feature IN word.idiotope WHERE feature IN asDependent | '← ' + feature][..3] AS shared
