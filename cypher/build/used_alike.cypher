// These words' neighbours by the lymphocyte measure, for those that are used often enough for it to mean something.
UNWIND $keys AS key
MATCH (:Word {key: key})-[:HAS_MEANING]->(meaning) WHERE meaning.evidence >= 0.2
RETURN collect([key, meaning.usedAlike]) AS words
