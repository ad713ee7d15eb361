"""Seconds for each command and for its library call, on a small, a large and a third corpus.

    python benchmarks/breadth.py DATA_FOLDER --corpus debates

All share one new server, whose first job is timed apart, since Java is slow until it has warmed up.
The commands run in order, and the library calls then repeat them in one process. Each corpus but
the last is loaded again when it is done, so that the later ones and the restart run beside it.
"""

from __future__ import annotations

import shlex
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import pandas as pd
from harness import ABSTRACTS, command, options_parser, scratch_server

import topicgraph


@dataclass(frozen=True)
class Case:
    files: tuple[str, ...]
    topics: int
    kind: str
    entities: tuple[str, str]
    word: str


CORPORA = {
    "abstracts": Case(ABSTRACTS, 120, "category", ("cs.IR", "cs.CL"), "privacy"),
    "weibo": Case(("covid_weibo.csv.gz",), 30, "category", ("人传人", "封城"), "口罩"),
    "debates": Case(("debate.csv",), 20, "Speaker", ("Clinton", "Trump"), "tax"),
}
NEW_ROWS = 100
VECTORS = "hf:sentence-transformers/all-MiniLM-L6-v2"
Step = tuple[str, Callable[[], object]]


def steps(database: topicgraph.Database, name: str, case: Case) -> list[Step]:
    """Each command line with the call that does the same."""
    corpus = topicgraph.Corpus(database.graph, name)
    model = topicgraph.Model(database.graph, name, name)
    k, kind, (one, other), word = case.topics, case.kind, case.entities, case.word
    job = {"entity": kind, "topics": k, "replace": True}
    both = f"--entity {one} --entity {other}"
    return [
        (
            f"run all.csv --name {name} --entity {kind} --topics {k}",
            lambda: database.run("all.csv", name, **job).report(),
        ),
        ("list", database.list),
        (f"show {name} topics", lambda: model.show("topics")),
        (f"show {name} documents --limit 20", lambda: model.show("documents", 20)),
        (f"show {name} topic_words --topic 3", lambda: model.show("topic_words", topic=3)),
        ("cypher 'RETURN 1'", lambda: database.cypher("RETURN 1")),
        (f"search {name} {word} --limit 20", lambda: corpus.search(word, 20)),
        (f"quotes {name} {word} --limit 20", lambda: corpus.quotes(word, limit=20)),
        (f"neighbours {name} {word}", lambda: corpus.neighbours(word)),
        # Another seed, or these would only print what `run` stored.
        (f"influence {name} --seed 1", lambda: corpus.influence(seed=1)),
        (f"influence {name} --by {kind} --seed 1", lambda: corpus.influence(kind, seed=1)),
        (f"contrast {name} {one} {other}", lambda: corpus.contrast(case.entities)),
        (f"topic-entities {name} --seed 1", lambda: model.topic_entities(seed=1)),
        (f"evolve {name}", model.evolve),
        (f"hierarchy {name}", model.hierarchy),
        (f"network {name} --topic 3", lambda: model.network(3)),
        (f"shift {name} --topic 3 {both}", lambda: model.shift(3, entities=case.entities)),
        (f"walks {name} --topic 3", lambda: model.walks(3)),
        (f"agreement {name} --topic 3", lambda: model.agreement(3)),
        (f"examples {name} --topic 3", lambda: model.examples(3)),
        (f"score {name} new.csv", lambda: model.score("new.csv")),
        (f"rename {name} 3 Third", lambda: model.rename({3: "Third"})),
        (f"hide {name} 4", lambda: model.hide(4)),
        (f"methods {name}", model.methods),
        (f"report {name}", model.report),
        (f"export {name} -o topics.csv --table topics", lambda: model.export("t.csv", ["topics"])),
        (
            f"enrich {name} --vectors {VECTORS} --percent 1",
            lambda: corpus.enrich(VECTORS, percent=1),
        ),
        (
            f"measure {name} {both} --length 1000",
            lambda: corpus.measure(entities=case.entities, length=1000),
        ),
        (f"merge {name} 1 2", lambda: model.merge(1, 2)),
        (f"fit {name} --topics 10 --model few", lambda: corpus.fit(topics=10, model="few")),
        (f"compare {name} {name} few", lambda: corpus.compare(name, "few")),
        (f"baseline {name} --parts 3 --topics 10", lambda: model.baseline(parts=3, topics=10)),
        (f"choose-k {name} --topics 5,10", lambda: corpus.choose_k([5, 10])),
        (f"learn {name} --knowledge {name}", lambda: corpus.learn(name)),
        (
            f"load new.csv --name {name} --append",
            lambda: database.load("new.csv", name, append=True),
        ),
        (f"clean {name} --drop {word}", lambda: corpus.clean(word)),
        (f"delete {name} --yes", corpus.delete),
    ]


def seconds(call: Callable[[], object]) -> float:
    started = time.perf_counter()
    call()
    return time.perf_counter() - started


def measure(data: Path, name: str, routes: list[str], keep: bool) -> pd.DataFrame:
    case = CORPORA[name]
    rows = pd.concat(pd.read_csv(data / file, dtype=str) for file in case.files)
    rows.iloc[:-NEW_ROWS].to_csv("all.csv", index=False)
    rows.iloc[-NEW_ROWS:].to_csv("new.csv", index=False)
    table: dict[str, dict[str, float]] = {route: {} for route in routes}
    with topicgraph.connect() as database:
        for route in routes:
            for line, call in steps(database, name, case):
                typed = route == "command"
                took = command("-q", *shlex.split(line)).seconds if typed else seconds(call)
                table[route][line] = took
                print(f"{took:8.2f}  {route}: {line}", flush=True)
        if keep:
            database.load("all.csv", name)
    return pd.DataFrame(table)


def main() -> None:
    parser = options_parser(__doc__)
    routes = ["command", "library"]
    parser.add_argument("--corpus", nargs="+", choices=CORPORA, default=list(CORPORA))
    parser.add_argument("--route", nargs="+", choices=routes, default=routes)
    options = parser.parse_args()
    topicgraph.set_quiet(True)
    with scratch_server():
        small = CORPORA["debates"]
        job = ("--name", "first", "--entity", small.kind, "--topics", small.topics)
        first = command("-q", "run", options.data / small.files[0], *job)
        print(f"first run on a new server: {first.seconds:.2f}", flush=True)
        for name in options.corpus:
            table = measure(options.data, name, options.route, name != options.corpus[-1])
            print(f"\n{table.round(2).to_string()}\n", flush=True)
        command("-q", "server", "stop")
        print(f"server start: {command('-q', 'server', 'start').seconds:.2f}")


if __name__ == "__main__":
    main()
