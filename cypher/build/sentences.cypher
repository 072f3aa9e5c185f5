// These sentences, in the order given.
UNWIND $ids AS id
MATCH (s:Sentence {id: id})
RETURN id, s.forms AS forms, s.lemmas AS lemmas, s.upos AS upos, s.xpos AS xpos, s.feats AS feats,
       s.heads AS heads, s.deprels AS deprels, s.deps AS deps, s.misc AS misc, s.comments AS comments,
       s.extraLines AS extra_lines
