// Store each role's matrix, row after row, with the rows' norms.
UNWIND range(0, size($role) - 1) AS i
MERGE (map:RoleMap {model: $model, role: $role[i]})
SET map.index = $index[i], map.matrix = $matrix[i], map.norms = $norms[i]
