// Store beside each word what is known of it apart from the corpus.
UNWIND range(0, size($key) - 1) AS i
MATCH (word:Word {key: $key[i]})
MERGE (word)-[:HAS_MEANING]->(meaning:Meaning)
SET meaning = $properties[i]
