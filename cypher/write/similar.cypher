// Link words to their nearest words.
UNWIND range(0, size($word) - 1) AS i
MATCH (word:Word {key: $word[i]})
MATCH (neighbour:Word {key: $neighbour[i]})
CREATE (word)-[:SIMILAR_TO {
  run: $run, similarity: $similarity[i], lymphocyte: $paratope[i] * $idiotope[i],
  paratope: $paratope[i], idiotope: $idiotope[i]
}]->(neighbour)
