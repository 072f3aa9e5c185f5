// Of these nodes, delete those that no sentence supports any more, but keep the dictionary's words.
UNWIND $id AS id
MATCH (node) WHERE elementId(node) = id AND node.count = 0 AND node.dictionary IS NULL
OPTIONAL MATCH (node)-[:HAS_VECTOR|HAS_MEANING|HAS_LYMPHOCYTE]->(attached)
DETACH DELETE node, attached
