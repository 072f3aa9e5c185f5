// Delete the neighbours of every run but the one that is served, and the profiles of words that left the corpora.
MATCH ()-[link:SIMILAR_TO]->() WHERE link.run <> $run
CALL (link) { DELETE link } IN TRANSACTIONS OF 20000 ROWS;
MATCH (word:Word {count: 0})-[:HAS_MEANING]->(meaning) WHERE word.paratopeNorm IS NOT NULL
REMOVE word.paratope, word.paratopeWeights, word.paratopeNorm, word.idiotope, word.idiotopeWeights, word.idiotopeNorm,
       meaning.spaces, meaning.evidence, meaning.usedAlike;
