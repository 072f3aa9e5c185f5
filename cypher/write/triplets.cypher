// Add signed counts to one relation's edges. Each edge keeps the first few examples from each corpus, in
// order of corpus name; a negative count drops that corpus's examples.
UNWIND range(0, size($head) - 1) AS i
MATCH (head:Word {key: $head[i]})
MATCH (tail:Word {key: $tail[i]})
MERGE (head)-[edge:RELATION {deprel: $deprel[i]}]->(tail)
ON CREATE SET edge.count = $count[i], edge.examples = $examples[i]
ON MATCH SET
  edge.count = edge.count + $count[i],
  edge.examples = [id IN edge.examples WHERE id < $prefix]
    + CASE WHEN $count[i] < 0 THEN []
      ELSE ([id IN edge.examples WHERE id STARTS WITH $prefix] + $examples[i])[..$keep] END
    + [id IN edge.examples WHERE id > $prefix AND NOT id STARTS WITH $prefix]
