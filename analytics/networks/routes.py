"""The edges of a network that a shortest path can take."""

import numpy as np

from topicgraph.analytics.lda.compiled import kernel
from topicgraph.analytics.networks.network import Network
from topicgraph.tokens import Bools, Floats, Ints

CLEARLY_SHORTER = 1 - 1e-6
"""A detour that is shorter by less might tie with its edge, once a long path's sum is rounded."""


def routes(network: Network) -> Network:
    """The network without its loops, and without edges that a detour by one word beats.

    An edge's length is 1/weight. No shortest path takes such an edge, so betweenness is unchanged.
    Weights are so uneven that most edges go.
    """
    plain = network.keep(network.source != network.target)
    order = np.lexsort((-plain.weight, plain.source))
    starts = np.searchsorted(plain.source[order], np.arange(plain.n_nodes + 1))
    kept = np.empty(len(order), np.bool_)
    kept[order] = _unbeaten(starts, plain.target[order], 1 / plain.weight[order])
    return plain.keep(kept)


@kernel()
def _unbeaten(starts: Ints, target: Ints, length: Floats) -> Bools:
    """Node n has the edges from `starts[n]` to `starts[n + 1]`, the shortest first."""
    kept = np.empty(len(target), np.bool_)
    detour = np.zeros(len(starts))
    for node in range(len(starts) - 1):
        first, end = starts[node], starts[node + 1]
        for edge in range(first, end):
            detour[target[edge]] = np.inf
        for edge in range(first, end):
            for onward in range(starts[target[edge]], starts[target[edge] + 1]):
                both = length[edge] + length[onward]
                if both >= length[end - 1]:
                    break
                detour[target[onward]] = min(detour[target[onward]], both)
        for edge in range(first, end):
            kept[edge] = detour[target[edge]] >= length[edge] * CLEARLY_SHORTER
    return kept
