// Claim the database.
MERGE (store:Store {id: 'kgcomp'}) ON CREATE SET store.format = $format, store.current = []
