// Set properties of the store's own node, such as the run that a derived step serves.
MATCH (store:Store {id: 'kgcomp'})
SET store += $properties
