import numpy as np
import pandas as pd
import pytest

from support.corpora import themed_frame
from support.snapshots import snapshot
from topicgraph.errors import InputError, NotFoundError


@pytest.fixture
def model(database, name):
    return database.run(themed_frame(60), name, topics=4, entity="author")


def test_a_name_reaches_every_table_and_can_be_undone(database, name, model):
    before = snapshot(database, name)
    old = model.show("topics", topic=2)["name"][0]
    model.rename({2: "First"})
    model.rename({2: "Second"})
    for table, rows in snapshot(database, name).items():
        if "topic_name" in rows.splitlines()[0] and old in before[table]:
            assert "Second" in rows, table
    model.rename({2: None})
    assert model.show("topics", topic=2)["name"][0] == "First"
    with pytest.raises(InputError, match="both be named"):
        model.rename({3: "First"})
    with pytest.raises(NotFoundError, match="no topic 9"):
        model.rename({1: "Fine", 9: "Missing"})
    with pytest.raises(NotFoundError, match=r"no topic \[1, 2\]"):
        model.merge([1, 2])
    model.rename({2: None})
    assert snapshot(database, name) == before


def test_names_come_from_a_spreadsheet_and_hidden_topics_stay(cli, name, model, tmp_path):
    sheet = tmp_path / "names.csv"
    sheet.write_text("Topic;Name\n1;Één\n2;\n3;=1+1\n", encoding="utf-8-sig")
    cli("hide", name, 3)
    listed = cli("rename", name, "--from", sheet).stdout
    assert "Één" in listed
    assert "=1+1" not in listed
    topics = model.show("topics").set_index("topic")
    assert topics.loc[3, ["name", "hidden"]].tolist() == ["=1+1", True]
    cli("hide", name, 3, "--undo")
    assert not model.show("topics")["hidden"].any()
    assert model.edits()["action"].tolist() == ["hide", "rename", "rename", "unhide"]


def test_a_merge_is_the_sum_of_its_parts_and_can_be_undone(database, name, model):
    model.rename({1: "Kept"})
    before, topics = snapshot(database, name), model.show("topics").set_index("topic")
    theta = model.show("document_topics").pivot(index="id", columns="topic", values="share")
    assert model.merge(1, 3) == [5]
    merged = model.show("topics").set_index("topic")
    assert merged.index.tolist() == [2, 4, 5]
    pd.testing.assert_series_equal(merged.loc[[2, 4], "name"], topics.loc[[2, 4], "name"])
    assert merged.loc[5, "share"] == pytest.approx(topics.loc[[1, 3], "share"].sum())
    np.testing.assert_allclose(model.show("document_topics", topic=5)["share"], theta[1] + theta[3])
    for table in ("topic_words", "topic_periods", "topic_entities", "hierarchy"):
        assert set(model.show(table)["topic"].dropna()) == {2, 4, 5}, table
    assert model.merge(5, undo=True) == [1, 3]
    assert snapshot(database, name) == before


def test_a_refit_keeps_given_names_and_proposes_where_they_fit(database, name, model, capsys):
    def space_topic():
        return model.show("documents", theme="space")["topic"][0]

    model.rename({space_topic(): "Space"})
    for seed in (1, 2):
        database.corpus(name).fit(topics=4, seed=seed)
        assert "'Space'" in capsys.readouterr().err
    proposed = model.proposed_names()
    assert proposed[["name", "topic"]].to_numpy().tolist() == [["Space", space_topic()]]
    model.rename(proposed)
    assert set(model.show("documents", theme="space")["topic_name"]) == {"Space"}
    assert model.proposed_names().empty
