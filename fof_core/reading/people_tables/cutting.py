"""A file → a table in which some cells name the network's people."""

from collections.abc import Iterator

import polars as pl
from polars import col

from fof_core.errors import InputError
from fof_core.options import Reading
from fof_core.reading import title_words
from fof_core.reading.formats import File, open_file
from fof_core.reading.grid import Grid, distinct
from fof_core.reading.guess import cuts, has_titles_for_ties, headers
from fof_core.reading.parse import as_whole_numbers
from fof_core.reading.report import UnclearError
from fof_core.reading.sources import Allowance, Source, unpack
from fof_core.reading.table import Table
from fof_core.reading.twins import twin_key


def table_in(source: Source | File, names: pl.Series, limit: int) -> tuple[Table, list[str]]:
    """Of all the ways to cut the file, the first in which a column names people of the network."""
    if isinstance(source, Source):
        allowance = Allowance(limit)
        inner = next(unpack(source, allowance), Source(source.name, b""))
        source = open_file(inner, allowance, Reading())
    for _, grid in _all_cuts(source):
        named = grid.cells.filter(
            col("text").is_in(_spellings(distinct(grid.cells["text"]), names)["text"].implode())
        )
        whole = (line for line, row in grid.rows.items() if title_words.name_parts(row))
        if named.is_empty() and (header := next(whole, 0)):  # first and last names stand apart
            return Table.of(grid, header, headers.footer_line(grid)), [*source.notes, *grid.notes]
        if named.is_empty():
            continue
        first = int(named["line"][0])
        try:
            header = headers.header_line(grid) if grid.header is None else grid.header
        except UnclearError:
            header = max((line for line in grid.rows if line < first), default=0)
        above = [
            line
            for line, row in grid.rows.items()
            if line < first and any(map(title_words.hint, row.values()))
        ]
        header = header if 0 < header <= first else max(above, default=0)
        return Table.of(grid, header, headers.footer_line(grid)), [*source.notes, *grid.notes]
    raise InputError(
        f"{source.name} is no table of this network's people: none of its cells names one."
    )


def _all_cuts(file: File) -> Iterator[tuple[Reading, Grid]]:
    """The network's names settle a separator that would be asked about in a friend list."""
    try:
        found = cuts(file, Reading())
        is_workbook = isinstance(file.content, dict)
        yield from sorted(found, key=lambda c: has_titles_for_ties(c[1])) if is_workbook else found
    except UnclearError as question:
        for choice in question.choices:
            yield from cuts(file, choice.reading)


def _spellings(texts: pl.Series, names: pl.Series) -> pl.DataFrame:
    """Each `text` that means somebody, and their `id`: exactly, as a whole number, or as a twin."""
    known = (
        names.to_frame("id").with_columns(key=twin_key(col("id"))).filter(col("key").is_unique())
    )
    cells = texts.to_frame("text").with_columns(exact=as_whole_numbers(texts.str.normalize("NFC")))
    cells = cells.with_columns(key=twin_key(col("exact"))).join(known, "key", "left")
    exact = [pl.when(col(c).is_in(names.implode())).then(c) for c in ("text", "exact")]
    return cells.select("text", id=pl.coalesce(*exact, "id")).drop_nulls()


def ids_in(table: Table, reference: str | None, names: pl.Series) -> pl.DataFrame:
    cells = table.values(table.find(reference)).with_columns(col("text").cast(pl.String))
    cells = cells.join(
        _spellings(cells["text"].unique(), names), "text", "left", maintain_order="left"
    )
    return cells.select(
        "line", id=pl.coalesce("id", as_whole_numbers(cells["text"].str.normalize("NFC")))
    )
