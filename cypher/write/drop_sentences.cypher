// Delete sentences.
UNWIND $id AS id
MATCH (sentence:Sentence {id: id})
DETACH DELETE sentence
