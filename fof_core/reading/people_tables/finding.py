"""Which of several files or sheets is the table of people."""

from collections.abc import Iterable, Mapping
from contextlib import suppress

import polars as pl

from fof_core.errors import FofError
from fof_core.options import PeopleColumns, Reading
from fof_core.reading import title_words
from fof_core.reading.formats import File
from fof_core.reading.grid import Grid, distinct
from fof_core.reading.guess import holds_network
from fof_core.reading.listing import Listing
from fof_core.reading.people_tables.columns import chosen, of_each_person
from fof_core.reading.people_tables.cutting import ids_in, table_in
from fof_core.reading.report import FileReport
from fof_core.reading.sources import Source
from fof_core.reading.table import Table


def among(
    read: Mapping[Source, tuple[Listing, FileReport]], refused: Iterable[Source], limit: int
) -> Source | None:
    """The one file that has a row for most people of the others, and no friendships."""
    for source in [*refused, *read]:
        names = _names(file for other, file in read.items() if other is not source)
        if source in read and not _could_be_facts(read[source][0], names):
            continue
        if _describes_most(source, names, limit):
            return source
    return None


def sheet_among(books: Iterable[tuple[File, str | None]], names: pl.Series) -> File | None:
    """One that is named as a list of people, with a row for most of them and no friendships."""
    for book, taken in books:
        for name, grid in book.content.items() if isinstance(book.content, dict) else ():
            sheet = File(f"{book.name}/{name}", grid)
            is_roster = name != taken and _is_named_as_people(name, grid, taken or "")
            is_roster = is_roster and _describes_most(sheet, names, 0)
            if is_roster and not holds_network(book, name, Reading()):
                return sheet
    return None


def _is_named_as_people(sheet: str, grid: Grid, taken: str) -> bool:
    """By its own name or, where sheets are only numbered, by its titles."""
    titles = {cell.lower() for cell in next(iter(grid.rows.values()), {}).values()}
    is_numbered = title_words.stem(sheet) == title_words.stem(taken)
    labels = {"label", *["name"] * is_numbered}
    return title_words.is_roster(sheet) or ("id" in titles and not labels.isdisjoint(titles))


def _describes_most(source: Source | File, names: pl.Series, limit: int) -> bool:
    """Whether it has about one row each for most of these people, or labels for a part of them."""
    with suppress(FofError):
        table, _ = table_in(source, names, limit)
        columns = chosen(table, names, PeopleColumns(), "")
        ids = ids_in(table, columns.id_column, names)
        rows = table.body.cells.group_by("line").agg("text").n_unique("text")
        known, people = names.is_in(ids["id"].implode()).sum(), ids["id"].n_unique()
        needed = min(len(names), people) if columns.label_column and table.titles else len(names)
        return people > 0.9 * rows and known * 2 > needed and not _names_others(table, columns)
    return False


def _names_others(table: Table, columns: PeopleColumns) -> bool:
    """Whether a further column names people too. Its friendships must not get lost."""
    own = table.find(columns.id_column)
    profiled = of_each_person(table, columns.id_column or "")
    # A number is somebody's id by chance, too. Labels or groups show that it is a fact.
    is_bare = not (columns.label_column or columns.group_column)
    claims = ("friend", *(None, "origin", "person") * is_bare)
    further = [
        c for c in profiled if c.number not in own and (c.kind == "text" or c.hint in claims)
    ]
    ids = (column for column in profiled if column.number in own)
    return any(c.share_in(each) > 0.5 > c.echoes(each) for each in ids for c in further)


def shares_names(source: Source, read: Iterable[tuple[Listing, FileReport]], limit: int) -> bool:
    """Whether a file has more in common with the network than a description would."""
    names = _names(read)
    cells = distinct(table_in(source, names, limit)[0].body.cells["text"])
    return int(cells.is_in(names.implode()).sum()) * 3 > len(cells)


def _could_be_facts(listing: Listing, names: pl.Series) -> bool:
    """Whether a file that reads as a network has a row for each person, and beside them strangers
    or a few different values, as with ids and departments."""
    rows = listing.rows.drop_nulls("line")
    friends = distinct(rows["friend"]).drop_nulls()
    if (
        rows.is_empty()
        or rows["line"].n_unique() * 2 < len(names)
        or rows["person"].n_unique() < 0.85 * rows["line"].n_unique()
    ):
        return False
    is_few = rows["line"].is_unique().all() and 1 < len(friends) * 3 <= rows.height
    return bool(is_few) or int(friends.is_in(names.implode()).sum()) * 2 < len(friends)


def _names(files: Iterable[tuple[Listing, FileReport]]) -> pl.Series:
    sides = [distinct(listing.rows[side]) for listing, _ in files for side in ("person", "friend")]
    return pl.concat([pl.Series(dtype=pl.String), *sides]).drop_nulls().unique()
