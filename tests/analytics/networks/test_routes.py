import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from topicgraph.analytics.networks.network import Network
from topicgraph.analytics.networks.routes import routes


def network(lengths):
    first, second = np.array(list(lengths)).T
    return Network.of_edges(first, second, 1 / np.array(list(lengths.values()), float))


def pairs(found):
    return set(zip(found.source.tolist(), found.target.tolist(), strict=True))


def test_loops_and_beaten_edges_go_and_an_edge_that_ties_with_its_detour_stays():
    lengths = {(0, 1): 1, (1, 2): 1, (0, 2): 4, (2, 3): 1, (1, 3): 2, (3, 3): 1, (2, 0): 64}
    assert pairs(routes(network(lengths))) == set(lengths) - {(0, 2), (3, 3)}


NODE = st.integers(0, 7)


@given(st.dictionaries(st.tuples(NODE, NODE), st.sampled_from([1, 2, 4, 8, 64]), min_size=1))
def test_betweenness_is_unchanged(lengths):
    whole = network(lengths)
    before, after = (
        each.to_igraph(directed=True).betweenness(weights=(1 / each.weight).tolist() or None)
        for each in (whole, routes(whole))
    )
    np.testing.assert_allclose(after, before)
