// Mark a derived step as up to date with the corpora, or not.
MATCH (store:Store {id: 'kgcomp'})
SET store.current = [step IN store.current WHERE step <> $step] + CASE WHEN $current THEN [$step] ELSE [] END
