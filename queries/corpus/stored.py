"""Reading one revision of a corpus."""

from __future__ import annotations

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from topicgraph.errors import NotFoundError, choices
from topicgraph.queries.corpus.token_blocks import from_blocks, to_dates
from topicgraph.queries.graph import Graph, Row
from topicgraph.queries.packing import unpack
from topicgraph.queries.runs.locks import corpus_scope
from topicgraph.queries.tables.definition import DTYPES
from topicgraph.tokens import Ints, Tokens

DOCUMENTS_PER_READ = 1_000
"""Their texts are in the server's heap together, and each may be a whole paper."""


@dataclass(frozen=True, eq=False)
class StoredCorpus:
    """A revision of a corpus, published or not yet. What is read from it is kept.

    A document's *key* is a number that it keeps for life and that is never reused. Its *row* is
    its position in `tokens`, `keys` and `documents()`, and changes when documents are deleted.
    """

    graph: Graph
    name: str
    node: str
    """The Corpus node's element id."""
    run: str
    id: str
    """The same for all revisions; the start of each document's `tg_key`."""
    revision: int
    next_key: int
    record: dict[str, Any]
    """reading, entity_kinds, entities, cleaning, columns (the file's, with types) and audit."""

    @property
    def scope(self) -> str:
        return corpus_scope(self.name)

    @cached_property
    def tokens(self) -> Tokens:
        """The tokens of all documents; an excluded document has none."""
        blocks = self.graph.read("corpus/read_tokens", corpus=self.node)
        return from_blocks(blocks, self._words["lemmas"], self._words["names"])

    @cached_property
    def keys(self) -> Ints:
        """For each row, its document's key. Keys rise with the rows."""
        return self._column("keys")

    @cached_property
    def word_nodes(self) -> dict[str, str]:
        """The element id of each lemma's Word, in the vocabulary's order."""
        return dict(zip(self._words["lemmas"], self._words["nodes"], strict=True))

    @cached_property
    def _words(self) -> Row:
        return self.graph.read("corpus/read_words", corpus=self.node)[0]

    def rows(self, keys: Ints) -> Ints:
        """The rows of documents that the corpus holds."""
        return np.searchsorted(self.keys, keys)

    def dates(self, keys: Ints) -> tuple[Any, Any]:
        """Some documents' days, NaT for the undated, and their precisions: day, month or year."""
        rows = self.rows(keys)
        return to_dates(self._column("days")[rows], self._column("precisions")[rows])

    def wholes(self, keys: Ints) -> Ints:
        """For some documents, a number that is the same only for the parts of one split text."""
        parents = self._column("wholes")[self.rows(keys)]
        return np.where(parents > 0, -parents, keys)

    def _column(self, name: str) -> Ints:
        blocks = self.graph.read("corpus/read_column", corpus=self.node, column=name)
        return np.concatenate([unpack(block["packed"]) for block in blocks])

    def documents(self, columns: Sequence[str], keys: Any = None) -> pd.DataFrame:
        """Properties of some documents, or of all, in that order. A date is a `datetime.date`.

        The properties are id, name, text, date, date_precision, parent and the file's columns.
        """
        wanted = np.asarray(self.keys if keys is None else keys)
        cells: list[list[Any]] = []
        for start in range(0, len(wanted), DOCUMENTS_PER_READ):
            some = wanted[start : start + DOCUMENTS_PER_READ].tolist()
            [found] = self.graph.read(
                "corpus/read_documents", id=self.id, keys=some, columns=list(columns)
            )
            cells += found["documents"]
        frame = pd.DataFrame(cells, columns=list(columns), dtype=object)
        if "date" in columns:
            days = frame["date"].to_numpy(dtype="datetime64[D]")
            frame["date"] = pd.Series(days.astype(object), dtype=object)
        types = self.record["columns"]
        return frame.astype({name: DTYPES[types[name]] for name in columns if name in types})

    def texts(self, keys: Any) -> list[str]:
        return self.documents(["text"], keys)["text"].tolist()

    def entities(self, kind: str | None = None) -> pd.DataFrame:
        """A row for each entity and each of its documents: kind, name, node, row, mentions.

        `mentions` is 0 where the document is by the entity.
        """
        found = self.graph.read("corpus/read_entities", corpus=self.node, kind=kind)
        frame = pd.DataFrame(found, columns=["kind", "name", "node", "keys", "mentions"])
        frame = frame.explode(["keys", "mentions"], ignore_index=True)
        frame["row"] = self.rows(frame.pop("keys").to_numpy(dtype=np.int64))
        frame["mentions"] = frame["mentions"].astype(np.int64)
        return frame.sort_values(["kind", "name", "row"], ignore_index=True)

    def model_names(self) -> list[str]:
        return [row["name"] for row in self.graph.read("corpus/model_names", corpus=self.node)]


def find_corpus(graph: Graph, name: str) -> StoredCorpus | None:
    for row in graph.read("corpus/open", name=name):
        return StoredCorpus(graph, name, **row | {"record": json.loads(row["record"])})
    return None


def open_corpus(graph: Graph, name: str) -> StoredCorpus:
    corpus = find_corpus(graph, name)
    if corpus is None:
        known = sorted({row["corpus"] for row in graph.read("corpus/list")})
        remedy = f"Stored: {choices(known)}." if known else "Load one with `topicgraph run`."
        raise NotFoundError(f"There is no corpus named {name!r}. {remedy}")
    return corpus
