// Add a batch to a corpus's totals. No row means that the batch is already in, so it must not count again.
MATCH (corpus:Corpus {name: $name})
SET corpus.name = corpus.name  // takes the write lock before the totals are read
WITH corpus WHERE corpus.sentences = $before
SET corpus.sentences = corpus.sentences + $sentences,
    corpus.tokens = corpus.tokens + $tokens,
    corpus.triplets = corpus.triplets + $tokens - $sentences
RETURN corpus.sentences AS sentences
