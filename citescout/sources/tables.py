"""CSV as people save it: any common separator, title rows, blank rows, and headers in any case or order."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from typing import TextIO

from citescout.sources.decoding import open_text
from graphdb.errors import InputError

SEPARATORS = ",;\t|"
HEADER_WITHIN = 50  # lines
LONGEST_ROW = 4_000_000  # characters; a physics paper's list of authors reaches 200,000

# A spreadsheet runs a cell that starts like this. Quotes already there count, so that guarding can be undone.
_FORMULA = re.compile(r"'*\s*[=+\-@]")

Row = tuple[int, list[str]]  # the line on which it starts, and its cells
Cell = str | int | float | tuple[str, ...] | None


def read_table(path: Path, required: Sequence[str], optional: Sequence[str] = ()) -> Iterator[Row]:
    """Stream the cells of the named columns, in the order named. An optional column that is absent is empty."""
    with open_text(path) as file:
        lines = iter(lambda: file.readline(LONGEST_ROW), "")
        table = find_table(lines, str(path), lambda names: set(required) <= set(names))
        if table is None:
            raise InputError(
                f"{path} has no header row with the columns {', '.join(required)}. "
                "Name its columns so in its first row."
            )
        yield from table.rows([*required, *optional])


@dataclass(frozen=True)
class Table:
    """`columns` are the header's names as `column_name` spells them, and `lines` follow line `header_line`."""

    name: str
    columns: list[str]
    separator: str
    header_line: int
    lines: Iterator[str]

    def rows(self, wanted: Sequence[str], report: Callable[[str], None] | None = None) -> Iterator[Row]:
        """The rows that are not blank. A malformed one goes to `report`, or else raises `InputError`."""
        if repeated := [column for column in wanted if self.columns.count(column) > 1]:
            raise InputError(f"{self.name} has two columns named {repeated[0]}. Rename or delete one.")
        width = len(self.columns)
        places = [self.columns.index(column) if column in self.columns else width for column in wanted]
        first = next(place for place in places if place < width)
        header = self.columns[first]
        reader = _reader(self.lines, self.separator)
        while True:
            line = self.header_line + reader.line_num + 1
            try:
                cells = next(reader, None)
                if cells is None:
                    return
                if len(cells) != width:
                    cells = _fitted(cells, width)
            except csv.Error as error:
                problem = f"{self.name}, line {line}: {_explain(error)}"
                if report is None:
                    raise InputError(problem) from error
                report(problem)
                continue
            if cells[first].lower() == header and list(map(column_name, cells)) == self.columns:
                continue  # files joined end to end repeat their header
            cells.append("")
            row = [cells[place].strip() for place in places]
            if any(row):
                yield line, [unguard(cell) for cell in row] if "'" in "".join(row) else row


def find_table(lines: Iterable[str], name: str, is_header: Callable[[list[str]], bool]) -> Table | None:
    """The table under the first line that `is_header` accepts, whichever separator that takes."""
    csv.field_size_limit(max(csv.field_size_limit(), LONGEST_ROW))
    rest = iter(lines)
    head = list(islice(rest, HEADER_WITHIN))
    for number, line in enumerate(head, 1):
        splits = [(next(csv.reader([line], delimiter=separator), []), separator) for separator in SEPARATORS]
        cells, separator = max(splits, key=lambda split: len(split[0]))
        columns = [column_name(cell) for cell in cells]
        if is_header(columns):
            return Table(name, columns, separator, number, chain(head[number:], rest))
    return None


def column_name(header: str) -> str:
    """`arXiv ID` and `arxiv-id` both become `arxiv_id`."""
    return "_".join(re.findall(r"[^\W_]+", header.lower()))


def write_rows(file: TextIO, rows: Iterable[Sequence[Cell]]) -> None:
    """Write CSV whose text a spreadsheet shows and never runs. Lists are separated by semicolons."""
    csv.writer(file, lineterminator="\n").writerows(map(_written, row) for row in rows)


def _written(cell: Cell) -> str | int | float | None:
    if isinstance(cell, tuple):
        cell = "; ".join(cell)
    if isinstance(cell, bool):
        return str(cell).lower()
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell


def unguard(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def _reader(lines: Iterable[str], separator: str) -> "csv._reader":
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)


def _fitted(cells: list[str], width: int) -> list[str]:
    if "".join(cells[width:]).strip():
        raise csv.Error(f"it has {len(cells)} cells and the header has {width}")
    return cells[:width] + [""] * (width - len(cells))


def _explain(error: csv.Error) -> str:
    if "field limit" in str(error):
        return f"a cell is longer than {LONGEST_ROW:,} characters. Look for a quote that is never closed."
    cause = str(error) if "cells" in str(error) else "a quote is not closed where its cell ends"
    return (
        f'{cause}. Put a cell in "quotes" if it holds a separator or a quote, and double the quotes inside.'
    )
