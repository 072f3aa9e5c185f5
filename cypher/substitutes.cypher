// Which words could replace this one, given the words that it is attached to?
//
// Takes    :param {slots: [{word: 'big/ADJ', edges: [{relation: 'amod', side: 'tail', partner: 'house/NOUN'}], frames: ['attributive'], phrases: ['big house'], sources: ['synonym', 'similar', 'related']}]}
//          `side` is the slot's end of the edge, `frames` are what the context demands, and `phrases` are the runs
//          of words through the slot. Only candidates from `sources` are ranked.
// Returns  slot (its place in the list), key, score, source, the evidence behind the score, and outside English
//          the candidate's attested forms; best first
// Needs    `kgcomp train` and `kgcomp candidates`
MATCH (store:Store {id: 'kgcomp'})
UNWIND range(0, size($slots) - 1) AS i
WITH store, i, $slots[i] AS slot
MATCH (word:Word {key: slot.word})-[:HAS_VECTOR {model: store.model}]->(own)
// A preposition that a well-attested word seldom takes is not its own, so a substitute need not take it either.
WITH store, i, own, word, {
  edges: slot.edges,
  frames: [frame IN slot.frames WHERE word.count < 10 OR frame IN coalesce(word.frames, []) OR NOT frame STARTS WITH 'prep ']
} AS demands, COLLECT {
  MATCH (word)-[link:SUBSTITUTE {run: store.candidates}]->() WHERE link.source IN slot.sources RETURN link
} AS links
WHERE size(links) > 0
// Each edge's map turns the partner's vector into a direction, and a word's association with that partner is its
// own vector's dot product with the direction: two norms times a cosine, which Neo4j gives as (1 + cosine) / 2.
// The paper's model first passes each vector through its role's sigmoid layer.
WITH store, i, demands.frames AS frames, own, word, links, COLLECT {
  UNWIND demands.edges AS edge
  MATCH (:Word {key: edge.partner})-[:HAS_VECTOR {model: store.model}]->(partner)
  MATCH (map:RoleMap {model: store.model, role: edge.relation + ':' + edge.side})
  WITH partner {.vector, .norm} AS p, properties(map) AS m, range(0, size(map.norms) - 1) AS rows,
       edge.relation + CASE edge.side WHEN 'head' THEN ':tail' ELSE ':head' END AS partnerRole
  WITH m, rows, CASE WHEN m.layerNorms IS NULL THEN p.vector ELSE COLLECT {
    MATCH (o:RoleMap {model: m.model, role: partnerRole})
    UNWIND rows AS row
    RETURN 1 / (1 + exp(-p.norm * o.layerNorms[row] * (2 * vector.similarity.cosine(o['layer' + row], p.vector) - 1)))
  } END AS vector
  WITH m, rows, vector, sqrt(reduce(total = 0.0, x IN vector | total + x * x)) AS norm
  WITH CASE WHEN m.layerNorms IS NOT NULL THEN m END AS layer, [row IN rows |
    norm * m.norms[row] * (2 * vector.similarity.cosine(m['row' + row], vector) - 1)] AS direction
  RETURN {layer: layer, direction: direction, norm: sqrt(reduce(total = 0.0, x IN direction | total + x * x))}
} AS edges
WITH store, i, frames, word, links, [v IN [own {.vector, .norm}] + COLLECT {
  UNWIND links AS link
  WITH endNode(link) AS candidate
  RETURN [(candidate)-[:HAS_VECTOR {model: store.model}]->(v) | v {.vector, .norm}][0]
} | reduce(mean = 0.0, e IN edges | mean + CASE
  WHEN e.layer IS NULL THEN v.norm * e.norm * (2 * vector.similarity.cosine(v.vector, e.direction) - 1)
  ELSE reduce(total = 0.0, row IN range(0, size(e.direction) - 1) | total + e.direction[row] * (1 / (1 + exp(-v.norm
    * e.layer.layerNorms[row] * (2 * vector.similarity.cosine(e.layer['layer' + row], v.vector) - 1)))))
END / size(edges))] AS associations
UNWIND range(0, size(links) - 1) AS j
WITH store, i, frames, word, links[j] AS link, endNode(links[j]) AS candidate,
     associations[0] AS original, associations[j + 1] AS association
WHERE association IS NOT NULL
WITH store, i, word, original, link, candidate, association, all(frame IN frames WHERE frame IN candidate.frames) AS fits
WITH i, word, original, collect(link {
  .source, .meaning, .cosine, .senses, .overlap, .reverseOverlap, key: candidate.key, association: association, fits: fits,
  inflections: coalesce(candidate.inflections, []), inflected: coalesce(candidate.inflected, []),
  odds: store.bias + store.meaningWeight * link.meaning + store.associationWeight * association
    + store.originalWeight * original + CASE WHEN fits THEN store.fitsWeight ELSE 0 END
}) AS found
// Collecting makes `expressions` the last thing read: after a long list, every short one costs Neo4j as much.
UNWIND [any(phrase IN $slots[i].phrases WHERE phrase IN coalesce(word.expressions, []))] AS inExpression
UNWIND found AS c
RETURN i AS slot, c.key AS key, 1 / (1 + exp(-c.odds)) AS score, c.source AS source, c.meaning AS meaning,
       c.association AS association, original, c.fits AS fits, inExpression, c.cosine AS cosine, c.senses AS senses,
       c.overlap AS overlap, c.reverseOverlap AS reverseOverlap, c.inflections AS inflections, c.inflected AS inflected
ORDER BY slot, score DESC, key
