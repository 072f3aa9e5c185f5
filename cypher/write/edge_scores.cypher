// Score the edges that these words head. Each word's map goes from 'TYPE tail' to [score, association].
UNWIND range(0, size($head) - 1) AS i
MATCH (:Word {key: $head[i]})-[edge]->(tail:Word) WHERE edge.deprel IS NOT NULL
WITH edge, $values[i][type(edge) + ' ' + tail.key] AS pair
SET edge.score = pair[0], edge.association = pair[1], edge.model = $model
