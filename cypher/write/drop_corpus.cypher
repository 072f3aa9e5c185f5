// Delete a corpus that has no sentences left.
MATCH (corpus:Corpus {name: $name})
DELETE corpus
