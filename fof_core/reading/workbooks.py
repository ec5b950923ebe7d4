"""Spreadsheets, Parquet files and frames → a grid."""

import io
import re
import zipfile
from dataclasses import replace
from itertools import pairwise

import polars as pl

from fof_core.errors import InputError, LimitError, UsageError
from fof_core.options import Reading
from fof_core.phrases import listed, quoted
from fof_core.reading import titles
from fof_core.reading.grid import Grid, cells_of_frame, cells_of_rows, joined
from fof_core.reading.report import Doubt, FileReport
from fof_core.reading.sources import Allowance, Source, reading_as

_BYTES_PER_CELL = 4
_LAST_CELL = re.compile(rb'<dimension ref="\w+:([A-Z]+)(\d+)"')


def workbook_grid(source: Source, allowance: Allowance, report: FileReport) -> Grid:
    """The sheet that was asked for, or the one that looks most like friend lists."""
    import fastexcel

    with reading_as("as a workbook", source.name):
        _require_modest_sheets(source, allowance)
        book = fastexcel.read_excel(source.data)
        wanted = report.reading.sheet
        if wanted is not None and wanted not in book.sheet_names:
            known = listed([quoted(name) for name in book.sheet_names], most=12)
            raise UsageError(f"{source.name} has no sheet {quoted(wanted)}. It has {known}.")
        sheets = (
            book.load_sheet(name, header_row=None, skip_rows=0, dtypes="string")
            for name in ([wanted] if wanted else book.sheet_names)
        )
        grids = {
            s.name: Grid(cells_of_frame(s.to_polars()))
            for s in sheets
            if wanted or s.visible == "visible"
        }
    grids = {name: grid for name, grid in grids.items() if grid.cells.height}
    if not grids:
        raise InputError(f"{source.name} is empty.")
    merits = {name: _merit(grid) for name, grid in grids.items()}
    best, *others = sorted(grids, key=merits.__getitem__, reverse=True)
    if others:
        report.note(f"Ignored the other sheets: {listed([quoted(name) for name in others])}")
        if merits[others[0]] == merits[best]:
            reason = (
                f"Sheet {quoted(others[0])} looks like a network too; {quoted(best)} comes first."
            )
            report.doubts.append(Doubt(reason, "Read the other sheet", Reading(sheet=others[0])))
    report.sheets = book.sheet_names
    report.reading = replace(report.reading, sheet=best)
    return grids[best]


def parquet_frame(source: Source, allowance: Allowance) -> pl.DataFrame:
    import pyarrow.parquet  # only to learn the size before unpacking it

    with reading_as("Parquet", source.name):
        meta = pyarrow.parquet.read_metadata(io.BytesIO(source.data))
        groups = [meta.row_group(n) for n in range(meta.num_row_groups)]
        cells = sum(
            group.column(n).num_values for group in groups for n in range(group.num_columns)
        )
        unpacked = max(sum(group.total_byte_size for group in groups), cells * _BYTES_PER_CELL)
        allowance.spend(max(unpacked - len(source.data), 0), source.name)
        frame = pl.read_parquet(source.data)
    # A dictionary stores a long name once, but each use of it is about to be copied.
    texts = [c.explode() if c.dtype == pl.List else c for c in frame]
    lengths = [c.str.len_bytes().cast(pl.Int64) for c in texts if c.dtype == pl.String]
    allowance.spend(max(sum(int(c.sum()) for c in lengths) - unpacked, 0), source.name)
    return frame


def frame_grid(frame: pl.DataFrame) -> Grid:
    header = cells_of_rows(
        pl.DataFrame({"line": [1], "text": pl.Series([frame.columns], dtype=pl.List(pl.String))})
    )
    return Grid(joined([header, cells_of_frame(frame, first_line=2)]), header=1)


def _merit(grid: Grid) -> tuple[bool, bool, bool]:
    """A header with two titles for people; names that recur across columns; two columns at all."""
    top = [list(row.values()) for row in list(grid.rows.values())[:10]]
    has_header = any(
        {"person", "friend"} <= set(map(titles.role, row))
        or any(
            titles.names_people(a) and titles.stem(a) == titles.stem(b) for a, b in pairwise(row)
        )
        for row in top
    )
    spread = grid.sample.group_by("text").agg(pl.col("column").n_unique())["column"]
    return has_header, (spread > 1).sum() * 5 > len(spread), len(grid.columns) > 1


def _require_modest_sheets(source: Source, allowance: Allowance) -> None:
    """A sheet is read as a full rectangle, so one stray cell far away would fill the memory."""
    if not zipfile.is_zipfile(io.BytesIO(source.data)):
        return
    with zipfile.ZipFile(io.BytesIO(source.data)) as archive:
        for name in archive.namelist():
            with archive.open(name) as part:
                last = _LAST_CELL.search(part.read(2_000))
            if not last:
                continue
            columns = sum(
                (letter - 64) * 26**place for place, letter in enumerate(reversed(last[1]))
            )
            if columns * int(last[2]) * _BYTES_PER_CELL * 4 > allowance.limit:
                cell = (last[1] + last[2]).decode()
                raise LimitError(
                    f"A sheet of {source.name} reaches to cell {cell}. "
                    "Delete its unused rows and columns."
                )
