// The model that the store serves.
MATCH (store:Store {id: 'kgcomp'})
MATCH (model:Model {id: store.model})
RETURN model.id AS id, model.encoder AS encoder, model.weights AS weights
