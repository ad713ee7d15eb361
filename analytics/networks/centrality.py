"""What GDS finds in topic networks: central words and communities."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from topicgraph.analytics.networks.communities import walktrap
from topicgraph.analytics.networks.network import Network
from topicgraph.analytics.networks.routes import routes
from topicgraph.queries.gds import projection
from topicgraph.queries.runs.run import Run
from topicgraph.tokens import Floats, Ints


@dataclass(frozen=True, eq=False)
class Scores:
    """A value for each node of a network."""

    pagerank: Floats
    betweenness: Floats
    community: Ints


def score_networks(run: Run, networks: Sequence[Network], communities: str) -> list[Scores]:
    """Score several networks in one projection, since projecting has a high fixed cost."""
    offsets = np.cumsum([0] + [network.n_nodes for network in networks])
    parts = []
    for position, network in enumerate(networks):
        usable = routes(network)
        kinds = {"BIGRAM": network, "ROUTE": replace(usable, weight=1 / usable.weight)}
        if communities == "leiden":
            kinds["LINK"] = network.undirected()
        parts += [
            _part(edges, kind, position, offsets[position])
            for kind, edges in kinds.items()
            if len(edges.weight)
        ]
    pagerank, betweenness = np.zeros((2, offsets[-1]))
    community = np.arange(offsets[-1]) - offsets[-1]  # Each node starts alone.
    if parts:
        labels = [part["label"] for part in parts if part["type"] == "LINK"]
        settings = {"undirectedRelationshipTypes": ["LINK"] if labels else [], "readConcurrency": 1}
        with projection(run, "networks/project", parts=parts, configuration=settings) as graph:
            _fill(pagerank, run, "networks/pagerank", graph=graph)
            if any(part["type"] == "ROUTE" for part in parts):
                _fill(betweenness, run, "networks/betweenness", graph=graph)
            if labels:
                _fill(community, run, "networks/leiden", graph=graph, labels=labels)
    return [
        Scores(
            pagerank[start:end] / pagerank[start:end].sum(),
            betweenness[start:end],
            community[start:end] if communities == "leiden" else walktrap(network),
        )
        for network, start, end in zip(networks, offsets, offsets[1:], strict=False)
    ]


def _part(network: Network, kind: str, position: int, offset: int) -> dict[str, Any]:
    return {
        "label": f"Topic{position}",
        "type": kind,
        "sources": (network.source + offset).tolist(),
        "targets": (network.target + offset).tolist(),
        "weights": network.weight.tolist(),
    }


def _fill(values: Floats | Ints, run: Run, name: str, /, **parameters: Any) -> None:
    [found] = run.write(name, **parameters)
    values[found["nodes"]] = found["values"]
