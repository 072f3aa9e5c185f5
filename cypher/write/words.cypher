// Add signed counts to words and their forms, then restate each word's count, forms and commonest spelling.
UNWIND range(0, size($key) - 1) AS i
MERGE (word:Word {key: $key[i]})
ON CREATE SET word.upos = $upos[i]
WITH word, i
CALL (word, i) {
  UNWIND range(0, size($forms[i]) - 1) AS j
  MERGE (form:Form {text: $forms[i][j]})
  MERGE (form)-[use:FORM_OF {lemma: $spellings[i][j]}]->(word)
  SET use.count = coalesce(use.count, 0) + $counts[i][j]
}
WITH word, COLLECT {
  MATCH (form:Form)-[use:FORM_OF]->(word) WHERE use.count > 0
  WITH form.text AS text, sum(use.count) AS total
  RETURN [text, total] ORDER BY total DESC, text
} AS forms, COLLECT {
  MATCH (:Form)-[use:FORM_OF]->(word) WHERE use.count > 0
  WITH use.lemma AS lemma, sum(use.count) AS total
  RETURN lemma ORDER BY total DESC, lemma DESC
} AS spellings
SET word.count = reduce(total = 0, form IN forms | total + form[1]),
    word.forms = [form IN forms | form[0]],
    word.lemma = coalesce(spellings[0], left(word.key, size(word.key) - size(word.upos) - 1))
