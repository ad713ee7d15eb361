"""The megabytes that each step moves through a Dask cluster, whose workers are on this machine.

    pip install ".[dask]"
    python benchmarks/cluster.py DATA_FOLDER

It uses the tests' cluster, which reads the byte counts that Linux keeps for each connection.
"""

from __future__ import annotations

import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import numpy as np
import pandas as pd
from harness import ABSTRACTS, options_parser

from topicgraph.analytics.lda import grid
from topicgraph.analytics.lda.chain import Chain
from topicgraph.analytics.networks.weights import BigramIndex, backbones
from topicgraph.cluster.connection import connected
from topicgraph.loader.text.cleaning import Cleaning
from topicgraph.loader.text.tokenize import tokenize
from topicgraph.tokens import Tokens

sys.path.append(str(Path(__file__).resolve().parents[1] / "tests"))
from support.dask_cluster import DaskCluster

TOPICS, SWEEPS, BACKBONES = 120, 5, 24
SETTLING = {16: 100, 4: 20, 1: 40}
"""The sweeps of one document in so many. Counts are sparse, and pack well, only once settled."""


@contextmanager
def counted(cluster: DaskCluster, step: str, times: int = 1) -> Iterator[None]:
    before = cluster.bytes_received()
    yield
    moved = (cluster.bytes_received() - before) / times / 1e6
    print(f"{moved:8.1f} MB  {step}, {len(cluster.processes)} workers", flush=True)


def settled(tokens: Tokens) -> Chain:
    """A chain on the full grid, which a corpus of this size falls just short of."""
    grid.SMALLEST_BLOCK = len(tokens.words) // grid.LONGEST_SIDE**2
    chain = Chain(tokens, np.full(TOPICS, 0.1), 0.01, seed=0)
    for one_in, sweeps in SETTLING.items():
        chain.grow(len(chain.documents) // one_in)
        for _ in range(sweeps):
            chain.sweep()
    return chain


def measure(cluster: DaskCluster, texts: pd.Series) -> None:
    with connected(cluster.address):
        with counted(cluster, "tokenising"):
            tokens = tokenize(texts, Cleaning()).tokens
        with counted(cluster, "counting"):
            _ = tokens.counts, tokens.bigrams
    chain = settled(tokens)
    with connected(cluster.address):
        with counted(cluster, "placing the strips"):
            chain.grow(len(chain.documents))
        with counted(cluster, "one sweep", SWEEPS):
            for _ in range(SWEEPS):
                chain.sweep()
        chain.collect()
        phi, theta = chain.phi()[:BACKBONES], chain.theta()[:, :BACKBONES]
        with counted(cluster, f"{BACKBONES} backbones"):
            list(backbones(BigramIndex(tokens), phi, theta, 0.99))


def main() -> None:
    parser = options_parser(__doc__)
    parser.add_argument("--workers", type=int, default=2)
    options = parser.parse_args()
    texts = pd.concat(pd.read_csv(options.data / file, dtype=str)["text"] for file in ABSTRACTS)
    with tempfile.TemporaryDirectory() as scratch, closing(DaskCluster(scratch)) as cluster:
        cluster.start_workers(*map(str, range(options.workers)))
        measure(cluster, texts.fillna(""))


if __name__ == "__main__":
    main()
