// Link words to their possible substitutes. Each entry is a key and its list of [candidate, properties].
UNWIND $words AS entry
MATCH (word:Word {key: entry[0]})
UNWIND entry[1] AS link
MATCH (candidate:Word {key: link[0]})
WITH word, candidate, link[1] AS p
CREATE (word)-[:SUBSTITUTE {
  run: $run, source: p.source, meaning: p.meaning, cosine: p.cosine, senses: p.senses,
  overlap: p.overlap, reverseOverlap: p.reverseOverlap
}]->(candidate)
