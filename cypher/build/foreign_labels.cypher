// Which of kgcomp's labels does the database already use?
UNWIND ['Store', 'Corpus', 'Sentence', 'Word', 'Form', 'Relation', 'Pattern', 'Model', 'RoleMap', 'WordVector', 'Meaning'] AS label
CALL db.labels() YIELD label AS used
WITH label WHERE label = used
RETURN label
