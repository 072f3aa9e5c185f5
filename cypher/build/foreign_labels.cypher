// Which of kgcomp's labels do nodes have, although kgcomp has not claimed the database?
UNWIND [
  ['Store', EXISTS { (:Store) }], ['Corpus', EXISTS { (:Corpus) }], ['Sentence', EXISTS { (:Sentence) }],
  ['Word', EXISTS { (:Word) }], ['Form', EXISTS { (:Form) }], ['Relation', EXISTS { (:Relation) }],
  ['Pattern', EXISTS { (:Pattern) }], ['Model', EXISTS { (:Model) }], ['RoleMap', EXISTS { (:RoleMap) }],
  ['WordVector', EXISTS { (:WordVector) }], ['Meaning', EXISTS { (:Meaning) }], ['Lymphocyte', EXISTS { (:Lymphocyte) }]
] AS label
WITH collect(CASE WHEN label[1] THEN label[0] END) AS used
UNWIND CASE WHEN EXISTS { (:Store {id: 'kgcomp'}) } THEN [] ELSE used END AS label
RETURN label
