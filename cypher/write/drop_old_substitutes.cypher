// Delete the substitutes of every run but the one that is served.
MATCH (:Word)-[link:SUBSTITUTE]->() WHERE link.run <> $run AND link.meaning IS NOT NULL
CALL (link) { DELETE link } IN TRANSACTIONS OF 20000 ROWS;
