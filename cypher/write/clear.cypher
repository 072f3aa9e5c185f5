// With the last corpus gone, forget the language and all that was derived.
MATCH (store:Store {id: 'kgcomp'}) SET store = store {.id, .format, .current};
MATCH (node:Word|WordVector|Meaning|RoleMap|Model) CALL (node) { DETACH DELETE node } IN TRANSACTIONS OF 2000 ROWS;
