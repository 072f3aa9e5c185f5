// The model that the store serves.
MATCH (store:Store {id: 'kgcomp'})
MATCH (model:Model {id: store.model})
RETURN model.id AS id, store.language AS language, model.preset AS preset, model.vectors AS vectors,
       CASE WHEN model.teacher <> 'none' THEN model.teacher END AS teacher, model.weights AS weights
