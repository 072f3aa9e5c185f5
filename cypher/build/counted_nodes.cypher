// Which of these words, forms, relations and patterns are stored, and with what counts.
CALL () {
  UNWIND $names.Word AS name MATCH (node:Word {key: name}) RETURN 'Word' AS label, name, node
  UNION ALL
  UNWIND $names.Form AS name MATCH (node:Form {text: name}) RETURN 'Form' AS label, name, node
  UNION ALL
  UNWIND $names.Relation AS name MATCH (node:Relation {name: name}) RETURN 'Relation' AS label, name, node
  UNION ALL
  UNWIND $names.Pattern AS name MATCH (node:Pattern {signature: name}) RETURN 'Pattern' AS label, name, node
}
RETURN collect(node {label, name, id: elementId(node), .count, .forms, .formCounts, .spellings, .spellingCounts}) AS nodes
