"""A grid → who lists whom."""

from dataclasses import replace

import polars as pl
from polars import col

from fof_core.errors import InputError
from fof_core.options import Reading
from fof_core.phrases import counted, listed, quoted
from fof_core.reading import titles
from fof_core.reading.columns import NO_TIE, choose_columns, label
from fof_core.reading.grid import TEXT, Grid, Row, distinct, tidy
from fof_core.reading.headers import split_header
from fof_core.reading.list_cells import are_bracketed, choose_list_marks, split_lists
from fof_core.reading.listing import Listing, without_zero_ties
from fof_core.reading.matrices import read_matrix
from fof_core.reading.report import Columns, Doubt, FileReport, at_lines

_NO_ANSWER = r"(?i)^(-+|–|—|\?|n/a|#n/a|none|nobody|no one|null|无)$"
_WORD = r"[^\s,;:|]+"
_MOST_COLUMNS_OFFERED = 100


def read_grid(grid: Grid, report: FileReport) -> Listing:
    if grid.cells.is_empty():
        raise InputError(
            f"{report.name} is empty. Write a line for each person, such as: Ann: Bo, Cy"
        )
    if report.reading.layout in (None, "matrix") and (matrix := read_matrix(grid, report)):
        return matrix
    header, body = split_header(grid, report)
    if body.cells.is_empty():
        raise InputError(
            f"{report.name} has a header (line {report.reading.header}) but no rows below it."
        )
    report.columns = [
        label(c, header) for c in sorted({*header, *body.columns})[:_MOST_COLUMNS_OFFERED]
    ]
    columns = choose_columns(header, body, report)
    report.chosen = columns
    people = body.cells.filter(col("column") == columns.person).select("line", person="text")
    friends = body.cells.filter(col("column").is_in(columns.friends))
    _note_unused(header, body, columns, people, report)
    if report.reading.separator and columns.friends:
        people, friends = _with_odd_lines_split(people, friends, report)

    one_row_each = people["person"].n_unique() == people.height
    friend_titles = [header.get(column, "") for column in columns.friends]
    is_exact = grid.header == 0  # the form itself gave each name a cell
    says_lists = grid.lists_are_marked or any(map(titles.is_plural, friend_titles))
    expected = says_lists or (not header and one_row_each and len(columns.friends) == 1)
    if not is_exact:
        friends = _split(friends, people["person"], expected, report)
        friends = _without_blanks(friends, people["person"], bool(header) or says_lists, report)
    several = len(columns.friends) > 1 or not friends["line"].is_unique().all()
    layout = report.reading.layout or (
        "lists" if several or (says_lists and one_row_each) else "pairs"
    )

    rows = people.join(
        friends.select("line", friend="text"), "line", "left", maintain_order="left_right"
    )
    rows = _without_float_endings(rows, report)
    if columns.weight is not None and layout == "pairs":
        weights = body.cells.filter(col("column") == columns.weight)
        marks = distinct(weights["text"])
        zero = weights.filter(
            col("text").is_in(marks.filter(marks.str.contains(NO_TIE)).cast(TEXT).implode())
        )
        rows = without_zero_ties(rows, col("line").is_in(zero["line"].implode()), report)
    _describe(header, columns, layout == "lists", report)
    report.reading = replace(report.reading, layout=layout)
    return Listing(rows, is_lists=layout == "lists")


def _with_odd_lines_split(
    people: pl.DataFrame, friends: pl.DataFrame, report: FileReport
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """A line with another separator than the rest looks like a lone name made of other names."""
    lone = people.join(friends, "line", "anti").with_columns(text=col("person").cast(pl.String))
    odd = lone.with_columns(col("text").str.extract_all(_WORD)).filter(col("text").list.len() > 1)
    if odd.is_empty():
        return people, friends
    others = people.join(odd, "line", "anti")
    named = distinct(friends["text"])
    known = pl.concat([distinct(others["person"]), named.str.extract_all(_WORD).explode()])
    if distinct(others["person"]).str.contains(r"\s").any():
        return people, friends
    is_person = pl.element().is_in(known.implode()) | pl.element().str.contains(r"^\d+$")
    odd = odd.filter(
        col("text").list.eval(is_person).list.all(),
        ~col("person").cast(pl.String).is_in(named.implode()),
    )
    if odd.is_empty():
        return people, friends
    report.note(
        f"Read {counted(odd.height, 'line')} with another separator than the rest", odd["line"]
    )
    people = people.update(
        odd.select("line", person=col("text").list.first().cast(TEXT)), on="line"
    )
    more = odd.select(
        "line", col("text").list.slice(1), column=friends["column"].first() or 1
    ).explode("text")
    return people, pl.concat([friends, tidy(more)]).sort("line", maintain_order=True)


def _split(
    friends: pl.DataFrame, people: pl.Series, expected: bool, report: FileReport
) -> pl.DataFrame:
    marks = report.reading.list_marks
    if marks is None and are_bracketed(friends["text"]):
        return split_lists(friends, "", bracketed=True)
    if marks is None:
        marks = choose_list_marks(friends["text"], people, expected, report)
    report.reading = replace(report.reading, list_marks=marks)
    return split_lists(friends, marks, bracketed=False) if marks else friends


def _without_blanks(
    friends: pl.DataFrame, people: pl.Series, are_answers: bool, report: FileReport
) -> pl.DataFrame:
    """People who fill in a form write "none" or "-" for no friend."""
    blanks = report.reading.blanks
    if blanks is None:
        names = distinct(friends["text"]) if are_answers else pl.Series(dtype=pl.String)
        names = names.filter(names.str.contains(_NO_ANSWER))
        blanks = tuple(names.filter(~names.cast(TEXT).is_in(people.implode())).sort())
        if blanks:
            reason = f"{listed([quoted(blank) for blank in blanks])} has no row, and was read as no answer."
            report.doubts.append(Doubt(reason, "Read it as a person", Reading(blanks=())))
    report.reading = replace(report.reading, blanks=blanks)
    if not blanks:
        return friends
    is_blank = col("text").is_in(pl.Series(blanks).cast(TEXT).implode())
    lines = friends.filter(is_blank)["line"]
    report.note(f"Skipped {counted(len(lines), 'answer')} that named nobody", lines)
    return friends.filter(~is_blank)


def _without_float_endings(rows: pl.DataFrame, report: FileReport) -> pl.DataFrame:
    """pandas writes 3 as 3.0 in a column that has gaps."""
    first = rows["friend"].drop_nulls().head(1_000).cast(pl.String)
    if not first.str.ends_with(".0").any():
        return rows
    names = distinct(pl.concat([rows["person"], rows["friend"].drop_nulls()]))
    if not names.str.contains(r"^\d+(\.0)?$").all():
        return rows
    report.note("All names are whole numbers, so 3.0 and 3 were read as one person")
    return rows.with_columns(
        col("person", "friend").cast(pl.String).str.strip_suffix(".0").cast(TEXT)
    )


def _note_unused(
    header: Row, body: Grid, columns: Columns, people: pl.DataFrame, report: FileReport
) -> None:
    used = {columns.person, *columns.friends, columns.weight}
    if ignored := [quoted(label(c, header)) for c in body.columns if c not in used]:
        report.note(
            f"Ignored {'column' if len(ignored) == 1 else 'columns'} {listed(ignored, most=8)}"
        )
    if columns.weight is not None:
        weight = quoted(label(columns.weight, header))
        report.note(f"The weight in column {weight} was ignored, except that 0 means not friends")
    lines = body.cells["line"].unique()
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
