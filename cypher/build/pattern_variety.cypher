// For each relation, its number of patterns, and how many different words top and govern one on average.
MATCH (pattern:Pattern)
RETURN pattern.relation AS relation, count(*) AS patterns,
       sum(COUNT { (pattern)-[:ROOTED_AT]->() }) * 1.0 / count(*) AS meanRoots,
       sum(COUNT { (pattern)-[:GOVERNED_BY]->() }) * 1.0 / count(*) AS meanGovernors
