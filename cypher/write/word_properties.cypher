// Add properties to words.
UNWIND range(0, size($key) - 1) AS i
MATCH (word:Word {key: $key[i]})
SET word += $properties[i]
