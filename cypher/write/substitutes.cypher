// Link words to their possible substitutes.
UNWIND range(0, size($word) - 1) AS i
MATCH (word:Word {key: $word[i]})
MATCH (candidate:Word {key: $candidate[i]})
CREATE (word)-[:SUBSTITUTE {
  run: $run, source: $source[i], meaning: $meaning[i], cosine: $cosine[i],
  overlap: $overlap[i], reverseOverlap: $reverse_overlap[i]
}]->(candidate)
