// With the last corpus gone, forget the language and all that was derived. Others may since have used our labels.
MATCH (store:Store {id: 'kgcomp'}) SET store = store {.id, .format, .current, .writer, .writerUntil};
MATCH (word:Word) WHERE word.key ENDS WITH '/' + word.upos AND word.count = 0
CALL (word) {
  OPTIONAL MATCH (word)-[:HAS_VECTOR|HAS_MEANING|HAS_LYMPHOCYTE]->(attached)
  DETACH DELETE attached, word
} IN TRANSACTIONS OF 2000 ROWS;
