// Add signed counts of how often a dependent in one relation heads another.
UNWIND range(0, size($parent) - 1) AS i
MATCH (parent:Relation {name: $parent[i]})
MATCH (child:Relation {name: $child[i]})
MERGE (parent)-[link:FOLLOWED_BY]->(child)
SET link.count = coalesce(link.count, 0) + $count[i]
WITH link WHERE link.count = 0
DELETE link
