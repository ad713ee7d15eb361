"""CSV and TSV, with any usual separator."""

import csv
import re
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import chain, islice
from typing import TYPE_CHECKING

import pyarrow as pa

from topicgraph import progress
from topicgraph.loader.readers.content import Content
from topicgraph.loader.readers.header import (
    SAMPLE_ROWS,
    Header,
    announce,
    find_header,
    first_rows,
    is_blank,
)
from topicgraph.loader.readers.limits import MOST_CELL_CHARACTERS, cell_too_long
from topicgraph.loader.readers.names import KNOWN_NAMES, plain
from topicgraph.loader.readers.records import Records, damaged, no_records, text_array, text_cells

if TYPE_CHECKING:
    from _csv import Reader

_SEPARATORS = "\t,;|"
_ONE_COLUMN = "\x1f"
_BATCH_ROWS = 20_000
_FENCE = re.compile(r"```\w*\s*")


@dataclass(frozen=True)
class Layout:
    separator: str
    header: Header
    known: bool
    """Whether the header has a familiar name, or one that the user gave."""
    regularity: float
    """The share of the first records that are as wide as the header."""


class _BadRowError(Exception):
    """A row that is not valid under the quoting being tried. Its arguments: cause and line."""


def find_layout(content: Content, named: Collection[str]) -> Layout | None:
    """The separator that makes a table of the first rows, if one does."""
    layouts = [_layout(content, separator, named) for separator in _SEPARATORS]
    fitting = [layout for layout in layouts if layout is not None]
    return max(fitting, key=_merit, default=None)


def read_delimited(content: Content, named: Collection[str]) -> Records:
    layout = find_layout(content, named) or _layout(content, _ONE_COLUMN, named)
    if layout is None:
        raise no_records(content.name)
    try:
        columns = _columns(content, layout, quoted=True)
    except _BadRowError as error:
        columns = _unquoted_columns(content, layout, error)
    announce(content.name, layout.header)
    cells = text_cells(content.name, layout.header.names, columns)
    return Records(content.name, cells, decimal_comma=layout.separator == ";")


def _merit(layout: Layout) -> tuple[bool, float, bool, int]:
    # Running text has commas of its own, so a rarer separator that fits as well is the true one.
    return layout.known, layout.regularity, layout.separator != ",", len(layout.header.names)


def _reader(content: Content, separator: str, quoted: bool, strict: bool) -> "Reader":
    csv.field_size_limit(max(csv.field_size_limit(), MOST_CELL_CHARACTERS))
    return csv.reader(
        content.lines(),
        delimiter=separator,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
        skipinitialspace=True,
        strict=strict,
    )


def _is_content(row: list[str]) -> bool:
    """Not blank, not a fence, and not the line by which Excel names the separator."""
    hint = 0 < len(row) <= 2 and re.fullmatch("sep=.?", row[0])
    return not (is_blank(row) or _is_fence(row) or hint)


def _is_fence(row: list[str]) -> bool:
    """Markdown's mark around a table that was copied from a chat or a web page."""
    return len(row) == 1 and _FENCE.fullmatch(row[0]) is not None


def _layout(content: Content, separator: str, named: Collection[str]) -> Layout | None:
    reader = _reader(content, separator, quoted=True, strict=False)
    try:
        rows, gaps = first_rows(row if _is_content(row) else [] for row in reader)
    except csv.Error:
        raise cell_too_long(f"{content.name}, near line {reader.line_num:,},") from None
    if not rows:
        return None
    header = find_header(rows, gaps, named)
    width = len(header.names)
    familiar = KNOWN_NAMES | {plain(name) for name in named}
    known = any(plain(name) in familiar for name in header.names)
    widths = Counter(len(row) for row in rows[header.start :])
    regularity = max(widths[width], widths[width + 1]) / widths.total() if widths else 1.0
    # Lines of running text can agree in their commas by chance, but a space follows those.
    fits = known or regularity >= (0.6 if header.start else 0.9)
    if not known and separator == "," and _is_running_text(content):
        fits = False
    if separator == _ONE_COLUMN or (width > 1 and fits):
        return Layout(separator, header, known, regularity)
    return None


def _is_running_text(content: Content) -> bool:
    lines = [line for line in islice(content.lines(), SAMPLE_ROWS) if line.strip()]
    return all(re.search(r',\S|(^|, )"', line) is None for line in lines) and (
        len({line.count(",") for line in lines}) > 1 or len(lines[0].split(",")[0].split()) > 2
    )


def _unquoted_columns(content: Content, layout: Layout, error: _BadRowError) -> list[pa.Array]:
    """Tab-separated files are often written with no quoting, so a quote is just a character."""
    if layout.separator in ("\t", _ONE_COLUMN):
        try:
            return _columns(content, layout, quoted=False)
        except _BadRowError:
            pass
    raise damaged(content.name, *error.args) from None


def _columns(content: Content, layout: Layout, quoted: bool) -> list[pa.Array]:
    rows = _records(content, layout, quoted)
    chunks: list[list[pa.Array]] = [[] for _ in layout.header.names]
    # One flat list of cells spares the garbage collector a list for every row.
    while cells := list(chain.from_iterable(islice(rows, _BATCH_ROWS))):
        for position, chunk in enumerate(chunks):
            chunk.append(text_array(cells[position :: len(chunks)]))
    return [pa.chunked_array(chunk, pa.large_string()) for chunk in chunks]


def _records(content: Content, layout: Layout, quoted: bool) -> Iterator[list[str]]:
    """The rows below the header, all of its width. Blank rows and repeated headers are skipped."""
    names = layout.header.names
    width = len(names)
    reader = _reader(content, layout.separator, quoted, strict=True)
    ended = 0
    short = []
    try:
        for _ in islice(filter(_is_content, reader), layout.header.start):
            ended = reader.line_num
        for row in reader:
            line, ended = ended + 1, reader.line_num
            if (not (row and row[0].strip()) and is_blank(row)) or row == names or _is_fence(row):
                continue
            if len(row) != width:
                if not is_blank(row[width:]) or (len(row) < width and not quoted):
                    raise _BadRowError(f"it has {len(row)} cells, and the table {width}", line)
                if len(row) < width:
                    short.append(line)
                row = (row + [""] * width)[:width]
            yield row
    except csv.Error as error:
        if "field limit" in str(error):
            raise cell_too_long(f"{content.name}, line {ended + 1:,},") from None
        cause = "a quote is never closed, or a quote inside a quoted cell is not doubled"
        raise _BadRowError(cause, ended + 1) from None
    if short:
        progress.warn(
            f"{content.name} has rows with fewer cells than its {width} columns ({len(short):,}, "
            f"the first at line {short[0]:,}). Their last cells were taken to be empty."
        )
