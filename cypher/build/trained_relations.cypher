// The relations that the served model can score.
MATCH (store:Store {id: 'kgcomp'})
MATCH (map:RoleMap {model: store.model}) WHERE map.role ENDS WITH ':head'
RETURN split(map.role, ':')[0] AS relation
ORDER BY relation
