// Take or renew the right to write. No row means that another writer has it.
MATCH (store:Store {id: 'kgcomp'})
SET store.locked = true REMOVE store.locked  // takes the write lock before the lease is read
WITH store, datetime.realtime().epochMillis AS now
WHERE store.writer STARTS WITH $inherit OR ($vacant AND coalesce(store.writerUntil, 0) < now)
SET store.writer = $writer, store.writerUntil = now + $milliseconds
RETURN now
