// Delete what every run but the served one wrote, and show the served profiles' strongest features on the words.
MATCH (:Word)-[link:SIMILAR_TO]->(:Word) WHERE link.run <> $run AND link.lymphocyte IS NOT NULL
CALL (link) { DELETE link } IN TRANSACTIONS OF 20000 ROWS;
MATCH (word:Word)-[link:HAS_LYMPHOCYTE]->(old) WHERE link.run <> $run
CALL (word, old) { REMOVE word.paratope, word.idiotope DETACH DELETE old } IN TRANSACTIONS OF 5000 ROWS;
MATCH (word:Word)-[:HAS_LYMPHOCYTE {run: $run}]->(cell)
CALL (word, cell) { SET word.paratope = cell.paratope[..20], word.idiotope = cell.idiotope[..20] } IN TRANSACTIONS OF 5000 ROWS;
