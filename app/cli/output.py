"""Printing tables to standard output."""

from __future__ import annotations

import csv
import re
import shutil
import sys
from typing import TYPE_CHECKING, Any

from topicgraph import progress
from topicgraph.errors import choices
from topicgraph.spreadsheets import AS_TEXT, FORMULA

if TYPE_CHECKING:
    import pandas as pd

SCREEN_ROWS = 200
"""How many rows a table for reading shows when no limit is given."""
CELL_LENGTH = 160
PIPED_WIDTH = 10_000
NARROWEST_TEXT = 16
"""Text is folded into a column as narrow as this before any column is left out."""

_GAP = 2
_CONTROLS = re.compile(r"[\s\x00-\x1f\x7f-\x9f]+")


def print_table(frame: pd.DataFrame, style: str = "table", limit: int | None = None) -> None:
    """Print rows for reading (table), or all of them, in full, for programs (csv, json)."""
    frame = frame if limit is None else frame.head(limit)
    if style == "table":
        _print_for_reading(frame if limit is not None else frame.head(SCREEN_ROWS))
        if limit is None and len(frame) > SCREEN_ROWS:
            progress.note(f"The first {SCREEN_ROWS} rows. For more, use --limit or --format csv.")
        return
    days = frame.select_dtypes("datetime")
    frame = frame.assign(**{name: days[name].dt.strftime("%Y-%m-%d") for name in days.columns})
    sys.stdout.flush()
    if style == "csv":
        _print_csv(frame)
    else:
        text = frame.to_json(
            orient="records", force_ascii=False, double_precision=15, date_format="iso"
        )
        sys.stdout.buffer.write(text.encode() + b"\n")
    sys.stdout.flush()


def printable(text: str) -> str:
    """Users' text on one line, with nothing in it that could steer a terminal."""
    return _CONTROLS.sub(" ", text)


def _print_csv(frame: pd.DataFrame) -> None:
    """Text is always quoted, or a spreadsheet could begin a new cell at a semicolon in it."""
    (frame.apply(_guarded) if len(frame) else frame).to_csv(
        sys.stdout.buffer,
        header=[re.sub(FORMULA, AS_TEXT, str(name)) for name in frame.columns],
        index=False,
        quoting=csv.QUOTE_NONNUMERIC,
        lineterminator="\n",
        encoding="utf-8",
    )


def _guarded(column: pd.Series) -> pd.Series:
    if column.dtype.name in ("object", "category"):
        return column.astype(object).replace(FORMULA, AS_TEXT, regex=True)
    return column.str.replace(FORMULA, AS_TEXT, regex=True) if column.dtype.kind == "O" else column


def _print_for_reading(frame: pd.DataFrame) -> None:
    """As many columns as fit the terminal legibly, from the left."""
    from pandas.api.types import is_numeric_dtype
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    # An empty column takes room and says nothing; CSV and JSON keep it.
    filled = frame.dropna(axis="columns", how="all") if len(frame) else frame
    width = shutil.get_terminal_size().columns if sys.stdout.isatty() else PIPED_WIDTH
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    columns: list[list[Text]] = []
    room, unfolded = width + _GAP, 0
    for name, column in filled.items():
        heading = Text(printable(str(name)))
        cells = [Text(_cell(value)) for value in column.astype(object).where(column.notna(), None)]
        widest = max(text.cell_len for text in [heading, *cells])
        room -= min(widest, NARROWEST_TEXT) + _GAP
        if room < 0 and columns:
            break
        unfolded += widest + _GAP
        numeric = is_numeric_dtype(column)
        table.add_column(heading, justify="right" if numeric else "left", overflow="fold")
        columns.append(cells)
    if len(frame) and unfolded <= width:
        # rich lays out a few tall cells in a fraction of the time that it needs for many rows.
        columns = [[Text("\n").join(cells)] for cells in columns]
    for row in zip(*columns, strict=True):
        table.add_row(*row)
    console = Console(width=width, highlight=False)
    with console.capture() as captured:
        console.print(table)
    print("\n".join(line.rstrip() for line in captured.get().splitlines()))
    if rest := list(filled.columns[len(columns) :]):
        progress.note(f"No room for {choices(rest)}. Widen the window, or use --format csv.")


def _cell(value: Any) -> str:
    if value is None:
        return ""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return f"{value:,.0f}" if abs(value) >= 1000 else f"{value:.3g}"
    text = printable(str(value)).removesuffix(" 00:00:00")
    return text if len(text) <= CELL_LENGTH else text[: CELL_LENGTH - 1] + "…"
