// Change stored links, and delete those that nothing supports any more.
UNWIND range(0, size($id) - 1) AS i
MATCH ()-[link]->() WHERE elementId(link) = $id[i]
SET link += $changes[i]
WITH link, i WHERE $changes[i].count = 0
DELETE link
