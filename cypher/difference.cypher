// Which partners most set two words apart?
//
// Takes    :param {word: 'big/ADJ', other: 'large/ADJ', limit: 10}
// Returns  favours, side (the two words' own end of the edge), relation, partner, count1, count2, and z, which says how
//          far the partner's split between the two words is from that of all their uses: `limit` for each word
MATCH (first:Word {key: $word}), (second:Word {key: $other}) WHERE first <> second
UNWIND [first, second] AS word
MATCH (word)-[edge]-(partner:Word) WHERE edge.deprel IS NOT NULL AND partner.upos IN ['NOUN', 'PROPN', 'VERB', 'ADJ', 'ADV']
WITH 1.0 * first.count / (first.count + second.count) AS share, partner.key AS partner, edge.deprel AS relation,
     CASE word WHEN startNode(edge) THEN 'head' ELSE 'tail' END AS side,
     sum(CASE word WHEN first THEN edge.count ELSE 0 END) AS count1, sum(CASE word WHEN second THEN edge.count ELSE 0 END) AS count2
WITH *, (count1 - share * (count1 + count2)) / sqrt((count1 + count2) * share * (1 - share)) AS z
ORDER BY abs(z) DESC, partner, relation, side
WITH CASE WHEN z > 0 THEN $word ELSE $other END AS favours,
     collect({side: side, relation: relation, partner: partner, count1: count1, count2: count2, z: z})[..$limit] AS best
UNWIND best AS b
RETURN favours, b.side AS side, b.relation AS relation, b.partner AS partner, b.count1 AS count1, b.count2 AS count2, b.z AS z
ORDER BY z DESC, partner, relation, side
