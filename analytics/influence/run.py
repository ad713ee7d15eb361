"""Rank the words of a corpus, or of each entity of a kind, and store the rankings."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from topicgraph import progress
from topicgraph.analytics.influence import centrality, ranking
from topicgraph.analytics.influence.groups import (
    LARGEST_RANKED,
    Choice,
    Group,
    entity_groups,
    rows_without,
)
from topicgraph.analytics.influence.network import FEWEST_WORDS, WordNetwork
from topicgraph.analytics.influence.virtual import enriched, enrichment
from topicgraph.errors import InputError, choices
from topicgraph.queries.analyses import new_analysis
from topicgraph.queries.batches import in_parallel
from topicgraph.queries.corpus.stored import StoredCorpus
from topicgraph.queries.runs.run import Run
from topicgraph.tokens import Ints, Tokens

STORED_WORDS = 2_000
COMMUNITY_WORDS = 300
NAMED_IN_NOTES = 5


def run_influence(
    corpus: StoredCorpus,
    by: str | None = None,
    entities: Sequence[str] = (),
    without: Sequence[str] = (),
    largest: int = LARGEST_RANKED,
    exact: bool = False,
    seed: int = 0,
    virtual: bool = False,
) -> None:
    """Write the analysis "influence". Entities or virtual edges that have gone are passed over."""
    check_seed(seed)
    choice = Choice(by, list(entities), list(without))
    settings = vars(choice) | {"largest": largest, "exact": exact, "seed": seed, "virtual": virtual}
    groups = text_groups(corpus, choice, largest)
    label = f"Ranking words by {by}" if by else "Ranking words"

    def rank(group: Group) -> dict[str, Any]:
        facts = _rank(analysis.run, corpus, group, exact, seed, virtual)
        advance(1)
        return facts

    with new_analysis(corpus, "influence", settings, by or "") as analysis:
        with progress.step(label, len(groups)) as advance:
            networks = in_parallel(analysis.run, rank, groups)
        analysis.facts.update(entities=[group.name for group in groups if by], networks=networks)
    _tell(networks, virtual)


def check_seed(seed: int) -> None:
    if not 0 <= seed < 2**63:
        raise InputError(f"The seed must be 0 or more, and below 2^63, not {seed}.")


def text_groups(corpus: StoredCorpus, choice: Choice, largest: int = LARGEST_RANKED) -> list[Group]:
    """The chosen entities, or with no kind the corpus as one group."""
    tokens = corpus.tokens
    if choice.by is not None:
        return entity_groups(corpus.entities(choice.by), choice, tokens.lengths, largest, "words")
    rows: Ints = np.arange(tokens.n_documents)
    if choice.without:
        rows = rows_without(corpus.entities(), choice.without, tokens.n_documents)
    return [Group(None, None, corpus.node, rows)]


def group_tokens(corpus: StoredCorpus, group: Group) -> Tokens:
    whole = len(group.rows) == corpus.tokens.n_documents
    return corpus.tokens if whole else corpus.tokens.select(group.rows)


def _rank(
    run: Run, corpus: StoredCorpus, group: Group, exact: bool, seed: int, virtual: bool
) -> dict[str, Any]:
    """Write one group's ranking, and return the facts of its network."""
    tokens = group_tokens(corpus, group)
    network = WordNetwork.of_tokens(tokens)
    sources = centrality.source_count(network, exact)
    facts: dict[str, Any] = {
        "entity": group.name,
        "documents": int(np.count_nonzero(tokens.lengths)),
        "tokens": len(tokens.words),
        "words": network.size,
        "edges": len(network.source),
        "sources": sources,
        "sampled": sources < network.size,
    }
    if network.size < FEWEST_WORDS:
        return facts
    columns = _compute(run, tokens, network, exact, seed)
    words = columns.pop("word")
    columns["virtual_rank"] = columns["virtual_betweenness"] = [None] * len(words)
    if virtual and (added := enrichment(corpus, group)):
        wider = enriched(corpus, added, network, tokens.word_counts)
        columns |= _with_virtual(run, tokens, wider, words, exact, seed)
        facts["virtual"] = {"edges": len(wider.source) - len(network.source), "of": added.scope}
        facts["sampled"] = centrality.source_count(wider, exact) < wider.size
    columns["word"] = [corpus.word_nodes[tokens.lemmas[word]] for word in words.tolist()]
    run.write_columns("influence/create_uses", columns, owner=group.node, sampled=facts["sampled"])
    return facts


def _compute(
    run: Run, tokens: Tokens, network: WordNetwork, exact: bool, seed: int
) -> dict[str, Any]:
    counts = tokens.word_counts[network.words]
    scores = centrality.betweenness(run, network, exact, seed)
    nodes = ranking.ranked(scores, counts)[:STORED_WORDS]
    neighbours = ranking.neighbour_counts(network)
    leading = nodes[:COMMUNITY_WORDS]
    labels = np.full(len(nodes), -1)
    labels[: len(leading)] = centrality.communities(run, neighbours[leading][:, leading], seed)
    names = [tokens.names[word] for word in network.words.tolist()]
    ratios = ranking.bridging(scores, counts)[nodes]
    return {
        "word": network.words[nodes],
        "rank": np.arange(1, len(nodes) + 1),
        "count": counts[nodes],
        "betweenness": scores[nodes],
        "bridging": [None if np.isnan(ratio) else ratio for ratio in ratios.tolist()],
        "community": ranking.numbered(labels, scores[nodes]),
        "keywords": ranking.keywords(neighbours, nodes, names, counts),
    }


def _with_virtual(
    run: Run, tokens: Tokens, wider: WordNetwork, words: Ints, exact: bool, seed: int
) -> dict[str, Any]:
    scores = centrality.betweenness(run, wider, exact, seed)
    ranks = np.argsort(ranking.ranked(scores, tokens.word_counts[wider.words])) + 1
    nodes = np.searchsorted(wider.words, words)
    return {"virtual_rank": ranks[nodes], "virtual_betweenness": scores[nodes]}


def _tell(networks: list[dict[str, Any]], virtual: bool) -> None:
    def names(some: list[dict[str, Any]]) -> str:
        if len(some) > NAMED_IN_NOTES:
            return f"{len(some):,} entities"
        return choices(facts["entity"] for facts in some) if some[0]["entity"] else "the corpus"

    if empty := [facts for facts in networks if facts["words"] < FEWEST_WORDS]:
        progress.note(f"Too few words stand next to each other to rank any for {names(empty)}.")
    if sampled := [facts for facts in networks if facts["sampled"]]:
        progress.note(
            f"Betweenness is estimated from a sample of words for {names(sampled)}. "
            "`influence --exact` uses them all."
        )
    plain = [facts for facts in networks if facts not in empty and "virtual" not in facts]
    if virtual and plain:
        progress.warn(f"There are no virtual edges for {names(plain)}. Run `topicgraph enrich`.")
