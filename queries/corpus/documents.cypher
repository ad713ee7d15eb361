// The table documents. Counting through the keys spares a sort of every document.
// Parameters: corpus, model, limit, and the filters id and topic
MATCH (corpus:Corpus {tg_key: $corpus})
WITH corpus, head(COLLECT {
  MATCH (corpus)-[:HAS_MODEL]->(model {name: $model}) RETURN model.tg_run
}) AS run
UNWIND range(0, corpus.tg_next_key - 1) AS key
CALL (corpus, run, key) {
  MATCH (document:Document {tg_key: corpus.tg_id + '/' + key})
  USING INDEX SEEK document:Document(tg_key)
  WHERE ($id IS NULL OR document.id = $id) AND ($topic IS NULL OR EXISTS {
    (document)-[:ABOUT {leads: true}]->({number: $topic, tg_run: run})
  })
  WITH document LIMIT 1
  MATCH (document)<-[holds:HAS_DOCUMENT]-(corpus)
  RETURN holds, document
}
WITH run, holds, document LIMIT $limit
OPTIONAL MATCH (document)-[:ABOUT {leads: true}]->(topic {tg_run: run})
WITH holds, document, topic,
     CASE WHEN document.date_precision <> 'year' THEN document.date END AS precise
RETURN document.id AS id, document.name AS name, document.date AS date,
       document.date.year AS year, precise.quarter AS quarter, precise.month AS month,
       document.date_precision AS date_precision, document.parent AS parent,
       document.text AS text, holds.excluded AS excluded,
       topic.number AS topic, topic.name AS topic_name,
       document {.*, text: null, name: null, date: null, tg_key: null, tg_number: null} AS columns
