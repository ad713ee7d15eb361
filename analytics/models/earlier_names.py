"""The names that users gave to topics, kept through a refit and matched to the new topics."""

from __future__ import annotations

from typing import Any

import numpy as np
import pandas as pd

from topicgraph.analytics.lda.quality import top_words
from topicgraph.analytics.models.edits import replay
from topicgraph.queries.models.stored import StoredModel

TOP_WORDS = 25
LEAST_OVERLAP = 0.2


def given_names(model: StoredModel) -> list[dict[str, Any]]:
    """Every name given to a topic of this model or its predecessors, with that topic's words."""
    kept = {entry["name"]: entry for entry in model.record["earlier_names"]}
    curation = replay(model.fitted_topics, model.edits)
    for number, names in curation.names.items():
        for superseded in names[:-1]:
            kept.pop(superseded, None)
        if names:
            lemmas = _top_lemmas(model, curation.columns_of(number))
            kept[names[-1]] = {"name": names[-1], "lemmas": lemmas}
    return list(kept.values())


def propose_names(model: StoredModel) -> pd.DataFrame:
    """For each earlier name that is not in use, the topic that it fits best, if any fits."""
    from scipy.optimize import linear_sum_assignment

    topics = model.topics()
    in_use = {topic["name"] for topic in topics}
    earlier = [entry for entry in model.record["earlier_names"] if entry["name"] not in in_use]
    free = [topic for topic in topics if topic["name"] == topic["tg_label"][0]] if earlier else []
    overlap = np.zeros((len(earlier), len(free)))
    for column, topic in enumerate(free):
        new = set(_top_lemmas(model, topic["tg_columns"]))
        overlap[:, column] = [
            len(new.intersection(old["lemmas"])) / len(new.union(old["lemmas"])) for old in earlier
        ]
    overlap[overlap < LEAST_OVERLAP] = 0
    matches = {
        row: (free[column]["number"], free[column]["name"], overlap[row, column])
        for row, column in zip(*linear_sum_assignment(overlap, maximize=True), strict=True)
        if overlap[row, column]
    }
    rows = [(old["name"], *matches.get(row, [None] * 3)) for row, old in enumerate(earlier)]
    frame = pd.DataFrame(rows, columns=["name", "topic", "topic_name", "overlap"])
    return frame.astype({"topic": "Int64", "overlap": "float64"})


def _top_lemmas(model: StoredModel, columns: Any) -> list[str]:
    [top] = top_words(model.matrices.merged_phi(columns)[None], TOP_WORDS)
    return [model.matrices.lemmas[word] for word in top]
