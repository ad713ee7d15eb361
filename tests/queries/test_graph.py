import gc
import logging
import sys


def test_a_batch_is_freed_without_waiting_for_the_collector(database):
    batch = [[0.5] * 10]
    before = sys.getrefcount(batch[0])
    gc.disable()
    try:
        database.graph.write("corpus/list", batch=batch)
        after = sys.getrefcount(batch[0])
    finally:
        gc.enable()
    assert after == before


def test_a_batch_is_sent_without_being_written_out_for_the_drivers_log(database, caplog):
    with caplog.at_level(logging.DEBUG, "neo4j"):
        database.graph.write("corpus/list", batch=["a private text"] * 3)
    assert "'batch': <3 values>" in caplog.text
    assert "private" not in caplog.text
