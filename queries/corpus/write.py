"""Writing a new revision of a corpus."""

from __future__ import annotations

import json
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from topicgraph import progress
from topicgraph.queries.batches import EDGES_PER_BATCH, edge_ends, in_parallel, slices
from topicgraph.queries.corpus.stored import StoredCorpus, open_corpus
from topicgraph.queries.corpus.token_blocks import document_columns, to_blocks
from topicgraph.queries.corpus.write_documents import Contents, cells, write_documents
from topicgraph.queries.graph import Graph
from topicgraph.queries.runs.locks import corpus_scope
from topicgraph.queries.runs.record import make_record
from topicgraph.queries.runs.run import Run, start_run
from topicgraph.tokens import Tokens


@contextmanager
def new_revision(
    graph: Graph, name: str, contents: Contents, previous: StoredCorpus | None
) -> Iterator[Future[StoredCorpus]]:
    """Write a revision in the background, and publish it when the block ends.

    It takes over the models of `previous`. Without one, it replaces any corpus of that name.
    """
    widened = _widened(contents, previous) if previous else []
    with start_run(graph, corpus_scope(name)) as run:
        with ThreadPoolExecutor(1) as pool:
            writing = pool.submit(_write, run, name, contents, previous)
            try:
                yield writing
                corpus = writing.result()
            finally:
                run.stopped.set()
        revises = previous is not None
        run.publish(
            "corpus/publish", corpus=corpus.node, name=name, revises=revises, widened=widened
        )


def delete_corpus(graph: Graph, name: str) -> None:
    with start_run(graph, corpus_scope(name)) as run:
        run.publish("corpus/delete", corpus=open_corpus(graph, name).node)


def _widened(contents: Contents, previous: StoredCorpus) -> list[dict[str, Any]]:
    """The stored documents' values in columns whose type an append has changed, as 7 to "7"."""
    stored = contents.frame.iloc[: len(contents.stored_keys)]
    return [
        {"name": name, "keys": contents.stored_keys.tolist(), "values": cells(stored[name])}
        for name, kind in previous.record["columns"].items()
        if contents.record["columns"][name] != kind
    ]


def _write(run: Run, name: str, contents: Contents, previous: StoredCorpus | None) -> StoredCorpus:
    tokens = contents.tokens
    first_key = previous.next_key if previous else 0
    new_keys = first_key + np.arange(len(contents.frame) - len(contents.stored_keys))
    keys = np.concatenate([contents.stored_keys, new_keys]).astype(np.int64)
    record = make_record(run.graph, **contents.record)
    identity: dict[str, Any] = {
        "id": previous.id if previous else run.id,
        "revision": previous.revision + 1 if previous else 1,
        "next_key": first_key + len(new_keys),
    }
    sizes = {"documents": len(keys), "words": tokens.n_words, "tokens": len(tokens.words)}
    [created] = run.write("corpus/create", record=record, **identity, **sizes)
    corpus = StoredCorpus(
        run.graph, name, created["node"], run.id, record=json.loads(record), **identity
    )
    vars(corpus).update(tokens=tokens, keys=keys)  # Cached properties: this saves reading back.
    with progress.step("Storing documents and words", total=len(keys)) as advance:
        words = _write_words(run, corpus, tokens)
        for number, block in enumerate(to_blocks(tokens, document_columns(contents.frame, keys))):
            run.write("corpus/create_tokens", corpus=corpus.node, number=number, block=block)
        write_documents(run, corpus, contents, words, advance)
    contents.frame = pd.DataFrame()
    pa.default_memory_pool().release_unused()
    _write_bigrams(run, tokens, words)
    if previous:
        for statement in ("corpus/relink_terms", "corpus/relink_features", "corpus/relink_pairs"):
            run.graph.write_in_transactions(statement, run=run.id, previous=previous.node)
    return corpus


def _write_words(run: Run, corpus: StoredCorpus, tokens: Tokens) -> Any:
    columns = {
        "numbers": np.arange(tokens.n_words),
        "lemmas": tokens.lemmas,
        "names": tokens.names,
        "counts": tokens.word_counts,
        "documents": tokens.word_documents,
    }
    nodes = run.create_nodes("corpus/create_words", columns, corpus=corpus.node)
    return np.array(nodes, dtype=object)


def _write_bigrams(run: Run, tokens: Tokens, words: Any) -> None:
    bigrams = tokens.bigrams

    def write(batch: slice) -> None:
        ends = edge_ends(words, bigrams.source[batch], words, bigrams.target[batch])
        run.write("corpus/create_bigrams", **ends, counts=bigrams.count[batch].tolist())
        advance(batch.stop - batch.start)

    with progress.step("Storing bigrams", total=len(bigrams.count)) as advance:
        in_parallel(run, write, slices(len(bigrams.count), EDGES_PER_BATCH))
