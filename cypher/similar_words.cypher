// Which words are most like this one?
//
// Takes    :param {word: 'buy/VERB', limit: 10}
// Returns  word1, word2, similarity, lymphocyte, paratope, idiotope, shared (the word's strongest contexts that the
//          neighbour has too, function words left out: → as heads, ← as dependents), best first
// Needs    `kgcomp lymphocytes`
MATCH (store:Store {id: 'kgcomp'})
MATCH (word:Word {key: $word})-[link:SIMILAR_TO {run: store.thesaurus}]->(other)
WITH word, link, other ORDER BY link.similarity DESC, other.key LIMIT $limit
WITH word, link.run AS run, collect({link: link, other: other {
  .key, sides: [(other)-[:HAS_LYMPHOCYTE {run: link.run}]->(cell) | [cell.paratope, cell.idiotope]][0]
}}) AS found
MATCH (word)-[:HAS_LYMPHOCYTE {run: run}]->(own)
WITH word.key AS key, found, [side IN [own.paratope, own.idiotope] | [feature IN side
  WHERE NOT split(feature, '/')[-1] IN ['ADP', 'AUX', 'CCONJ', 'DET', 'NUM', 'PART', 'PRON', 'PUNCT', 'SCONJ', 'SYM']]] AS sides
UNWIND found AS f
WITH key, sides, f.link AS link, f.other AS other
RETURN key AS word1, other.key AS word2, link.similarity AS similarity, link.lymphocyte AS lymphocyte,
       link.paratope AS paratope, link.idiotope AS idiotope,
       [feature IN sides[0] WHERE feature IN other.sides[0] | '→ ' + feature][..3]
         + [feature IN sides[1] WHERE feature IN other.sides[1] | '← ' + feature][..3] AS shared
