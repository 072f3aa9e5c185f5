// Where does the corpus show this word with one of these partners?
//
// Takes    :param {slots: [{word: 'large/ADJ', edges: [{relation: 'amod', side: 'tail', partner: 'company/NOUN'}]}]}
// Returns  slot (its place in the list), head, relation, tail, count, sentence, text: the best attested edge of
//          each slot that has one, with its shortest example
UNWIND range(0, size($slots) - 1) AS i
MATCH (word:Word {key: $slots[i].word}) WHERE word.count > 0
CALL (i, word) {
  UNWIND $slots[i].edges AS edge
  MATCH (partner:Word {key: edge.partner})
  WITH edge, partner, CASE edge.side WHEN 'head' THEN word ELSE partner END AS head,
                      CASE edge.side WHEN 'head' THEN partner ELSE word END AS tail
  MATCH (head)-[triplet]->(tail) WHERE type(triplet) = toUpper(edge.relation)
  // A content word is better evidence than a pronoun.
  RETURN head, triplet, tail ORDER BY partner.upos = 'PRON', triplet.count DESC, partner.key, triplet.deprel LIMIT 1
}
CALL (triplet) {
  UNWIND triplet.examples AS id
  MATCH (sentence:Sentence {id: id})
  RETURN sentence ORDER BY size(sentence.text), id LIMIT 1
}
RETURN i AS slot, head.key AS head, triplet.deprel AS relation, tail.key AS tail, triplet.count AS count,
       sentence.id AS sentence, sentence.text AS text
ORDER BY slot
