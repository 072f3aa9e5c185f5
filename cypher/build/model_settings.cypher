// These settings of the model that the store serves.
MATCH (store:Store {id: 'kgcomp'})
MATCH (model:Model {id: store.model})
UNWIND $names AS name
RETURN name, model[name] AS value
