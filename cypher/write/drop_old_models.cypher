// Delete every model but the one that is served, finished or not. Someone else's Model has no `keptEpoch`.
MATCH (:Word)-[link:HAS_VECTOR]->(vector:WordVector) WHERE link.model <> $model
CALL (vector) { DETACH DELETE vector } IN TRANSACTIONS OF 10000 ROWS;
MATCH (map:RoleMap) WHERE map.model <> $model AND map.attestedBonus IS NOT NULL DELETE map;
MATCH (model:Model) WHERE model.id <> $model AND model.keptEpoch IS NOT NULL DETACH DELETE model;
