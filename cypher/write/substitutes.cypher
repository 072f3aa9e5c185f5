// Link words to their possible substitutes. A word's candidates run from its start to the next word's.
UNWIND range(0, size($word) - 1) AS w
MATCH (word:Word {key: $word[w]})
UNWIND range($starts[w], $starts[w + 1] - 1) AS i
MATCH (candidate:Word {key: $candidate[i]})
CREATE (word)-[:SUBSTITUTE {
  run: $run, source: $source[i], meaning: $meaning[i], cosine: $cosine[i], senses: $senses[i],
  overlap: $overlap[i], reverseOverlap: $reverseOverlap[i]
}]->(candidate)
