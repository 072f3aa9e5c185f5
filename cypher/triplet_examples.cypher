// Where does the corpus show these two words in this relation?
//
// Takes    :param {head: 'drink/VERB', relation: 'obj', tail: 'water/NOUN'}
// Returns  deprel, count, sentence, text: the first three sentences of each corpus
MATCH (:Word {key: $head})-[edge]->(:Word {key: $tail}) WHERE toLower($relation) IN [edge.deprel, split(edge.deprel, ':')[0]]
UNWIND edge.examples AS id
MATCH (sentence:Sentence {id: id})
RETURN edge.deprel AS deprel, edge.count AS count, id AS sentence, sentence.text AS text
ORDER BY count DESC, deprel
