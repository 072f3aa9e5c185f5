// What are this word's strongest contexts as a head (its paratope) and as a dependent (its idiotope)?
//
// Takes    :param {word: 'tea/NOUN', limit: 10}
// Returns  side, feature, weight (strongest first on each side)
// Needs    `kgcomp lymphocytes`
MATCH (store:Store {id: 'kgcomp'})
MATCH (:Word {key: $word})-[:HAS_LYMPHOCYTE {run: store.thesaurus}]->(cell)
UNWIND ['paratope', 'idiotope'] AS side
UNWIND range(0, size(cell[side][..$limit]) - 1) AS i
RETURN side, cell[side][i] AS feature, cell[side + 'Weights'][i] AS weight
