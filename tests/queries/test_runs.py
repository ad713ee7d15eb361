import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import topicgraph
from support.corpora import themed_frame
from support.snapshots import census, snapshot, write_directly
from topicgraph.errors import ServerError
from topicgraph.queries import schema
from topicgraph.queries.analyses import analyses, new_analysis
from topicgraph.queries.corpus.stored import open_corpus
from topicgraph.queries.runs.clearing import clear
from topicgraph.queries.statements import statement


def test_other_peoples_nodes_survive_and_stay_out_of_sight(database, name):
    theirs = "MATCH (n {owner: $name}) RETURN count(n) AS nodes, sum(COUNT { (n)-->() }) AS edges"
    write_directly(
        database,
        """CREATE (c:Corpus {name: $name})-[:HAS_DOCUMENT]->(d:Document {id: 'd000', text: 'x'}),
                  (c)-[:HAS_WORD]->(w:Word {lemma: 'wheat'}), (c)-[:USES]->(w),
                  (c)-[:HAS_MODEL]->(m:Model {name: $name}), (r:Run {scope: 'corpus ' + $name})
           FOREACH (n IN [c, d, w, m, r] | SET n.owner = $name)""",
        name=name,
    )
    assert name not in set(database.list()["corpus"])
    corpus = database.load(themed_frame(20), name)
    corpus.fit(topics=2)
    corpus.delete_documents(["d000"])
    assert len(corpus.show("documents")) == 19
    corpus.delete()
    assert database.cypher(theirs, name=name).iloc[0].tolist() == [5, 4]


def test_a_run_that_is_going_is_left_alone_and_a_second_writer_waits(database, new_name):
    name, order = new_name(), []
    database.load(themed_frame(20), name)
    corpus = open_corpus(database.graph, name)

    def second_writer():
        with new_analysis(corpus, "note", {"by": "second"}):
            order.append("second")

    with ThreadPoolExecutor(2) as pool, new_analysis(corpus, "note", {"by": "first"}):
        waiting = pool.submit(second_writer)
        pool.submit(database.load, themed_frame(20), new_name()).result()
        assert analyses(corpus) == []
        order.append("first")
    waiting.result()
    assert order == ["first", "second"]
    assert [analysis.settings for analysis in analyses(corpus)] == [{"by": "second"}]


def test_a_run_that_was_cleared_cannot_be_published(database, themed):
    corpus, before = open_corpus(database.graph, themed.corpus), census(database)
    with (
        pytest.raises(ServerError, match="took over"),
        new_analysis(corpus, "note", {}) as analysis,
    ):
        clear(database.graph, analysis.run.id)
    assert census(database) == before


def test_deleting_goes_on_until_nothing_is_left(database, name, monkeypatch):
    monkeypatch.setattr("topicgraph.queries.runs.clearing.ROWS_PER_ROUND", 7)
    before, frame = census(database), themed_frame(20)
    corpus = database.load(frame, name, entity="author")
    corpus.delete_documents(["d000"])
    assert corpus.show("document_entities")["id"].tolist() == frame["id"].tolist()[1:]
    corpus.delete()
    assert census(database) == before


def test_readers_get_a_whole_model_during_refits(database, name):
    corpus = database.load(themed_frame(60), name)
    corpus.fit(topics=2)
    done, sizes = threading.Event(), set()

    def read():
        while not done.wait(0.01):
            rows = corpus.show("document_topics")
            sizes.add((len(rows), round(rows["share"].sum())))

    with ThreadPoolExecutor(1) as pool:
        reading = pool.submit(read)
        try:
            for topics in (3, 2, 3):
                corpus.fit(topics=topics)
        finally:
            done.set()
    reading.result()
    assert sizes == {(120, 60), (180, 60)}


def test_writers_on_different_corpora_get_the_same_answer(database, new_name):
    names = [new_name(), new_name()]
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(lambda name: database.run(themed_frame(40), name, topics=3), names))
    assert snapshot(database, names[0]) == snapshot(database, names[1])


def test_a_newer_schema_is_refused(database):
    database.graph.write("schema/set_version", version=schema.VERSION + 1)
    try:
        with pytest.raises(ServerError, match=f"schema version {schema.VERSION + 1}"):
            topicgraph.connect()
    finally:
        database.graph.write("schema/set_version", version=schema.VERSION)


def test_clearing_looks_for_everything_that_a_run_can_write():
    text = statement("runs/contents")
    assert [kind for kind in schema.RUN_LABELS + schema.RUN_EDGES if f"'{kind}'" not in text] == []
