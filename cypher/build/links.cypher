// These words' substitutes under one run.
UNWIND $keys AS key
MATCH (word:Word {key: key})
RETURN collect([key, [(word)-[k:SUBSTITUTE {run: $run}]->(candidate) |
  [candidate.key, k.source, k.meaning, k.cosine, k.senses, k.overlap, k.reverseOverlap]]]) AS words
