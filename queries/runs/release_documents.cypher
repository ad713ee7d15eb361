// Detach some documents from a corpus's revision, and delete those that no other revision holds.
// A document that stays loses its edges to this revision's words and entities.
// Parameters: run, most
// Columns: rows
MATCH (:Corpus {tg_run: $run})-[holds:HAS_DOCUMENT]->(document)
WITH holds, document LIMIT $most
CALL (holds, document) {
  WITH holds, document, EXISTS { (document)<-[:HAS_DOCUMENT]-(other:Corpus)
                                 WHERE other.tg_run <> $run } AS kept
  DELETE holds
  WITH document, kept
  CALL (document, kept) {
    WITH document WHERE kept
    MATCH (document)-[edge:KEYWORD|BY|MENTIONS]->({tg_run: $run})
    DELETE edge
  }
  WITH document WHERE NOT kept
  DETACH DELETE document
} IN TRANSACTIONS OF 1000 ROWS
RETURN count(*) AS rows
