// A revision's entities, each with its documents' keys and how often they mention it.
// Parameters: corpus, kind (null for all)
// Columns: kind, name, node, keys, mentions
MATCH (corpus)-[:HAS_ENTITY]->(entity)
WHERE elementId(corpus) = $corpus AND ($kind IS NULL OR entity.kind = $kind)
CALL (entity) {
  MATCH (entity)<-[link:BY|MENTIONS]-(document)
  RETURN collect(document.tg_number) AS keys, collect(coalesce(link.count, 0)) AS mentions
}
RETURN entity.kind AS kind, entity.name AS name, elementId(entity) AS node, keys, mentions
