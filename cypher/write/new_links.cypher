// Create links. `source` and `target` are places in the list of node ids.
WITH COLLECT { UNWIND $id AS id MATCH (node) WHERE elementId(node) = id RETURN node } AS nodes
UNWIND range(0, size($type) - 1) AS i
WITH i, nodes[$source[i]] AS a, nodes[$target[i]] AS b
CREATE (a)-[link:$($type[i])]->(b)
SET link = $properties[i]
