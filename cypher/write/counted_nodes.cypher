// Change stored nodes and create new ones. Returns the new ones' ids, in order.
CALL () {
  UNWIND range(0, size($id) - 1) AS i
  MATCH (node) WHERE elementId(node) = $id[i]
  SET node += $changes[i]
}
UNWIND range(0, size($label) - 1) AS i
CREATE (node:$($label[i]))
SET node = $properties[i]
RETURN collect(elementId(node)) AS ids
