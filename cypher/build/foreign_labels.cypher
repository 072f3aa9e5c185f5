// Which of kgcomp's labels does the database use, although kgcomp has not claimed it?
CALL db.labels() YIELD label
WITH collect(label) AS labels WHERE NOT EXISTS { (:Store {id: 'kgcomp'}) }
UNWIND labels AS label
WITH label WHERE label IN [
  'Store', 'Corpus', 'Sentence', 'Word', 'Form', 'Relation', 'Pattern', 'Model', 'RoleMap', 'WordVector', 'Meaning', 'Lymphocyte'
]
RETURN label
