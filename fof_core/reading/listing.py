"""What every form is read into."""

from dataclasses import dataclass

import polars as pl
from polars import col

from fof_core.options import OneWay
from fof_core.phrases import counted
from fof_core.reading.grid import TEXT
from fof_core.reading.report import FileReport

ROWS = pl.Schema({"line": pl.UInt32(), "person": TEXT, "friend": TEXT})


@dataclass(frozen=True, eq=False)
class Listing:
    rows: pl.DataFrame
    """`line`, `person` and `friend`, in input order. A null friend stands for an empty list."""
    is_lists: bool = False
    """Whether the file has one row a person."""
    one_way: OneWay | None = None
    """The rule that the file itself asks for."""


def without_zero_ties(rows: pl.DataFrame, is_zero: pl.Expr, report: FileReport) -> pl.DataFrame:
    """A tie of 0 makes no friendship, but both people exist."""
    zero = rows.filter(is_zero, col("friend").is_not_null())
    if zero.is_empty():
        return rows.select(ROWS.names())
    report.note(f"A tie of 0 means not friends, for {counted(zero.height, 'pair')}", zero["line"])
    kept = rows.select("line", "person", friend=pl.when(is_zero).then(None).otherwise("friend"))
    return pl.concat([kept, zero.select("line", person="friend", friend=pl.lit(None, TEXT))])
