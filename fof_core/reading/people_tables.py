"""A table of people: which of its columns hold ids, labels and groups."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace

import polars as pl
from polars import col

from fof_core.errors import FofError, InputError
from fof_core.network import Network
from fof_core.network.people_table import with_people_table, without_people_table
from fof_core.options import PeopleColumns, PeopleRole, Reading
from fof_core.phrases import counted, listed, quoted
from fof_core.reading import title_words
from fof_core.reading.formats import File, open_file
from fof_core.reading.grid import Grid, distinct
from fof_core.reading.guess import cuts, has_titles_for_ties, headers, holds_network
from fof_core.reading.guess.profiles import Column, profiles
from fof_core.reading.listing import Listing
from fof_core.reading.parse import as_whole_numbers
from fof_core.reading.report import FileReport, PeopleReport, UnclearError, UnclearPeopleError
from fof_core.reading.sources import Allowance, Source, unpack
from fof_core.reading.table import Table
from fof_core.reading.twins import twin_key

_NAME = re.compile(r"[^\W\d_]+([ .,'’-]+[^\W\d_]+){0,3}\.?")
_OWN_LABEL = re.compile(r"(?i)label|((full|display|real)[ _]?)?name")
_MOST_COLUMNS = 100


def apply(
    network: Network, table: Source | File, stated: PeopleColumns, limit: int
) -> tuple[Network, PeopleReport]:
    """The network with this table in place of any that it had."""
    network = without_people_table(network)
    found, notes = _table(table, network.names, limit)
    columns = stated
    try:
        columns = _columns(found, network.names, stated, table.name)
        people = _people(found, columns, network.names, table.name)
    except InputError as error:
        raise UnclearPeopleError(str(error), _report(found, columns, table.name)) from None
    matched = int(people["id"].is_in(network.names.implode()).sum())
    roles = {
        "ids": columns.id_column,
        "labels": columns.label_column,
        "groups": columns.group_column,
    }
    told = [
        f"{role} from column {' and '.join(map(found.shown, found.find(c)))}" if c else f"no {role}"
        for role, c in roles.items()
    ]
    notes.append(
        f"{table.name} describes {matched:,} of {counted(network.people, 'person')}, "
        f"with {listed(told)}."
    )
    used = found.find(*roles.values(), *columns.keep)
    if unused := [found.shown(column) for column in found.columns if column not in used]:
        notes.append(
            f"No result will hold its column{'s' * (len(unused) > 1)} {listed(unused, most=8)}."
        )
    if new := people.height - matched:
        notes.append(f"It adds {counted(new, 'person')} without friends.")
    cells = _cells(found, columns.id_column, network.names)
    report = replace(_report(found, columns, table.name), notes=tuple(notes))
    return replace(with_people_table(network, people), people_cells=cells), report


def _cells(table: Table, id_column: str | None, names: pl.Series) -> pl.DataFrame:
    """Every column has a row without an id, so that an empty one is known too."""
    references = {column: table.reference(column) for column in table.columns[:_MOST_COLUMNS]}
    cells = _ids(table, id_column, names).join(
        table.body.cells, "line", maintain_order="left_right"
    )
    filled = cells.select(
        "id",
        col("column").replace_strict(references, default=None, return_dtype=pl.String),
        value=col("text").cast(pl.String).str.normalize("NFC"),
    )
    titles = pl.DataFrame({"column": list(references.values())})
    return pl.concat([titles, filled.drop_nulls()], how="diagonal")


def _report(table: Table, columns: PeopleColumns, file: str) -> PeopleReport:
    named: dict[PeopleRole, Iterable[str | None]] = {
        "keep": columns.keep,
        "group": [columns.group_column],
        "label": [columns.label_column],
        "id": [columns.id_column],
    }
    roles = {
        column: role for role, references in named.items() for column in table.find(*references)
    }
    numbers = range(min(table.columns[-1] + 1, _MOST_COLUMNS))
    return PeopleReport(
        file,
        columns,
        table.first_rows,
        [table.reference(n) for n in numbers],
        [roles.get(n, "ignored") for n in numbers],
        bool(table.titles),
    )


def _people(found: Table, columns: PeopleColumns, names: pl.Series, file: str) -> pl.DataFrame:
    people = _ids(found, columns.id_column, names)
    further = {"label": columns.label_column, "group": columns.group_column}
    further |= {_result_title(found, kept): kept for kept in columns.keep}
    for field, reference in further.items():
        values = found.values(found.find(reference)).select(
            "line", col("text").cast(pl.String).str.normalize("NFC").alias(field)
        )
        values = values.filter(~col(field).str.contains(r"^(NA|N/A|#N/A|NaN|null|NULL)$"))
        people = people.join(values, "line", "left", maintain_order="left")
    people = people.drop("line").unique(maintain_order=True)
    if not people["id"].is_in(names.implode()).any():
        raise InputError(
            f"None of the ids in {file} is in the network. Choose the column that holds them."
        )
    if len(twice := people["id"].filter(people["id"].is_duplicated())):
        raise InputError(f"{file} has two different rows for the id {quoted(twice[0])}. Keep one.")
    return people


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
    """Whether it has one row each for most of these people."""
    with suppress(FofError):
        table, _ = _table(source, names, limit)
        ids = _ids(table, _columns(table, names, PeopleColumns(), "").id_column, names)["id"]
        return ids.is_unique().all() and names.is_in(ids.implode()).sum() * 2 > len(names)
    return False


def shares_names(source: Source, read: Iterable[tuple[Listing, FileReport]], limit: int) -> bool:
    """Whether a file has more in common with the network than a description would."""
    names = _names(read)
    cells = distinct(_table(source, names, limit)[0].body.cells["text"])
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


def _table(source: Source | File, names: pl.Series, limit: int) -> tuple[Table, list[str]]:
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


def _ids(table: Table, reference: str | None, names: pl.Series) -> pl.DataFrame:
    cells = table.values(table.find(reference)).with_columns(col("text").cast(pl.String))
    cells = cells.join(
        _spellings(cells["text"].unique(), names), "text", "left", maintain_order="left"
    )
    return cells.select(
        "line", id=pl.coalesce("id", as_whole_numbers(cells["text"].str.normalize("NFC")))
    )


def _columns(table: Table, names: pl.Series, stated: PeopleColumns, file: str) -> PeopleColumns:
    """A column is never used just because it is left over."""
    columns = profiles(table, table.columns[:_MOST_COLUMNS])
    id_column = stated.id_column or _id_column(table, columns, names, file)
    taken = table.find(id_column, stated.label_column, stated.group_column)
    free = [column for column in columns if column.number not in taken and column.cells]
    label_column, group_column = stated.label_column, stated.group_column
    if label_column is None:
        parts = [c for c in title_words.name_parts(table.titles) if c not in taken]
        labels = [column.number for column in free if _is_label(column, taken[0], len(columns))]
        if title_words.is_label(table.titles.get(taken[0], "")):  # then others' names are no label
            labels = [c for c in labels if _OWN_LABEL.fullmatch(table.titles.get(c, ""))]
        label_column = "+".join(map(table.reference, parts if len(parts) == 2 else labels[:1]))
    if group_column is None:
        free = [column for column in free if column.number not in table.find(label_column)]
        groups = [column for column in free if _is_group(column, len(columns))]
        groups.sort(key=lambda column: column.title.lower() in ("type", "category", "label"))
        group_column = table.reference(groups[0].number) if groups else ""
    return replace(
        stated, id_column=id_column, label_column=label_column, group_column=group_column
    )


def _id_column(table: Table, columns: list[Column], names: pl.Series, file: str) -> str:
    """The one that names most people. A title decides between those that do about as well."""
    references = {table.reference(column.number): column for column in columns}
    if parts := title_words.name_parts(table.titles):
        references["+".join(map(table.reference, parts))] = references[table.reference(parts[0])]
    ids = {reference: _ids(table, reference, names)["id"] for reference in references}
    matches = {reference: int(names.is_in(own.implode()).sum()) for reference, own in ids.items()}
    good = [r for r in references if matches[r] >= 0.9 * max(matches.values())]
    titled = [r for r in good if references[r].hint == "person"]
    best = sorted(titled or good, key=lambda r: (-matches[r], not re.search(r"(?i)\bids?$", r)))
    rivals = [
        r for r in best[1:] if matches[r] == matches[best[0]] and not ids[r].equals(ids[best[0]])
    ]
    if rivals and not titled and table.titles:
        raise InputError(
            f"In {file}, the ids could be in column {quoted(best[0])} or {quoted(rivals[0])}. "
            "Choose the id column."
        )
    return best[0]


def _is_label(column: Column, id_number: int, width: int) -> bool:
    """Nearly unique, and titled so; or plain names right after the ids."""
    if column.kind != "text" or len(set(column.cells.values())) * 2 <= len(column.cells):
        return False
    if title_words.is_label(column.title):
        return not title_words.is_group(column.title)
    is_plain = (
        all(_NAME.fullmatch(cell) for cell in column.cells.values()) and not column.has_repeats
    )
    is_unclaimed = column.hint in (None, "person") and not title_words.is_group(column.title)
    return (
        column.number == id_number + 1
        and is_unclaimed
        and ((is_plain and (width == 2 or column.hint == "person")) or not column.title)
    )


def _is_group(column: Column, width: int) -> bool:
    """Titled so; or, in a bare table of id, label and group, a last column that repeats."""
    if not column.title:
        return width <= 3 and column.has_repeats and column.kind != "decimal"
    is_titled = title_words.is_group(column.title) or (
        column.title.lower() == "label" and column.has_repeats
    )
    return is_titled and (column.has_repeats or len(column.cells) < 10)


def _result_title(table: Table, reference: str) -> str:
    title = table.titles.get(table.find(reference)[0], f"column {reference}")
    name = re.sub(r"\W+", "_", title.lower()).strip("_") or "column"
    return f"kept_{name}" if name in ("id", "name", "label", "group", "line", "is_added") else name
