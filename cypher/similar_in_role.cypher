// Which words are most like this one within one role, such as the object of a verb?
//
// Takes    :param {word: 'tea/NOUN', relation: 'obj', side: null, other: null, limit: 10}
//          `side` is head or tail; by default, the word's commoner one. `other` asks about that word alone.
// Returns  word1, word2, similarity, side, overlap (the cosine of their partners in the role), shared; best first.
//          similarity is the overlap's cube root times their closeness in meaning and in the learned spaces.
// Needs    `kgcomp lymphocytes`
MATCH (store:Store {id: 'kgcomp'})
MATCH (meaning)<-[:HAS_MEANING]-(word:Word {key: $word})-[link:HAS_LYMPHOCYTE {run: store.thesaurus}]->(cell)
WITH word, [meaning, cell, link] AS own
MATCH (word)-[edge]-(partner:Word) WHERE $relation IN [edge.deprel, split(edge.deprel, ':')[0]]
WITH word, own, partner, CASE word WHEN startNode(edge) THEN 'head' ELSE 'tail' END AS side, sum(edge.count) AS count
WHERE side = coalesce($side, side)
// A partner weighs more the oftener it is seen with the word, and the rarer it is otherwise.
WITH word, own, side, partner, count, log(1 + count) / log(2 + partner.count) AS weight ORDER BY weight DESC, partner.key
WITH word, own, side, sum(count) AS uses, sqrt(sum(weight ^ 2)) AS norm, collect({partner: partner, weight: weight})[..200] AS partners
ORDER BY uses DESC, side LIMIT 1
CALL (word, side, partners) {
  UNWIND partners AS p
  WITH p, p.partner AS partner
  MATCH (partner)-[edge]-(other:Word) WHERE $relation IN [edge.deprel, split(edge.deprel, ':')[0]]
    AND (other = startNode(edge)) = (side = 'head')
    AND CASE WHEN $other IS NULL THEN other <> word AND other.upos = word.upos ELSE other.key = $other END
  WITH other, partner, p.weight AS weight, sum(edge.count) AS count
  WITH other, partner, weight * log(1 + count) / log(2 + partner.count) AS product ORDER BY product DESC, partner.key
  RETURN other, sum(product) AS dot, collect(partner.key)[..5] AS shared
}
MATCH (m)<-[:HAS_MEANING]-(other)-[:HAS_LYMPHOCYTE {run: own[2].run}]->(c)
WITH word, side, norm, other, dot, shared, own[0].tone * m.tone < 0 OR other.key IN own[0].opposites AS opposite,
     [x IN [v IN [[own[0].vector, m.vector], [own[0].senses, m.senses], [own[1].spaces, c.spaces]] |
         2 * vector.similarity.cosine(v[0], v[1]) - 1]
       WHERE x IS NOT NULL | CASE WHEN x > 0 THEN x ELSE 0.0 END] AS cosines
WHERE $other IS NOT NULL OR NOT opposite
WITH word, side, norm, other, dot, shared, reduce(mean = 0.0, x IN cosines | mean + x / size(cosines)) AS closeness
ORDER BY closeness DESC, other.key LIMIT 30 + $limit
CALL (other, side) {
  MATCH (other)-[edge]-(partner:Word) WHERE $relation IN [edge.deprel, split(edge.deprel, ':')[0]]
    AND (other = startNode(edge)) = (side = 'head')
  WITH partner, sum(edge.count) AS count
  RETURN sqrt(sum((log(1 + count) / log(2 + partner.count)) ^ 2)) AS otherNorm
}
WITH word, side, other, shared, closeness, dot / norm / otherNorm AS overlap
RETURN word.key AS word1, other.key AS word2, overlap ^ (1.0 / 3) * closeness AS similarity, side, overlap,
       [key IN shared | CASE side WHEN 'head' THEN '→ ' ELSE '← ' END + $relation + ' ' + key] AS shared
ORDER BY similarity DESC, word2 LIMIT $limit
