"""Writing a revision's documents, with their keywords and their links to entities."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd

from topicgraph.progress import Advance
from topicgraph.queries.batches import edge_ends, in_parallel, slices
from topicgraph.queries.corpus.stored import StoredCorpus
from topicgraph.queries.runs.run import Run
from topicgraph.tokens import Floats, Ints, Tokens

DOCUMENTS_PER_BATCH = 1_000
CHARACTERS_PER_BATCH = 2_000_000


@dataclass
class Contents:
    """All that a revision holds. Its first rows may be documents that are stored already."""

    frame: pd.DataFrame
    """Emptied once it is written, since the texts are the largest thing in memory."""
    stored_keys: Ints
    excluded: list[str | None]
    tokens: Tokens
    keywords: Callable[[slice], tuple[Ints, Ints, Floats]]
    """For some rows: positions among them, words and TF-IDF."""
    entities: pd.DataFrame
    """The columns row, kind, name and mentions, which is 0 where the document is by the entity."""
    record: dict[str, Any]


def write_documents(
    run: Run, corpus: StoredCorpus, contents: Contents, words: Any, advance: Advance
) -> None:
    """`words` holds the element id of each word of the vocabulary."""
    entities, links = _write_entities(run, corpus, contents.entities)

    def write(rows: slice) -> None:
        documents = np.array(_write_nodes(run, corpus, contents, rows), dtype=object)
        positions, chosen, tfidf = contents.keywords(rows)
        ends = edge_ends(documents, positions, words, chosen)
        run.write("corpus/create_keywords", **ends, tfidf=tfidf.tolist())
        first, last = np.searchsorted(links["row"], [rows.start, rows.stop])
        if first < last:
            row, entity, mentions = (links[name][first:last] for name in links)
            ends = edge_ends(documents, row - rows.start, entities, entity)
            run.write("corpus/link_entities", **ends, mentions=mentions.tolist())
        advance(len(documents))

    in_parallel(run, write, _batches(contents))


def cells(column: pd.Series) -> list[Any]:
    values: list[Any] = column.astype(object).where(column.notna(), None).tolist()
    return values


def _batches(contents: Contents) -> list[slice]:
    old, size = len(contents.stored_keys), len(contents.frame)
    texts: pd.DataFrame = contents.frame.iloc[old:].select_dtypes("string")
    lengths = sum(texts[name].str.len().fillna(0).to_numpy(dtype=np.int64) for name in texts)
    load = np.cumsum(np.maximum(lengths, CHARACTERS_PER_BATCH // DOCUMENTS_PER_BATCH))
    firsts = np.flatnonzero(np.diff(load // CHARACTERS_PER_BATCH, prepend=-1)) + old
    new = [slice(*ends) for ends in pairwise([*firsts.tolist(), size])]
    return slices(old, DOCUMENTS_PER_BATCH) + new


def _write_nodes(run: Run, corpus: StoredCorpus, contents: Contents, rows: slice) -> list[str]:
    columns: dict[str, Any] = {"keys": corpus.keys[rows], "excluded": contents.excluded[rows]}
    statement = "corpus/keep_documents"
    if rows.start >= len(contents.stored_keys):
        statement = "corpus/create_documents"
        columns["documents"] = _properties(contents.frame.iloc[rows])
    return run.create_nodes(statement, columns, corpus=corpus.node, id=corpus.id)


def _properties(frame: pd.DataFrame) -> list[dict[str, Any]]:
    columns = {str(name): cells(column) for name, column in frame.items()}
    columns["date"] = [day and day.isoformat() for day in columns["date"]]
    return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]


def _write_entities(
    run: Run, corpus: StoredCorpus, links: pd.DataFrame
) -> tuple[Any, dict[str, Ints]]:
    """Returns their element ids, and the links' row, entity and mentions, ordered by row."""
    links = links.sort_values("row", kind="stable")
    groups = links.groupby(["kind", "name"], sort=True)
    sizes = groups["row"].nunique().reset_index()
    columns = {"kinds": sizes["kind"], "names": sizes["name"], "documents": sizes["row"]}
    nodes = run.create_nodes("corpus/create_entities", columns, corpus=corpus.node)
    numbers = {"row": links["row"], "entity": groups.ngroup(), "mentions": links["mentions"]}
    arrays = {name: column.to_numpy(dtype=np.int64) for name, column in numbers.items()}
    return np.array(nodes, dtype=object), arrays
