"""Reading a model."""

from __future__ import annotations

import json
from collections.abc import Hashable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from topicgraph.errors import NotFoundError, choices
from topicgraph.queries.corpus.stored import StoredCorpus
from topicgraph.queries.graph import Graph, Row
from topicgraph.queries.models.matrices import (
    PHI_TYPE,
    THETA_TYPE,
    Layout,
    Matrices,
    TopicModel,
    topic_model,
)
from topicgraph.queries.packing import unpack

__all__ = ["StoredModel", "TopicModel", "find_model", "open_model"]


@dataclass(frozen=True, eq=False)
class StoredModel:
    """A model, published or not yet. What is read from it is kept."""

    corpus: StoredCorpus
    name: str
    node: str
    """The Model node's element id."""
    run: str
    revision: int
    """The corpus's revision that it was fitted on."""
    record: dict[str, Any]
    """settings, fit (the engine's own record), networks, cleaning, audit, versions, written."""
    edits: list[dict[str, Any]]
    """The log of renames, merges and hidden topics."""

    @property
    def graph(self) -> Graph:
        return self.corpus.graph

    @property
    def scope(self) -> str:
        return self.corpus.scope

    @property
    def stale(self) -> bool:
        return self.revision != self.corpus.revision

    @property
    def fitted_topics(self) -> int:
        """How many topics there were before any merge."""
        return sum(len(columns) for columns in self.layout.values())

    def topics(self) -> list[Row]:
        """Each Topic's properties and its element id, `node`, by rising number."""
        return [row["topic"] for row in self.graph.read("models/read_topics", model=self.node)]

    def check_topic(self, number: int) -> None:
        if not isinstance(number, Hashable) or number not in self.layout:
            shown = repr(number) if isinstance(number, str) else number
            raise NotFoundError(
                f"The model {self.name!r} has no topic {shown}. "
                f"Its topics are {choices(self.layout)}."
            )

    @cached_property
    def layout(self) -> Layout:
        return {topic["number"]: topic["tg_columns"] for topic in self.topics()}

    @cached_property
    def matrices(self) -> Matrices:
        [head] = self.graph.read("models/read_vocabulary", model=self.node)
        phi, theta = (
            self.graph.read("models/read_blocks", model=self.node, kind=kind)
            for kind in ("phi", "theta")
        )
        keys = np.concatenate([unpack(block["keys"]) for block in theta]).astype(np.int64)
        shares = np.concatenate([unpack(block.pop("values"), THETA_TYPE) for block in theta])
        return Matrices(
            lemmas=head["lemmas"],
            names=head["names"],
            keys=keys,
            phi=np.array([unpack(block["values"], PHI_TYPE) for block in phi]),
            theta=shares.reshape(len(keys), -1),
            alpha=np.array(head["alpha"]),
        )

    @cached_property
    def current(self) -> TopicModel:
        """What the methods work on."""
        return topic_model(self.matrices, self.layout, self.corpus.tokens, self.corpus.keys)


def find_model(corpus: StoredCorpus, name: str) -> StoredModel | None:
    for row in corpus.graph.read("models/open", corpus=corpus.node, name=name):
        parsed = {key: json.loads(row[key]) for key in ("record", "edits")}
        return StoredModel(corpus, name, **row | parsed)
    return None


def default_model_name(corpus: StoredCorpus) -> str:
    """The model named after the corpus, or else its only one."""
    names = corpus.model_names()
    return names[0] if len(names) == 1 else corpus.name


def open_model(corpus: StoredCorpus, name: str | None = None) -> StoredModel:
    name = name or default_model_name(corpus)
    model = find_model(corpus, name)
    if model is not None:
        return model
    if known := corpus.model_names():
        raise NotFoundError(
            f"The corpus {corpus.name!r} has no model named {name!r}. "
            f"Choose one with --model: {choices(known)}."
        )
    raise NotFoundError(f"The corpus {corpus.name!r} has no model yet. Run `topicgraph fit` on it.")
