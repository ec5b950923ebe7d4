"""What every form is read into."""

from dataclasses import dataclass

import polars as pl

from fof_core.options import OneWay, Reading
from fof_core.phrases import quoted
from fof_core.reading.grid import TEXT

ROWS = pl.Schema({"line": pl.UInt32(), "person": TEXT, "friend": TEXT})


@dataclass(frozen=True, eq=False)
class Listing:
    rows: pl.DataFrame
    """`line`, `person` and `friend` in input order, and perhaps `weight` and `time`.

    A null friend stands for an empty list.
    """
    form: str
    is_lists: bool = False
    """Whether the file has one row a person."""
    one_way: OneWay | None = None
    """The rule that the file itself asks for. Only exported lists do, and their names are exact."""
    labels: pl.DataFrame | None = None
    """`id` and `label`."""
    notes: tuple[str, ...] = ()
    unused_labels: pl.DataFrame | None = None
    """Those that were not asked for. They still tell whether another file means the same people."""


def without_blanks(rows: pl.DataFrame, reading: Reading) -> pl.DataFrame:
    """For forms that give each person a row of their own, so that nobody else is lost."""
    is_blank = pl.col("person", "friend").is_in(pl.Series(reading.blanks, dtype=TEXT).implode())
    return rows.filter(~pl.any_horizontal(is_blank.fill_null(False)))


def notes_on_blanks(reading: Reading) -> list[str]:
    return [
        f"Skipped {quoted(blank)}, which is no person." for blank in reading.blanks or () if blank
    ]
