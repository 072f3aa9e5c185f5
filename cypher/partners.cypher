// Which words does this one most typically take in a relation, such as the objects of "drink"?
//
// Takes    :param {word: 'drink/VERB', relation: 'obj', limit: 10}
// Returns  tail, deprel, count, association, example (commonest first; association needs `kgcomp train`)
MATCH (:Word {key: $word})-[triplet]->(tail:Word) WHERE type(triplet) = toUpper($relation) AND triplet.deprel IS NOT NULL
MATCH (store:Store {id: 'kgcomp'})
WITH triplet, tail, CASE triplet.model WHEN store.model THEN triplet.association END AS association
ORDER BY triplet.count DESC, association DESC, tail.key LIMIT $limit
MATCH (sentence:Sentence {id: triplet.examples[0]})
RETURN tail.key AS tail, triplet.deprel AS deprel, triplet.count AS count, association, sentence.text AS example
ORDER BY count DESC, association DESC, tail
