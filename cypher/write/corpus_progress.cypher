// Add to a corpus's counters. No row means that one of them has moved on already, so the work must not be done again.
MATCH (corpus:Corpus {name: $name})
SET corpus.name = corpus.name  // takes the write lock before the counter is read
WITH corpus WHERE corpus[$counter] = $before
SET corpus.sentences = corpus.sentences + coalesce($add.sentences, 0),
    corpus.tokens = corpus.tokens + coalesce($add.tokens, 0),
    corpus.triplets = corpus.triplets + coalesce($add.triplets, 0),
    corpus.uncounted = corpus.uncounted + coalesce($add.uncounted, 0),
    corpus.rows = corpus.rows + coalesce($add.rows, 0)
RETURN corpus.name AS name
