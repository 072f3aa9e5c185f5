// Store a model's settings and its weights, as safetensors bytes.
CREATE (model:Model {id: $id})
SET model += $properties
