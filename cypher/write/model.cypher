// Store a model's settings and its weights, as safetensors bytes.
MERGE (model:Model {id: $id})
SET model += $properties
