// Add WordNet's words, with the frames that each takes and the fixed expressions that it is part of.
UNWIND range(0, size($key) - 1) AS i
MERGE (word:Word {key: $key[i]})
ON CREATE SET word.lemma = $lemma[i], word.upos = $upos[i], word.count = 0, word.forms = []
SET word.dictionary = CASE WHEN $offered[i] THEN true END, word.uposShare = $share[i],
    word.frames = $frames[i], word.expressions = $expressions[i]
