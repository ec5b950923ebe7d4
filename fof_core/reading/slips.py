"""What people and programs leave in a table that is no name. Each mend is reported."""

import re
from dataclasses import replace

import polars as pl
from polars import col

from fof_core.options import Reading
from fof_core.phrases import counted, listed, quoted
from fof_core.reading.grid import TEXT, Grid, Row, distinct, tidy
from fof_core.reading.report import Doubt, FileReport

_NO_ANSWER = r"(?i)^(-+|–|—|\?|n/a|#n/a|none|nobody|no one|null|无)$"
_NAME_PARTS = (
    r"(?i)^(your )?(first|given|fore)[ _]?name",
    r"(?i)^(your )?(last|family|sur)[ _]?name",
)
_WORD = r"[^\s,;:|]+"


def with_odd_lines_split(
    people: pl.DataFrame, friends: pl.DataFrame, report: FileReport
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """A line with another separator than the rest looks like a lone name made of other names."""
    if people["line"].equals(friends["line"]):
        return people, friends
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
    more = odd.select("line", col("text").list.slice(1)).explode("text")
    return people, pl.concat([friends, tidy(more)]).sort("line", maintain_order=True)


def without_blanks(
    friends: pl.DataFrame, people: pl.Series, are_answers: bool, report: FileReport
) -> pl.DataFrame:
    """People who fill in a form write "none" or "-" for no friend."""
    blanks = report.reading.blanks
    if blanks is None:
        names = distinct(friends["text"]) if are_answers else pl.Series(dtype=pl.String)
        names = names.filter(names.str.contains(_NO_ANSWER))
        blanks = tuple(names.filter(~names.cast(TEXT).is_in(people.implode())).sort())
        if blanks:
            reason = (
                f"{listed([quoted(blank) for blank in blanks])} has no row, and was read as no "
                "answer."
            )
            report.doubts.append(Doubt(reason, "Read it as a person", Reading(blanks=())))
    report.reading = replace(report.reading, blanks=blanks)
    if not blanks:
        return friends
    is_blank = col("text").is_in(pl.Series(blanks).cast(TEXT).implode())
    lines = friends.filter(is_blank)["line"]
    report.note(f"Skipped {counted(len(lines), 'answer')} that named nobody", lines)
    return friends.filter(~is_blank)


def without_float_endings(rows: pl.DataFrame, report: FileReport) -> pl.DataFrame:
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


def with_names_joined(header: Row, body: Grid, report: FileReport) -> tuple[Row, Grid]:
    """A first and a last name in two columns are one name, if that is how friends are written."""
    found = [
        next((c for c, title in header.items() if re.search(part, title)), None)
        for part in _NAME_PARTS
    ]
    first, last = found
    if first is None or last is None:
        return header, body
    parts = body.cells.filter(col("column").is_in([first, last])).sort(
        "line", col("column") == last
    )
    whole = parts.group_by("line", maintain_order=True).agg(
        col("text").cast(pl.String).str.join(" ")
    )
    others = body.where(~col("column").is_in([first, last]))
    if (
        not others.sample["text"]
        .str.contains_any(
            whole["text"].filter(whole["text"].str.contains(" ")).head(1_000).to_list()
        )
        .any()
    ):
        return header, body
    report.note(f"Joined the columns {quoted(header[first])} and {quoted(header[last])} into names")
    cells = pl.concat([tidy(whole.with_columns(column=first)), others.cells])
    titles = {column: title for column, title in header.items() if column != last}
    return titles, replace(body, cells=cells.sort("line", "column", maintain_order=True))
