"""Deleting, in batches, everything that a failed or replaced run wrote."""

from contextlib import suppress

from topicgraph.errors import MissingGdsError
from topicgraph.queries.graph import Graph
from topicgraph.queries.schema import RUN_EDGES, RUN_LABELS

ROWS_PER_ROUND = 500_000
"""Neo4j finds all of a statement's edges, and holds them in its heap, before it deletes any."""


def clear_scope(graph: Graph, scope: str) -> None:
    """Clear every unfinished run of a scope. The caller holds its lock, so none is still going."""
    for row in graph.read("runs/unfinished"):
        if row["scope"] == scope:
            clear(graph, row["run"])


def clear(graph: Graph, run: str) -> None:
    """Delete a run and those that it owns. Its Run node goes last, so that this can be resumed."""
    graph.write("runs/abandon", run=run)
    with suppress(MissingGdsError):
        graph.read("gds/drop_all", prefix=projection_prefix(run))
    [found] = graph.read("runs/contents", run=run)
    if "Corpus" in found["labels"]:
        _in_rounds(graph, "runs/release_documents", run=run)
    for owned in set(found["owned"]) - {run, None}:
        clear(graph, owned)
    for label in RUN_EDGES:
        if label in found["labels"]:
            graph.write_in_transactions("runs/delete_edges", label=label, run=run)
    for label in RUN_LABELS:
        if label in found["labels"]:
            _delete_nodes(graph, label, run)
    graph.write("runs/forget", run=run)


def projection_prefix(run: str) -> str:
    return f"topicgraph-{run}-"


def _delete_nodes(graph: Graph, label: str, run: str) -> None:
    # Edges go first, since one node may have more of them than a transaction should hold.
    _in_rounds(graph, "runs/delete_outgoing", label=label, run=run)
    if label in ("Word", "Entity", "Topic"):
        _in_rounds(graph, "runs/delete_incoming", label=label, run=run)
    graph.write_in_transactions("runs/delete_nodes", label=label, run=run)


def _in_rounds(graph: Graph, name: str, /, **parameters: str) -> None:
    rows = ROWS_PER_ROUND
    while rows == ROWS_PER_ROUND:
        [done] = graph.write_in_transactions(name, most=ROWS_PER_ROUND, **parameters)
        rows = done["rows"]
