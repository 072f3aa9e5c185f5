// Every word, in order of key. Dictionary words that no corpus uses have count 0.
MATCH (word:Word) WHERE word.key ENDS WITH '/' + word.upos
WITH word ORDER BY word.key
RETURN collect(word.key) AS keys, collect(word.count) AS counts
