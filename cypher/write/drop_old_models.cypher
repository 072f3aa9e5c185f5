// Delete every model but the one that is served, finished or not.
MATCH ()-[link:HAS_VECTOR]->(vector) WHERE link.model <> $model
CALL (vector) { DETACH DELETE vector } IN TRANSACTIONS OF 10000 ROWS;
MATCH (node:RoleMap|Model) WHERE coalesce(node.model, node.id) <> $model DELETE node;
