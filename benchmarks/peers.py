"""Other libraries' topic models, timed, with their results over topicgraph's tokens."""

from __future__ import annotations

import time
import warnings
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from topicgraph.analytics.lda.result import Fit, normalise
from topicgraph.tokens import Tokens

ALPHA, BETA = 0.1, 0.01
"""tomotopy's default priors. It goes on to learn alpha, and keeps beta."""


@dataclass(frozen=True)
class Timed:
    fit: Fit
    seconds: float
    cpu_seconds: float


def timed(fit: Callable[[], Fit]) -> Timed:
    wall, cpu = time.perf_counter(), time.process_time()
    result = fit()
    return Timed(result, time.perf_counter() - wall, time.process_time() - cpu)


def tomotopy_lda(
    tokens: Tokens, topics: int, *, sweeps: int = 500, workers: int = 2, seed: int = 0
) -> Timed:
    """tomotopy with its defaults. Only training is timed, not handing over the words."""
    import tomotopy

    from topicgraph.analytics.lda.engines import add_documents, read_tomotopy

    model = tomotopy.LDAModel(k=topics, alpha=ALPHA, eta=BETA, seed=seed)
    add_documents(model, tokens)
    wall, cpu = time.perf_counter(), time.process_time()
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "The training result may differ")
        model.train(sweeps, workers=workers)
    wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
    alpha = np.array(model.alpha, np.float64)
    curve = [{"sweep": sweeps, "share_of_documents": 1.0, "log_likelihood": model.ll_per_word}]
    record = {"engine": "tomotopy", "seed": seed, "beta": BETA, "sweeps": sweeps, "curve": curve}
    return Timed(Fit(*read_tomotopy(model, tokens, alpha), alpha, record), wall, cpu)


def gensim_lda(tokens: Tokens, topics: int, *, seed: int = 0) -> Timed:
    """gensim's online variational LDA, as `--engine gensim` runs it."""
    from topicgraph.analytics.lda.engines import fit_topics

    return timed(lambda: fit_topics(tokens, topics, engine="gensim", seed=seed))


def gensim_multicore(tokens: Tokens, topics: int, *, seed: int = 0) -> Timed:
    """LdaMulticore with five passes, and the one worker beside the master that suits two cores."""
    from gensim.matutils import Sparse2Corpus
    from gensim.models import LdaMulticore

    corpus = list(Sparse2Corpus(tokens.counts, documents_columns=False))
    settings = {"workers": 1, "passes": 5, "eval_every": None, "random_state": seed}
    wall, cpu = time.perf_counter(), time.process_time()
    model = LdaMulticore(corpus, topics, dict(enumerate(tokens.lemmas)), **settings)
    wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
    theta = normalise(model.inference(corpus)[0])
    return Timed(Fit(model.get_topics(), theta, model.alpha, {}), wall, cpu)


def bertopic(texts: list[str], tokens: Tokens) -> Timed:
    """BERTopic's default pipeline, less the loading of its model. An outlier has no topic.

    By default its top words are mostly stop words. So that coherence can be compared, its own
    weighting of its own clusters is applied to topicgraph's tokens instead.
    """
    from bertopic import BERTopic
    from bertopic.vectorizers import ClassTfidfTransformer
    from joblib.externals.loky import get_reusable_executor
    from scipy.sparse import csr_matrix
    from sentence_transformers import SentenceTransformer

    model = BERTopic(embedding_model=SentenceTransformer("sentence-transformers/all-MiniLM-L6-v2"))
    wall, cpu = time.perf_counter(), time.process_time()
    clusters = np.array(model.fit_transform(texts)[0])
    wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
    # This process could not end before HDBSCAN's idle workers, which wait for five minutes.
    get_reusable_executor(reuse=True).shutdown()
    members = clusters[:, None] == np.arange(-1, clusters.max() + 1)
    counts = csr_matrix(members.T, dtype=float) @ csr_matrix(tokens.counts)
    phi = ClassTfidfTransformer().fit_transform(counts).toarray()[1:]
    return Timed(Fit(phi, members[:, 1:], np.ones(len(phi)), {}), wall, cpu)
