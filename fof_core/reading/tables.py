"""A grid → who lists whom."""

from dataclasses import replace

import polars as pl
from polars import col

from fof_core.errors import InputError
from fof_core.options import Reading
from fof_core.phrases import counted, listed, quoted
from fof_core.reading import titles
from fof_core.reading.columns import NO_TIE, choose_columns, label
from fof_core.reading.grid import Grid, Row, matching
from fof_core.reading.headers import split_header
from fof_core.reading.list_cells import split_list_cells
from fof_core.reading.listing import Listing, without_zero_ties
from fof_core.reading.matrices import read_matrix
from fof_core.reading.report import Columns, Doubt, FileReport, at_lines
from fof_core.reading.slips import (
    with_names_joined,
    with_odd_lines_split,
    without_blanks,
    without_float_endings,
)

_MOST_COLUMNS_OFFERED = 100


def read_grid(grid: Grid, report: FileReport) -> Listing:
    if grid.cells.is_empty():
        raise InputError(f"{report.name} is empty. Write a line for each person, as in Ann: Bo, Cy")
    if report.reading.layout in (None, "matrix") and (matrix := read_matrix(grid, report)):
        return matrix
    header, body = split_header(grid, report)
    if body.cells.is_empty():
        line = report.reading.header
        raise InputError(f"{report.name} has a header (line {line}) but no rows below it.")
    header, body = with_names_joined(header, body, report)
    offered = sorted({*header, *body.columns})[:_MOST_COLUMNS_OFFERED]
    report.columns = [label(column, header) for column in offered]
    report.chosen = columns = choose_columns(header, body, report)
    people = body.in_columns([columns.person]).rename({"text": "person"})
    friends = body.in_columns(columns.friends)
    _note_unused(header, body, columns, people, report)
    if report.reading.separator and columns.friends:
        people, friends = with_odd_lines_split(people, friends, report)

    one_row_each = people["person"].n_unique() == people.height
    friend_titles = [header.get(column, "") for column in columns.friends]
    says_lists = grid.lists_are_marked or any(map(titles.is_plural, friend_titles))
    if not grid.is_exact:
        expected = says_lists or (not header and one_row_each and len(columns.friends) == 1)
        friends = split_list_cells(friends, people["person"], expected, report)
        friends = without_blanks(friends, people["person"], bool(header) or says_lists, report)
    _doubt_if_apart(people["person"], friends["text"], bool(header), report)
    several = len(columns.friends) > 1 or friends["line"].set_sorted().n_unique() < friends.height
    looks_like_lists = several or (says_lists and one_row_each)
    layout = report.reading.layout or ("lists" if looks_like_lists else "pairs")

    rows = without_float_endings(_side_by_side(people, friends), report)
    if columns.weight is not None and layout == "pairs":
        weights = body.in_columns([columns.weight])
        zero = weights.filter(matching(weights["text"], NO_TIE))
        rows = without_zero_ties(rows, col("line").is_in(zero["line"].implode()), report)
    _describe(header, columns, layout == "lists", report)
    report.reading = replace(report.reading, layout=layout)
    return Listing(rows, is_lists=layout == "lists")


def _doubt_if_apart(
    people: pl.Series, friends: pl.Series, has_header: bool, report: FileReport
) -> None:
    """Some of those who are listed should have rows too, or the cells may be cut wrong."""
    if len(people) < 2 or friends.is_empty() or friends.is_in(people.unique().implode()).any():
        return
    reason = "Nobody who is listed has a row of their own"
    for mark, separator in (("-", "dash"), (" ", "mixed")):
        if not has_header and _mostly(people, mark) and not _mostly(friends, mark):
            doubt = f"{reason}. First cells such as {quoted(people[0])} were read as one name."
            report.doubts.append(Doubt(doubt, "Split them", Reading(separator=separator)))
            return
    if len(people) > 2:
        report.note(f"{reason}; check that the right cells were read")


def _mostly(cells: pl.Series, mark: str) -> bool:
    return int(matching(cells, mark).sum()) * 2 >= len(cells)


def _side_by_side(people: pl.DataFrame, friends: pl.DataFrame) -> pl.DataFrame:
    friends = friends.rename({"text": "friend"})
    if people["line"].equals(friends["line"]):  # plain pairs need no join, which is costly
        return people.with_columns(friends["friend"])
    return people.join(friends, "line", "left", maintain_order="left_right")


def _note_unused(
    header: Row, body: Grid, columns: Columns, people: pl.DataFrame, report: FileReport
) -> None:
    used = {columns.person, *columns.friends, columns.weight}
    if ignored := [
        quoted(header[c]) if c in header else f"no. {c + 1}" for c in body.columns if c not in used
    ]:
        report.note(
            f"Ignored {'column' if len(ignored) == 1 else 'columns'} {listed(ignored, most=8)}"
        )
    if columns.weight is not None:
        weight = quoted(label(columns.weight, header))
        report.note(f"The weight in column {weight} was ignored, except that 0 means not friends")
    lines = body.lines
    if people.height < len(lines):
        nameless = lines.filter(~lines.is_in(people["line"].implode()))
        where = f"column {quoted(label(columns.person, header))} is empty"
        if people.is_empty():
            raise InputError(f"{report.name} names no person: {where}{at_lines(nameless)}.")
        report.note(f"Could not use {counted(len(nameless), 'line')} on which {where}", nameless)


def _describe(header: Row, columns: Columns, is_lists: bool, report: FileReport) -> None:
    report.form = "friend lists" if is_lists else "pairs"
    if header:
        friends = listed([quoted(label(c, header)) for c in columns.friends], most=3)
        person = quoted(label(columns.person, header))
        report.form += f", with the person in column {person} and the friends in {friends}"
        report.form += f" (header on line {report.reading.header})"
