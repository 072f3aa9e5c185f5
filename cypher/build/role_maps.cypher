// One model's maps.
MATCH (map:RoleMap {model: $model})
RETURN properties(map) AS map
