// Give up the right to write.
MATCH (store:Store {id: 'kgcomp'})
SET store.locked = true REMOVE store.locked  // takes the write lock before the lease is read
WITH store WHERE store.writer = $writer
REMOVE store.writer, store.writerUntil
