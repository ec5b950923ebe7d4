"""The common ground of all table-like forms: cells of text, each with its line and column."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

import polars as pl
from polars import col

from fof_core.network import TRIMMED

TEXT = pl.Categorical(pl.Categories("fof text"))
"""Names repeat, so each is held once."""
NUMBER = r"^[+-]?(\d+([.,]\d*)?|\.\d+)([eE][+-]?\d+)?$"
CELLS = pl.Schema({"line": pl.UInt32(), "column": pl.UInt32(), "text": TEXT})

Row = dict[int, str]

_SAMPLE_CELLS = 5_000
_SAMPLE_CHARACTERS = 300


@dataclass(frozen=True, eq=False)
class Grid:
    cells: pl.DataFrame
    """In reading order, trimmed, and without the empty ones. A list gives its cell several rows."""
    header: int | None = None
    """The header's line (0 for none), where the form itself says so."""
    lists_are_marked: bool = False
    """Whether the form sets each person off from their list, as "A: B" does."""

    @cached_property
    def sample(self) -> pl.DataFrame:
        """The first cells, as plain strings, for the rules that look at content."""
        text = col("text").cast(pl.String).str.head(_SAMPLE_CHARACTERS)
        return self.cells.head(_SAMPLE_CELLS).with_columns(text)

    @cached_property
    def rows(self) -> dict[int, Row]:
        """The sample, by line and column."""
        rows: dict[int, Row] = {}
        for line, column, text in self.sample.iter_rows():
            rows.setdefault(line, {})[column] = text
        return rows

    @cached_property
    def columns(self) -> list[int]:
        return (
            self.cells.lazy().select(col("column").unique()).collect().to_series().sort().to_list()
        )

    @property
    def lines(self) -> pl.Series:
        is_first = col("line").ne_missing(col("line").shift())
        return self.cells.lazy().filter(is_first).select("line").collect().to_series()

    @property
    def is_exact(self) -> bool:
        """Whether the form itself gave each name a cell, and has no header."""
        return self.header == 0

    def in_columns(self, columns: list[int]) -> pl.DataFrame:
        """`line` and `text` of every cell in them."""
        return self.cells.lazy().filter(col("column").is_in(columns)).drop("column").collect()

    def values(self, column: int) -> pl.Series:
        """A column of the sample."""
        return self.sample.filter(col("column") == column)["text"]

    def where(self, condition: pl.Expr) -> "Grid":
        return replace(self, cells=self.cells.filter(condition))


def tidy(cells: pl.DataFrame) -> pl.DataFrame:
    """Raw cells as a grid holds them."""
    trimmed = cells.with_columns(col("text").str.strip_chars(TRIMMED)).filter(col("text") != "")
    return trimmed.select(col(name).cast(dtype) for name, dtype in CELLS.items() if name in cells)


def cells_of_rows(rows: pl.DataFrame) -> pl.DataFrame:
    """From a `line` and the list `text` of its cells."""
    columns = pl.int_ranges(col("text").list.len(), dtype=pl.UInt32)
    return tidy(rows.with_columns(column=columns).explode("text", "column"))


def cells_of_frame(frame: pl.DataFrame, first_line: int = 1) -> pl.DataFrame:
    """From a table of any types. Lists become several cells; whole floats lose their ".0"."""
    columns = [_cells_of_column(values, first_line, n) for n, values in enumerate(frame)]
    return joined(columns).sort("line", maintain_order=True)


def joined(parts: Iterable[pl.DataFrame]) -> pl.DataFrame:
    return pl.concat([CELLS.to_frame(), *parts])


def are_numbers(texts: pl.Series) -> bool:
    return len(texts) > 0 and bool(texts.str.contains(NUMBER).all())


def distinct(texts: pl.Series) -> pl.Series:
    return texts.unique().cast(pl.String)


def matching(texts: pl.Series, pattern: str) -> pl.Series:
    """Which cells match. Each different text is tried once."""
    different = distinct(texts)
    return texts.is_in(different.filter(different.str.contains(pattern)).cast(TEXT).implode())


def _cells_of_column(values: pl.Series, first_line: int, number: int) -> pl.DataFrame:
    cells = values.to_frame("text").with_row_index("line", first_line)
    if isinstance(values.dtype, pl.List | pl.Array):
        cells = cells.explode("text")
    dtype, text = cells.schema["text"], col("text")
    if dtype.is_nested() or dtype in (pl.Object, pl.Duration):
        text = pl.lit(None)
    elif dtype.is_float():
        text = text.fill_nan(None).cast(pl.String).str.strip_suffix(".0")
    return tidy(cells.with_columns(text=text.cast(pl.String), column=number))
