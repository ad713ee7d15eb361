"""Writing much data in many small transactions."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from typing import Any, TypeVar

import numpy as np

from topicgraph.queries.runs.run import Run
from topicgraph.tokens import Ints

EDGES_PER_BATCH = 10_000
"""A larger transaction outlives Java's young garbage collection, and costs more an edge."""
WRITERS = 2

Batch = TypeVar("Batch")
Result = TypeVar("Result")


def slices(size: int, step: int, first: int = 0) -> list[slice]:
    return [slice(*ends) for ends in pairwise([*range(first, size, step), size])]


def in_parallel(
    run: Run, write: Callable[[Batch], Result], batches: Iterable[Batch]
) -> list[Result]:
    """Write batches in any order, so that one is prepared or committed while another runs."""
    with ThreadPoolExecutor(WRITERS) as pool:
        try:
            return list(pool.map(write, batches))
        except BaseException:
            run.stopped.set()
            raise


def edge_ends(
    source_nodes: Any, sources: Ints, target_nodes: Any, targets: Ints
) -> dict[str, list[Any]]:
    """The parameters `nodes`, `sources` and `targets`: each node is sent and looked up once.

    The nodes are arrays of element ids, and the sources and targets are positions in them.
    """
    used_sources, sources = np.unique(sources, return_inverse=True)
    used_targets, targets = np.unique(targets, return_inverse=True)
    return {
        "nodes": [*source_nodes[used_sources], *target_nodes[used_targets]],
        "sources": sources.tolist(),
        "targets": (targets + len(used_sources)).tolist(),
    }
