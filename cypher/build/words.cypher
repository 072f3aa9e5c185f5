// Every word, in order of key. Dictionary words that no corpus uses have count 0.
MATCH (word:Word) WHERE word.key IS NOT NULL
RETURN word.key AS key, word.count AS count
ORDER BY key
