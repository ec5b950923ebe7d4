"""Keeping a spreadsheet from running a name as a formula."""

import polars as pl

RISKY = r"^[=+\-@\t\r]"
PLAIN_NUMBER = r"^[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)$"


def guarded(cells: pl.Series, *, reversible: bool = False) -> pl.Series:
    """With ' before each risky cell. If `reversible`, also before a ' of the cell's own."""
    risky = cells.str.contains(RISKY + ("|^'" if reversible else ""))
    if not risky.any():
        return cells
    risky &= ~cells.str.contains(PLAIN_NUMBER)
    return ("'" + cells).zip_with(risky, cells).alias(cells.name)


def unguarded(cells: pl.Expr) -> pl.Expr:
    return cells.str.strip_prefix("'")
