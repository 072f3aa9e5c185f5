// The ids of the sentences that start with a prefix.
MATCH (s:Sentence) WHERE s.id STARTS WITH $prefix
RETURN collect(s.id) AS ids
