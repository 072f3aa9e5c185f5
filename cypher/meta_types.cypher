// How freely does each relation choose its parts of speech, and how large and varied are its subtrees?
//
// Takes    :param {minCount: 1}
// Returns  relation, count, metaType, entropies in bits, subtree sizes in words (`sizePercentiles` are the 5th, 25th,
//          50th, 75th and 95th), and the mean numbers of different words that top and govern a pattern: commonest first
// Needs    `kgcomp stats`
MATCH (r:Relation) WHERE r.count >= $minCount
RETURN r.name AS relation, r.count AS count, r.metaType AS metaType,
       r.headEntropy AS headEntropy, r.tailEntropy AS tailEntropy,
       r.headGivenTail AS headGivenTail, r.tailGivenHead AS tailGivenHead,
       r.parentEntropy AS parentEntropy, r.childEntropy AS childEntropy,
       r.meanSize AS meanSize, r.sizePercentiles AS sizePercentiles,
       r.patterns AS patterns, r.meanRoots AS meanRoots, r.meanGovernors AS meanGovernors,
       r.headTags AS headTags, r.headTagCounts AS headTagCounts, r.tailTags AS tailTags, r.tailTagCounts AS tailTagCounts
ORDER BY count DESC, relation
