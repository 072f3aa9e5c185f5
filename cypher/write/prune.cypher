// Delete sentences whose counts have been taken back, and what only they supported.
CALL () {
  UNWIND $sentences AS id
  MATCH (sentence:Sentence {id: id})
  DETACH DELETE sentence
}
CALL () {
  UNWIND $words AS key
  MATCH (form:Form)-[use:FORM_OF {count: 0}]->(:Word {key: key})
  DELETE use
  WITH DISTINCT form WHERE NOT EXISTS { (form)-[:FORM_OF]->() }
  DELETE form
}
CALL () {
  UNWIND $words AS key
  MATCH (word:Word {key: key}) WHERE word.count = 0 AND word.dictionary IS NULL
  OPTIONAL MATCH (word)-[:HAS_VECTOR|HAS_MEANING]->(attached)
  DETACH DELETE word, attached
}
CALL () {
  MATCH (relation:Relation {count: 0})
  DETACH DELETE relation
}
