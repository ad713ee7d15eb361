"""Renaming, merging and hiding topics. Each is an entry in the model's log, and can be undone."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence

import pandas as pd

from topicgraph.analytics.models.edits import Curation, Edit, replay
from topicgraph.errors import InputError, choices
from topicgraph.handles.base import ModelRef
from topicgraph.handles.options import Source, check_name
from topicgraph.queries.models.stored import StoredModel
from topicgraph.queries.models.write import edit_topics


class ModelCuration(ModelRef):
    def rename(self, names: Mapping[int, str | None] | Source) -> None:
        """Name topics, by number or from a table with the columns topic and name.

        None as a name undoes that topic's last rename.
        """
        wanted = names if isinstance(names, Mapping) else _read_names(names)
        with self._writing() as model:
            shown = {topic["number"]: topic["name"] for topic in model.topics()}
            edits = [_renaming(model, number, name) for number, name in wanted.items()]
            _edit(model, [edit for edit in edits if edit.get("name") != shown[edit["topic"]]])

    def proposed_names(self) -> pd.DataFrame:
        """The names given before a refit, each with the new topic that it fits best."""
        from topicgraph.analytics.models.earlier_names import propose_names

        return self._reading(propose_names)

    def hide(self, *topics: int, undo: bool = False) -> None:
        """Leave topics out of the report and the lists. They stay in the tables, flagged."""
        with self._writing() as model:
            for number in topics:
                model.check_topic(number)
            action = "unhide" if undo else "hide"
            _edit(model, [{"action": action, "topic": int(number)} for number in topics])

    def merge(self, *topics: int, undo: bool = False) -> list[int]:
        """Replace topics by their sum, or undo the merge that made one. Returns the new topics."""
        from topicgraph.handles.rebuilding import rebuild

        with self._writing() as model:
            for number in topics:
                model.check_topic(number)
            parts = sorted({int(number) for number in topics})
            if undo:
                merge = _merge_that_made(model, parts)
                labels = dict(zip(merge["parts"], merge["labels"], strict=True))
                rebuild(model, model.matrices, [{"action": "unmerge", "topic": parts[0]}], labels)
                return list(labels)
            merge = _merging(model, parts)
            rebuild(model, model.matrices, [merge])
            return [merge["topic"]]

    def edits(self) -> pd.DataFrame:
        """The log of renames, merges and hidden topics, oldest first."""
        log = self._reading(lambda model: model.edits)
        return pd.DataFrame(log, columns=["action", "topic", "name", "parts"])


def _curation(model: StoredModel, edits: Sequence[Edit] = ()) -> Curation:
    return replay(model.fitted_topics, [*model.edits, *edits])


def _edit(model: StoredModel, edits: Sequence[Edit]) -> None:
    labels = {topic["number"]: topic["tg_label"] for topic in model.topics()}
    properties = _curation(model, edits).properties(labels)
    uses = Counter(topic["name"] for topic in properties.values())
    named = [properties[edit["topic"]]["name"] for edit in edits if "name" in edit["action"]]
    if repeated := [name for name in named if uses[name] > 1]:
        raise InputError(
            f"Two topics would both be named {repeated[0]!r}. Give them different names, or join "
            "them with `topicgraph merge`."
        )
    edit_topics(model, properties, [*model.edits, *edits])


def _renaming(model: StoredModel, number: int, name: str | None) -> Edit:
    model.check_topic(number)
    if name is None:
        if not _curation(model).names[number]:
            raise InputError(f"Topic {number} has not been renamed, so there is nothing to undo.")
        return {"action": "unname", "topic": int(number)}
    name = " ".join(name.split())
    check_name(name, "topic")
    return {"action": "rename", "topic": int(number), "name": name}


def _merging(model: StoredModel, parts: Sequence[int]) -> Edit:
    if not 2 <= len(parts) < len(model.layout):
        raise InputError("A merge takes two or more different topics, but not all of them.")
    labels = {topic["number"]: topic["tg_label"] for topic in model.topics()}
    return {
        "action": "merge",
        "topic": _curation(model).next_number,
        "parts": parts,
        "labels": [labels[part] for part in parts],
    }


def _merge_that_made(model: StoredModel, topics: Sequence[int]) -> Edit:
    merges = _curation(model).merges
    if len(topics) != 1 or topics[0] not in merges:
        made = [number for number in merges if number in model.layout]
        raise InputError(f"To undo a merge, give the one topic that it made: {choices(made)}.")
    return merges[topics[0]]


def _read_names(source: Source) -> dict[int, str]:
    from topicgraph.loader.documents.table import find_column
    from topicgraph.loader.side_tables import read_side_table

    table = read_side_table(source, "topic", "name")
    columns = [find_column(wanted, table.columns) for wanted in ("topic", "name")]
    if None in columns:
        raise InputError(
            f"Names need the columns 'topic' and 'name'; this table has {choices(table.columns)}."
        )
    names: dict[int, str] = {}
    for cell, name in table[columns].dropna(subset=columns[1:]).itertuples(index=False):
        number = str(cell).strip().removesuffix(".0")
        if not str(name).strip():
            continue
        if not number.isdecimal() or int(number) in names:
            raise InputError(f"The name {name!r} needs a topic number of its own, not {cell!r}.")
        names[int(number)] = str(name)
    return names
