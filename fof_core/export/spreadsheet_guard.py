"""Keeping a spreadsheet from running a name as a formula."""

import polars as pl

RISKY_STARTS = "=+-@\t\r"
PLAIN_NUMBER = r"^[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)$"


def guarded(cells: pl.Series, *, reversible: bool = False) -> pl.Series:
    """With ' before each risky cell. If `reversible`, also before a ' of the cell's own."""
    starts = RISKY_STARTS + "'" * reversible
    risky = cells.cast(pl.Binary).bin.get(0, null_on_oob=True).is_in(list(starts.encode()))
    if not risky.any():
        return cells
    risky &= ~cells.str.contains(PLAIN_NUMBER)
    return ("'" + cells).zip_with(risky, cells).alias(cells.name)


def unguarded(cells: pl.Expr) -> pl.Expr:
    return cells.str.strip_prefix("'")
