// Which relations does the store hold, and how often does each occur?
//
// Returns  relation, count (commonest first)
MATCH (relation:Relation)
RETURN relation.name AS relation, relation.count AS count
ORDER BY count DESC, relation
