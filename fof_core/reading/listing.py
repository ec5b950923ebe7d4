"""What every form is read into."""

from dataclasses import dataclass

import polars as pl

from fof_core.options import OneWay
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
