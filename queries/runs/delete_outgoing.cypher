// Delete some of the edges that leave a run's nodes of one label.
// Parameters: run, most
// Columns: rows
MATCH (:__Label__ {tg_run: $run})-[edge]->()
WITH edge LIMIT $most
CALL (edge) { DELETE edge } IN TRANSACTIONS OF 10000 ROWS
RETURN count(*) AS rows
