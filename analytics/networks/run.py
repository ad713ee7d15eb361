"""Building the networks of a model that is being written."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any

import numpy as np

from topicgraph.analytics.networks.centrality import Scores, score_networks
from topicgraph.analytics.networks.classes import classify, is_filler
from topicgraph.analytics.networks.communities import number_by_weight
from topicgraph.analytics.networks.measures import barrat, modularity
from topicgraph.analytics.networks.naming import Name, Namer
from topicgraph.analytics.networks.network import Network
from topicgraph.analytics.networks.options import NetworkOptions, check_edges
from topicgraph.analytics.networks.weights import BigramIndex, backbones
from topicgraph.progress import Advance, step
from topicgraph.queries.corpus.stored import StoredCorpus
from topicgraph.queries.models.stored import TopicModel
from topicgraph.queries.runs.run import Run
from topicgraph.tokens import Ints

EDGES_PER_PROJECTION = 20_000
LISTED_WORDS = 10


@dataclass(frozen=True, eq=False)
class _Topic:
    column: int
    network: Network
    jsd: float | None


def build_networks(
    run: Run,
    model: TopicModel,
    corpus: StoredCorpus,
    topic_nodes: list[str],
    options: NetworkOptions,
) -> None:
    """Store each topic's backbone and sub-topics, and give the topics names and measures."""
    index = BigramIndex(model.tokens)
    options.check_size(len(index), len(topic_nodes))
    namer = Namer(index, model.phi, model.theta, lambda rows: corpus.texts(model.keys[rows]))
    writer = _Writer(run, model, corpus.word_nodes, topic_nodes, namer, options)
    topics: list[_Topic] = []
    with step("Building topic networks", len(topic_nodes)) as advance:
        pool = ThreadPoolExecutor(2)
        try:
            jobs = []
            for batch in _batches(index, model, options.backbone):
                topics += batch
                check_edges(sum(len(topic.network.weight) for topic in topics))
                jobs.append(pool.submit(writer.store, batch, advance))
            names = namer.name_topics([topic.network for topic in topics])
            described = _describe(model, topics, names, namer)
            modularities = [value for job in jobs for value in job.result()]
        finally:
            pool.shutdown(cancel_futures=True)
    for properties, value in zip(described, modularities, strict=True):
        properties["modularity"] = value
    run.write("networks/set_topics", topics=topic_nodes, properties=described)


def _batches(index: BigramIndex, model: TopicModel, share: float) -> Iterator[list[_Topic]]:
    """Even a small model makes two batches, so that both threads have one."""
    batch: list[_Topic] = []
    for column, (network, jsd) in enumerate(backbones(index, model.phi, model.theta, share)):
        batch.append(_Topic(column, network, jsd))
        edges = sum(len(topic.network.weight) for topic in batch)
        if edges >= EDGES_PER_PROJECTION or 2 * len(batch) >= len(model.phi):
            yield batch
            batch = []
    if batch:
        yield batch


def _describe(
    model: TopicModel, topics: Sequence[_Topic], names: Sequence[Name], namer: Namer
) -> list[dict[str, Any]]:
    clustering = [barrat(topic.network) for topic in topics]
    jsd = np.array([topic.jsd for topic in topics], dtype=float)
    filler = is_filler(model.tokens, model.phi, model.theta)
    kinds = classify(model.theta, jsd, np.array(clustering, dtype=float), filler)
    return [
        {
            "name": str(names[k]),
            "caption": names[k].caption,
            "distinctive": ", ".join(
                model.tokens.names[word] for word in namer.distinctive(k, LISTED_WORDS)
            ),
            "jsd": topic.jsd,
            "barrat": clustering[k],
            "kind": kinds[k],
            "cross_cutting": bool(filler[k]),
        }
        for k, topic in enumerate(topics)
    ]


@dataclass(frozen=True, eq=False)
class _Writer:
    run: Run
    model: TopicModel
    word_nodes: dict[str, str]
    topic_nodes: list[str]
    namer: Namer
    options: NetworkOptions

    def store(self, batch: Sequence[_Topic], advance: Advance) -> list[float | None]:
        """Analyse and write some topics' networks, and return the modularity of each."""
        networks = [topic.network for topic in batch]
        scores = score_networks(self.run, networks, self.options.communities)
        found = [self._store(*pair) for pair in zip(batch, scores, strict=True)]
        advance(len(batch))
        return found

    def _store(self, topic: _Topic, scores: Scores) -> float | None:
        network, tokens = topic.network, self.model.tokens
        if not network.n_nodes:
            return None
        members, weights = number_by_weight(network, scores.community)
        names = self.namer.name_subtopics(topic.column, network, members)
        lemmas = [tokens.lemmas[word] for word in network.words]
        [terms] = self.run.write(
            "networks/create_terms",
            topic=self.topic_nodes[topic.column],
            subtopics=[
                {"number": number, "name": str(name), "weight": float(weight)}
                | self._contents(topic.column, network.words[members == number])
                for number, (name, weight) in enumerate(zip(names, weights, strict=True), 1)
            ],
            lemmas=lemmas,
            names=[tokens.names[word] for word in network.words],
            words=[self.word_nodes.get(lemma) for lemma in lemmas],
            members=members.tolist(),
            probabilities=self.model.phi[topic.column, network.words].tolist(),
            pageranks=scores.pagerank.tolist(),
            betweennesses=scores.betweenness.tolist(),
            in_degrees=network.in_degree.tolist(),
            out_degrees=network.out_degree.tolist(),
        )
        edges = {"sources": network.source, "targets": network.target, "weights": network.weight}
        self.run.write_columns("networks/create_bigrams", edges, terms=terms["nodes"])
        return modularity(network, members)

    def _contents(self, column: int, words: Ints) -> dict[str, Any]:
        top = words[np.argsort(-self.model.phi[column, words], kind="stable")[:LISTED_WORDS]]
        return {"terms": len(words), "words": ", ".join(self.model.tokens.names[w] for w in top)}
