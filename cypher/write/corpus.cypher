// Open a corpus for loading, or with a null digest mark it as on its way out. No derived step is current now.
MATCH (store:Store {id: 'kgcomp'})
SET store.current = []
MERGE (corpus:Corpus {name: $name})
ON CREATE SET corpus.sentences = 0, corpus.tokens = 0, corpus.triplets = 0, corpus.uncounted = 0, corpus.rows = 0
SET corpus += $properties
