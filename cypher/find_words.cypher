// Which stored word does a spelling stand for, as a lemma or an inflected form?
//
// Takes    :param {words: [{text: 'bought'}, {text: 'drink', role: 'obj:tail'}, {text: 'drink', upos: 'VERB'}]}
//          `text` is in lower case. With a `role`, the trained model says which word fits it best.
// Returns  text, key, count, hasVector (a row for each word, in order; key is null if there is none)
MATCH (store:Store {id: 'kgcomp'})
UNWIND range(0, size($words) - 1) AS i
WITH store.model AS model, i, $words[i] AS typed
OPTIONAL MATCH (map:RoleMap {model: model, role: typed.role})
CALL (model, typed, map) {
  CALL (typed) {
    MATCH (word:Word) WHERE word.key STARTS WITH typed.text + '/' AND word.key = typed.text + '/' + word.upos
    RETURN word, word.count AS uses, 1 AS isLemma
    UNION
    MATCH (:Form {text: typed.text})-[use:FORM_OF]->(word)
    RETURN word, use.count AS uses, 0 AS isLemma
  }
  WITH word, uses, isLemma WHERE word.upos = coalesce(typed.upos, word.upos)
  WITH word, isLemma, log(uses + 0.5) + coalesce(
    [(word)-[:HAS_VECTOR {model: model}]->(v) | v.priors[map.index]][0] - log(word.count + 0.5), 0) AS fit
  // `buy/VERB` is a key, so it names that word even if it is also a form of another.
  ORDER BY isLemma * CASE WHEN typed.upos IS NULL THEN 0 ELSE 1 END DESC, fit DESC, coalesce(word.uposShare, 0) DESC, word.key
  RETURN collect(word)[0] AS best
}
RETURN typed.text AS text, best.key AS key, best.count AS count,
       EXISTS { (best)-[:HAS_VECTOR {model: model}]->() } AS hasVector
ORDER BY i
