// For each slot, in order: the commonest modifiers of its head in its relation and part of speech,
// unless its own word is part of a fixed expression.
MATCH (store:Store {id: 'kgcomp'})
UNWIND range(0, size($slots) - 1) AS i
WITH store, i, $slots[i] AS slot
RETURN COLLECT {
  MATCH (own:Word {key: slot.word}) WHERE none(phrase IN slot.phrases WHERE phrase IN coalesce(own.expressions, []))
  MATCH (:Word {key: slot.head})-[edge {deprel: slot.deprel}]->(tail:Word {upos: slot.upos})
  RETURN edge {.count, .examples, tail: tail.key, association: CASE edge.model WHEN store.model THEN edge.association END}
  ORDER BY edge.count DESC, tail.key LIMIT 12
} AS edges
ORDER BY i
