// Store each relation's analysis.
UNWIND range(0, size($name) - 1) AS i
MATCH (relation:Relation {name: $name[i]})
SET relation += $properties[i]
