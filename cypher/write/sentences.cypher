// Store sentences, one list per CoNLL-U column.
MATCH (corpus:Corpus {name: $corpus})
UNWIND range(0, size($id) - 1) AS i
CREATE (:Sentence {
  id: $id[i], text: $text[i], forms: $forms[i], lemmas: $lemmas[i], upos: $upos[i], xpos: $xpos[i],
  feats: $feats[i], heads: $heads[i], deprels: $deprels[i], deps: $deps[i], misc: $misc[i],
  comments: $comments[i], extraLines: $extra_lines[i]
})-[:IN_CORPUS]->(corpus)
