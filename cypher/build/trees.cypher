// The bare trees of these sentences.
UNWIND $ids AS id
MATCH (s:Sentence {id: id})
RETURN collect([s.upos, s.heads, s.deprels]) AS trees
