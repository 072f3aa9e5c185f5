// Store words' paratopes and idiotopes, if given, and beside each word what else its similarity depends on.
UNWIND range(0, size($key) - 1) AS i
MATCH (word:Word {key: $key[i]})
SET word += coalesce($profiles[i], {})
MERGE (word)-[:HAS_MEANING]->(meaning:Meaning)
SET meaning = $meaning[i]
