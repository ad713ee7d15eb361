"""The connection to Neo4j. Statements are given by name, and values as parameters."""

from __future__ import annotations

import asyncio
import logging
import random
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from itertools import count
from typing import Any, Protocol, TypeVar

import neo4j
from neo4j.exceptions import DriverError, Neo4jError, TransientError

from topicgraph.errors import InputError
from topicgraph.queries.endpoint import Endpoint
from topicgraph.queries.failures import explained
from topicgraph.queries.statements import statement

Row = dict[str, Any]
T = TypeVar("T")

DEADLOCK_TRIES = 8
trace = logging.getLogger("topicgraph.queries")
# Without a handler, Python prints the driver's own account of each failure above ours.
logging.getLogger("neo4j").addHandler(logging.NullHandler())


class Execute(Protocol):
    """Runs a statement inside an open transaction."""

    def __call__(self, name: str, /, label: str | None = None, **parameters: Any) -> list[Row]: ...


class Graph:
    """One database. It may be used from several threads."""

    def __init__(self, endpoint: Endpoint) -> None:
        self.endpoint = endpoint
        with explained(endpoint):
            self._driver = neo4j.GraphDatabase.driver(
                endpoint.uri,
                auth=(endpoint.user, endpoint.password),
                connection_timeout=10,
                # A handle that sat idle must work again after the server was restarted.
                liveness_check_timeout=1,
                notifications_min_severity="OFF",
                telemetry_disabled=True,
            )

    def close(self) -> None:
        self._driver.close()

    def read(self, name: str, /, **parameters: Any) -> list[Row]:
        with self._session(neo4j.READ_ACCESS) as session:
            return _executor(session)(name, **parameters)

    def write(self, name: str, /, **parameters: Any) -> list[Row]:
        """Run one statement in a transaction of its own."""
        return self.transact(lambda execute: execute(name, **parameters))

    def transact(self, work: Callable[[Execute], T]) -> T:
        """Run several statements in one transaction.

        The work is repeated only after a deadlock, when the server says that it rolled back.
        After a lost connection nobody knows whether it was applied, so that is an error.
        """
        for tries in count(1):
            with self._session(neo4j.WRITE_ACCESS) as session:
                try:
                    # Closing the session rolls back whatever is not committed.
                    transaction = session.begin_transaction()
                    result = work(_executor(transaction))
                    transaction.commit()
                    break
                except TransientError as error:
                    if "Deadlock" not in (error.code or "") or tries == DEADLOCK_TRIES:
                        raise
            time.sleep(random.random() * 0.1 * tries)
        return result

    def write_in_transactions(self, name: str, /, **parameters: Any) -> list[Row]:
        """Run a statement that commits its own batches, with `CALL {} IN TRANSACTIONS`."""
        with self._session(neo4j.WRITE_ACCESS) as session:
            return _executor(session)(name, **parameters)

    @contextmanager
    def holding(self, name: str, timeout: float, /, **parameters: Any) -> Iterator[None]:
        """Run a statement, keep its locks until the block ends, and roll it back.

        Other connections see the parameters as its metadata. A timeout of 0 means none.
        """
        with self._session(neo4j.WRITE_ACCESS) as session:
            transaction = session.begin_transaction(metadata=parameters, timeout=timeout)
            _executor(transaction)(name, **parameters)
            try:
                yield
            finally:
                with suppress(DriverError, Neo4jError):
                    transaction.close()

    def stream(self, text: str, parameters: Mapping[str, Any]) -> Iterator[Sequence[Any]]:
        """The column names of a read-only query, and then its rows as they arrive."""
        with self._session(neo4j.READ_ACCESS) as session:
            result = session.run(text, dict(parameters))
            yield result.keys()
            yield from result

    def explain(self, text: str, parameters: Mapping[str, Any]) -> neo4j.ResultSummary:
        """Have a query planned, and not run."""
        with self._session(neo4j.READ_ACCESS) as session:
            return session.run(f"EXPLAIN {text}", dict(parameters)).consume()

    def check_read_only(self, text: str, parameters: Mapping[str, Any]) -> None:
        """Refuse a user's query unless its plan only reads.

        Read access alone would let administration commands through.
        """
        if self.explain(text, parameters).query_type != "r":
            raise InputError(
                "This query would change the database, and only reading is allowed here. "
                "Neo4j Browser can write: open it with `topicgraph browser`."
            )

    @contextmanager
    def _session(self, access: str) -> Iterator[neo4j.Session]:
        session = self._driver.session(
            database=self.endpoint.database,
            default_access_mode=access,
            fetch_size=10_000,
            bookmark_manager=self._driver.execute_query_bookmark_manager,
        )
        with explained(self.endpoint), session:
            try:
                yield session
            except KeyboardInterrupt:
                # After Ctrl-C a message may be half read, and an orderly close would wait for
                # ever. Told of a cancellation, the driver drops the connection instead.
                cancelled: AbstractContextManager[neo4j.Session] = session
                cancelled.__exit__(asyncio.CancelledError, asyncio.CancelledError(), None)
                raise


class _Unlogged(list[Any]):
    """The driver formats parameters for its log even when that is off, which costs ten times as
    much as sending them."""

    def __repr__(self) -> str:
        return f"<{len(self)} values>"


def _executor(runner: neo4j.Session | neo4j.Transaction) -> Execute:
    def execute(name: str, /, label: str | None = None, **parameters: Any) -> list[Row]:
        started = time.perf_counter()
        lists = {key: _Unlogged(each) for key, each in parameters.items() if type(each) is list}
        result = runner.run(statement(name, label), parameters | lists)
        keys = result.keys()
        rows = [dict(zip(keys, record, strict=True)) for record in result]
        # The driver keeps these in a cycle, and batches would pile up until a collection.
        (result.consume().parameters or {}).clear()
        trace.debug("%s %s: %.3f s", name, label or "", time.perf_counter() - started)
        return rows

    return execute


def native(value: Any) -> Any:
    """A value from the database as plain Python: dates, lists and dictionaries."""
    if isinstance(value, neo4j.graph.Path):
        return [native(node) for node in value.nodes]
    if isinstance(value, neo4j.graph.Entity | dict):
        return {key: native(item) for key, item in value.items()}
    if isinstance(value, list):
        return [native(item) for item in value]
    return value.to_native() if hasattr(value, "to_native") else value
