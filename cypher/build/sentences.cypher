// A page of sentences, in order of id, from the corpora whose ids start with a prefix.
MATCH (s:Sentence) WHERE s.id > $after AND s.id STARTS WITH $prefix
WITH s ORDER BY s.id LIMIT $limit
RETURN s.id AS id, s.forms AS forms, s.lemmas AS lemmas, s.upos AS upos, s.xpos AS xpos, s.feats AS feats,
       s.heads AS heads, s.deprels AS deprels, s.deps AS deps, s.misc AS misc, s.comments AS comments,
       s.extraLines AS extra_lines
