"""Writing a model."""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

import numpy as np

from topicgraph import progress
from topicgraph.queries.batches import EDGES_PER_BATCH, in_parallel, slices
from topicgraph.queries.corpus.stored import StoredCorpus
from topicgraph.queries.graph import Execute
from topicgraph.queries.models.matrices import (
    PHI_TYPE,
    THETA_TYPE,
    Layout,
    Matrices,
    exact_shares,
    is_about,
)
from topicgraph.queries.models.stored import StoredModel
from topicgraph.queries.packing import pack
from topicgraph.queries.runs.record import make_record
from topicgraph.queries.runs.run import Run, start_run

SHARES_PER_BLOCK = 120_000


@contextmanager
def new_model(
    corpus: StoredCorpus,
    name: str,
    matrices: Matrices,
    layout: Layout,
    record: Mapping[str, Any],
    revision: int,
    edits: Sequence[Mapping[str, Any]] = (),
) -> Iterator[tuple[Run, StoredModel]]:
    """Write a model's matrices and topics; it replaces the one of that name when the block ends."""
    matrices = replace(matrices, theta=matrices.theta.astype(THETA_TYPE, copy=False))
    with start_run(corpus.graph, corpus.scope) as run:
        recorded = make_record(corpus.graph, **record)
        [created] = run.write(
            "models/create",
            engine=record["fit"]["engine"],
            revision=revision,
            record=recorded,
            edits=json.dumps(edits),
            lemmas=list(matrices.lemmas),
            names=list(matrices.names),
            alpha=matrices.alpha.tolist(),
            topics=[
                {
                    "number": number,
                    "columns": columns,
                    "weights": matrices.weights(columns).tolist(),
                }
                for number, columns in layout.items()
            ],
        )
        parsed = json.loads(recorded), [dict(edit) for edit in edits]
        model = StoredModel(corpus, name, created["node"], run.id, revision, *parsed)
        vars(model)["matrices"] = matrices  # Fills the cached property, which saves reading back.
        with progress.step("Storing the topics' shares"):
            _write_blocks(run, model.node, matrices)
            _write_about(run, model)
        yield run, model
        run.publish("models/publish", corpus=corpus.node, model=model.node, name=name)


def set_topics(run: Run, model: StoredModel, properties: Mapping[int, Mapping[str, Any]]) -> None:
    """Set properties on the topics of an unpublished model, by number."""
    run.write("models/set_topics", model=model.node, topics=_changes(properties))


def edit_topics(
    model: StoredModel,
    properties: Mapping[int, Mapping[str, Any]],
    edits: Sequence[Mapping[str, Any]],
) -> None:
    """Change a published model's topics and its log, in one transaction."""

    def edit(execute: Execute) -> None:
        execute("models/set_topics", model=model.node, topics=_changes(properties))
        execute("models/set_edits", model=model.node, edits=json.dumps(edits))

    model.graph.transact(edit)


def _changes(properties: Mapping[int, Mapping[str, Any]]) -> list[dict[str, Any]]:
    return [{"number": number, "values": dict(values)} for number, values in properties.items()]


def delete_model(model: StoredModel) -> None:
    with start_run(model.graph, model.scope) as run:
        run.publish("models/delete", model=model.node)


def _write_blocks(run: Run, model: str, matrices: Matrices) -> None:
    step = max(1, SHARES_PER_BLOCK // len(matrices.phi))

    def write_phi(rows: slice) -> None:
        [row] = matrices.phi[rows]
        block = {"values": row.tolist(), "packed_values": pack(row, PHI_TYPE)}
        none = {"keys": None, "packed_keys": None}
        run.write(
            "models/create_block", model=model, kind="phi", number=rows.start, **block, **none
        )

    def write_theta(rows: slice) -> None:
        theta, keys = matrices.theta[rows], matrices.keys[rows]
        run.write(
            "models/create_block",
            model=model,
            kind="theta",
            number=rows.start // step,
            values=exact_shares(theta).ravel().tolist(),
            keys=keys.tolist(),
            packed_values=pack(theta, THETA_TYPE),
            packed_keys=pack(keys),
        )

    in_parallel(run, write_phi, slices(len(matrices.phi), 1))
    in_parallel(run, write_theta, slices(len(matrices.keys), step))


def _write_about(run: Run, model: StoredModel) -> None:
    current, topics = model.current, [topic["node"] for topic in model.topics()]

    def write(batch: slice) -> None:
        theta = current.theta[batch]
        rows, columns = np.nonzero(is_about(theta))
        run.write(
            "models/create_about",
            id=model.corpus.id,
            topics=topics,
            keys=current.keys[batch].tolist(),
            bounds=np.searchsorted(rows, np.arange(len(theta) + 1)).tolist(),
            columns=columns.tolist(),
            shares=exact_shares(theta)[rows, columns].tolist(),
            leads=(theta.argmax(axis=1)[rows] == columns).tolist(),
        )

    in_parallel(run, write, slices(len(current.keys), EDGES_PER_BATCH // 2))
