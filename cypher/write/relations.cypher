// Add signed counts to relations, and to how often a dependent in one relation heads another.
FOREACH (total IN $totals |
  MERGE (relation:Relation {name: total[0]})
  SET relation.count = coalesce(relation.count, 0) + total[1]
)
FOREACH (pair IN $pairs |
  MERGE (parent:Relation {name: pair[0]})
  MERGE (child:Relation {name: pair[1]})
  MERGE (parent)-[link:FOLLOWED_BY]->(child)
  SET link.count = coalesce(link.count, 0) + pair[2]
)
