"""The arguments and options that many commands take, and the handles that they name."""

from __future__ import annotations

import gc
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

if TYPE_CHECKING:
    from topicgraph import Corpus, Database, Model

F = TypeVar("F", bound=Callable[..., Any])

EXISTING_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)

name_argument = click.argument("name")
model_option = click.option(
    "--model", metavar="NAME", help="Which model. [default: the one named after the corpus]"
)
yes_option = click.option("--yes", "-y", is_flag=True, help="Do not ask before deleting anything.")


def together(*options: Callable[[Any], Any]) -> Callable[[F], F]:
    """One decorator for several options, which `--help` lists in this order."""

    def decorate(command: F) -> F:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


output_options = together(
    click.option(
        "--format",
        "style",
        type=click.Choice(["table", "csv", "json"]),
        default="table",
        help="CSV and JSON print every row in full. CSV puts ' before text like a formula.",
    ),
    click.option("--limit", type=click.IntRange(min=0), help="Print at most this many rows."),
)
"""Gives a command `style` and `limit`, for `print_table`."""


def given(options: dict[str, Any]) -> dict[str, Any]:
    """The options that were used, so that the library's defaults hold for the others."""
    return {name: value for name, value in options.items() if value is not None and value != ()}


def open_database() -> Database:
    # Searching pandas and the driver for garbage would be a tenth of a short command.
    gc.disable()
    from topicgraph import connect

    gc.freeze()
    gc.enable()
    return click.get_current_context().with_resource(connect())


def open_corpus(name: str) -> Corpus:
    return open_database().corpus(name)


def open_model(name: str, model: str | None) -> Model:
    return open_corpus(name).model(model)
