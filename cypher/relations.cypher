// Which relations does the store hold, and how often does each occur?
//
// Takes    :param {minCount: 1}
// Returns  relation, count (commonest first)
MATCH (relation:Relation) WHERE relation.count >= $minCount
RETURN relation.name AS relation, relation.count AS count
ORDER BY count DESC, relation
