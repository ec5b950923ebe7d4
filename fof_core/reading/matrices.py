"""Square tables in which a cell says whether its row lists its column."""

from dataclasses import replace

import polars as pl
from polars import col

from fof_core.errors import InputError
from fof_core.phrases import counted
from fof_core.reading import titles
from fof_core.reading.columns import NO_TIE
from fof_core.reading.grid import NUMBER, TEXT, Grid, are_numbers, distinct, matching
from fof_core.reading.listing import ROWS, Listing
from fof_core.reading.report import FileReport

_BINARY = r"(?i)^([01](\.0*)?|[01]\.0+e\+0+|true|false|x|-|na)$"
_EMPTY = r"(?i)^(-|na)$"


def read_matrix(grid: Grid, report: FileReport) -> Listing | None:
    """The listing, if the grid is a matrix, with or without labels on its rows and columns."""
    asked = report.reading.layout == "matrix"
    start = report.reading.header or next((n for n, row in grid.rows.items() if len(row) > 1), 0)
    lines = grid.lines
    lines = lines.slice(lines.search_sorted(start, side="left"))
    found = None
    if len(lines) >= (2 if asked else 3) and abs(len(lines) - len(grid.columns)) <= 1:
        cells = grid.cells.filter(col("line") >= start)
        found = _labelled(cells, lines, asked) or _unlabelled(cells, lines, asked)
    if found is None:
        if asked:
            raise InputError(
                f"{report.name} is not a matrix: it needs a row and a column for each person."
            )
        return None
    values, row_names, column_names, header = found
    above = grid.cells.filter(col("line") < start)["line"].unique()
    if len(above):
        report.note(f"Skipped {counted(len(above), 'title line')} above the matrix", above)
    ties = values.filter(~matching(values["text"], f"{NO_TIE}|{_EMPTY}"))
    if not matching(ties["text"], _BINARY).all():
        report.note("The weights were ignored, except that 0 means not friends")
    entries = ties.join(row_names, "line", maintain_order="left").join(
        column_names, "column", maintain_order="left"
    )
    report.reading = replace(report.reading, layout="matrix", header=header)
    report.form = "a matrix in which each row lists the columns that it marks"
    everybody = row_names.with_columns(friend=pl.lit(None, TEXT))
    return Listing(pl.concat([everybody, entries.select(ROWS.names())]))


_Matrix = tuple[pl.DataFrame, pl.DataFrame, pl.DataFrame, int]
"""The cells, each line's person, each column's friend, and the header's line."""


def _labelled(cells: pl.DataFrame, lines: pl.Series, asked: bool) -> _Matrix | None:
    top, body = cells.filter(col("line") == lines[0]), cells.filter(col("line") > lines[0])
    people, first = len(lines) - 1, body["column"].min()
    labels = top.tail(people)
    corner = top.head(top.height - people)["text"].cast(pl.String)
    names = labels["text"].cast(pl.String)
    if (
        labels.height != people
        or len(corner) > 1
        or are_numbers(corner)
        or not names.is_unique().all()
    ):
        return None
    side = body.filter(col("column") == first)
    side_names = side["text"].cast(pl.String)
    same_names = side_names.sort().equals(names.sort())
    columns = labels["column"]
    if same_names or body["column"].n_unique() > people:
        body, columns = body.filter(col("column") > first), columns + int(columns[0] == first)
        counts_up = side_names.cast(pl.Int64, strict=False).diff().tail(-1).eq_missing(1).all()
        side_names = (
            names if counts_up and not same_names and not are_numbers(names) else side_names
        )
        names = names if same_names else side_names
    else:
        side_names = names
    marks = distinct(body["text"])
    if same_names and (people > 2 or not are_numbers(names)):
        # In "A B C" over "B" and "C", the corner is a person, and the rest their list.
        is_plain_corner = top.height == people or titles.role(corner[0]) is not None
        is_full = body.height >= people * people
        fits = (marks.str.contains(NUMBER) | marks.str.contains(_BINARY)).all()
        fits = (
            fits and len(marks) > 0 and (is_full or (is_plain_corner and labels["column"][0] > 0))
        )
    else:
        is_table = any(titles.role(name) in ("weight", "friend") for name in labels["text"])
        fits = people > 2 and body.height >= people * (people - 1) and not is_table
        fits = fits and marks.str.contains(_BINARY).all() and not names.str.contains(_BINARY).all()
    if len(side_names) != people or not (fits or asked):
        return None
    row_names = pl.DataFrame({"line": lines.tail(people), "person": side_names.cast(TEXT)})
    return body, row_names, pl.DataFrame({"column": columns, "friend": names.cast(TEXT)}), lines[0]


def _unlabelled(cells: pl.DataFrame, lines: pl.Series, asked: bool) -> _Matrix | None:
    people = len(lines)
    is_binary = people > 2 and distinct(cells["text"]).str.contains(_BINARY).all()
    if (
        cells.height != people * people
        or cells["column"].n_unique() != people
        or not (is_binary or asked)
    ):
        return None
    names = pl.int_range(1, people + 1, eager=True).cast(pl.String).cast(TEXT)
    columns = pl.DataFrame({"column": cells["column"].unique().sort(), "friend": names})
    return cells, pl.DataFrame({"line": lines, "person": names}), columns, 0
