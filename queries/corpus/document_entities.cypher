// The table document_entities. Counting through the keys spares a sort of every link.
// Parameters: corpus, limit, and the filters kind and entity
MATCH (corpus:Corpus {tg_key: $corpus})
UNWIND CASE WHEN $entity IS NULL THEN range(0, corpus.tg_next_key - 1) ELSE COLLECT {
  MATCH (corpus)-[:HAS_ENTITY]->({name: $entity})<-[:BY|MENTIONS]-(linked)
  RETURN DISTINCT linked.tg_number AS key ORDER BY key
} END AS key
CALL (corpus, key) {
  MATCH (document:Document {tg_key: corpus.tg_id + '/' + key})
  USING INDEX SEEK document:Document(tg_key)
  MATCH (document)-[link:BY|MENTIONS]->(entity)
  WHERE entity.tg_run = corpus.tg_run
    AND ($kind IS NULL OR entity.kind = $kind) AND ($entity IS NULL OR entity.name = $entity)
  RETURN document.id AS id, entity.kind AS kind, entity.name AS entity, link.count AS mentions
  ORDER BY kind, entity, mentions
}
RETURN id, kind, entity, mentions
LIMIT $limit
