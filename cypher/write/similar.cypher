// Link words to their nearest words. A word's neighbours run from its start to the next word's.
UNWIND range(0, size($word) - 1) AS w
MATCH (word:Word {key: $word[w]})
UNWIND range($starts[w], $starts[w + 1] - 1) AS i
MATCH (neighbour:Word {key: $neighbour[i]})
CREATE (word)-[:SIMILAR_TO {
  run: $run, similarity: $similarity[i], lymphocyte: $lymphocyte[i], paratope: $paratope[i], idiotope: $idiotope[i]
}]->(neighbour)
