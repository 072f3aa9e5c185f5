// How many words the store has.
MATCH (word:Word)
RETURN count(word) AS words
