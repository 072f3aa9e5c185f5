// What are this word's strongest contexts as a head (its paratope) and as a dependent (its idiotope)?
//
// Takes    :param {word: 'tea/NOUN', limit: 10}
// Returns  side, feature, weight (strongest first on each side)
// Needs    `kgcomp lymphocytes`
MATCH (word:Word {key: $word})
UNWIND ['paratope', 'idiotope'] AS side
UNWIND range(0, size(word[side][..$limit]) - 1) AS i
RETURN side, word[side][i] AS feature, word[side + 'Weights'][i] AS weight
