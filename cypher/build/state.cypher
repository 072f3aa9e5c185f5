// The store's own node and its corpora.
MATCH (store:Store {id: 'kgcomp'})
RETURN properties(store) AS store,
       COLLECT { MATCH (corpus:Corpus) WHERE corpus.uncounted IS NOT NULL RETURN properties(corpus) ORDER BY corpus.name } AS corpora
