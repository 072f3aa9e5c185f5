// Delete sentences whose counts have been taken back, and what only they supported.
CALL () {
  UNWIND $sentences AS id
  MATCH (sentence:Sentence {id: id})
  DETACH DELETE sentence
}
CALL () {
  UNWIND $words AS key
  MATCH (source)-[link]->(:Word {key: key}) WHERE link.count = 0
  DELETE link
  WITH DISTINCT source WHERE source:Form AND NOT EXISTS { (source)-[:FORM_OF]->() } OR source:Pattern AND source.count = 0
  DETACH DELETE source
}
CALL () {
  MATCH (:Relation)-[link:FOLLOWED_BY {count: 0}]->()
  DELETE link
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
