// Store each role's matrices, a row to a property, with the rows' norms.
UNWIND range(0, size($role) - 1) AS i
MERGE (map:RoleMap {model: $model, role: $role[i]})
SET map += $properties[i]
