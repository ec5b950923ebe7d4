"""The sheets that list the people of workbooks."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import polars as pl
from polars import col

from fof_core.options import PeopleColumns, Reading
from fof_core.phrases import listed
from fof_core.reading import title_words
from fof_core.reading.formats import File
from fof_core.reading.grid import Grid, cells_of_triples, joined
from fof_core.reading.guess import holds_network
from fof_core.reading.listing import Listing
from fof_core.reading.people_tables.cutting import ids_in, unfitness
from fof_core.reading.people_tables.finding import describing, names_in, rivalry
from fof_core.reading.report import FileReport
from fof_core.reading.table import Table

Books = Sequence[tuple[File, str | None]]
"""Each with the sheet that its friendships came from."""


class Roster(NamedTuple):
    sheet: File
    table: Table
    columns: PeopleColumns
    ids: pl.DataFrame
    """By `line`."""

    @property
    def labels(self) -> pl.DataFrame:
        cells = self.table.values(self.table.find(self.columns.label_column))
        return self.ids.join(cells.select("line", label=col("text").cast(pl.String)), "line")


def own_rosters(files: Iterable[tuple[Listing, FileReport]], books: Books) -> dict[str, Roster]:
    """By the name of the workbook whose people each lists."""
    listings = {file[1].name: file for file in files}
    read = ((book, taken) for book, taken in books if book.name in listings)
    found = {b.name: _roster(b, taken, names_in([listings[b.name]])) for b, taken in read}
    return {name: roster for name, roster in found.items() if roster}


def table_of_people(books: Books, rosters: Sequence[Roster], names: pl.Series) -> File | None:
    """Each workbook's own list or, failing those, one that has most people of all the files."""
    if not rosters:
        found = (_roster(book, taken, names) for book, taken in books)
        return next((roster.sheet for roster in found if roster), None)
    first, *others = rosters
    known, additions = first.ids["id"], []
    for roster in others:
        new = roster.ids.filter(~col("id").is_in(known.implode()))
        additions += [roster._replace(ids=new)] * bool(new.height)
        known = pl.concat([known, new["id"]])
    return _stacked([first, *additions]) if additions else first.sheet


def _stacked(rosters: list[Roster]) -> File:
    """One below the other, with the columns matched by their titles."""
    first = rosters[0]
    places = _places(first.table)
    parts, last = [cells_of_triples((1, *title) for title in first.table.titles.items())], 1
    for sheet, table, _, ids in rosters:
        own = _places(table)
        if own.keys() != places.keys():
            raise rivalry(first.sheet.name, sheet.name)
        cells = table.body.cells.filter(col("line").is_in(ids["line"].implode()))
        column = col("column").replace({own[title]: places[title] for title in own})
        parts.append(cells.with_columns(column, line=col("line").rank("dense") + last))
        last += ids.height
    grid = Grid(joined(parts).sort("line", "column"), header=int(bool(first.table.titles)))
    return File(listed([roster.sheet.name for roster in rosters]), grid)


def _places(table: Table) -> dict[str, int]:
    return {table.reference(column).lower(): column for column in table.columns}


def _roster(book: File, taken: str | None, names: pl.Series) -> Roster | None:
    """One that is named as a list of people, with a row for most of them and no friendships."""
    sheets = book.content if isinstance(book.content, dict) else {}
    named = [n for n in sheets if n != taken and _is_named_as_people(n, sheets[n], taken or "")]
    for name in sorted(named, key=lambda name: unfitness(sheets[name], names)):
        sheet = File(f"{book.name}/{name}", sheets[name])
        if (found := describing(sheet, names, 0)) and not holds_network(book, name, Reading()):
            table, columns = found
            return Roster(sheet, table, columns, ids_in(table, columns.id_column, names))
    return None


def _is_named_as_people(sheet: str, grid: Grid, taken: str) -> bool:
    """By its own name or, where sheets are only numbered, by its titles."""
    titles = {cell.lower() for cell in next(iter(grid.rows.values()), {}).values()}
    is_numbered = title_words.stem(sheet) == title_words.stem(taken)
    labels = {"label", *["name"] * is_numbered}
    return title_words.is_roster(sheet) or ("id" in titles and not labels.isdisjoint(titles))
