"""Signs, in the whole file, that a reading is wrong. Stating what a sign is about silences it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import polars as pl
from polars import col

from fof_core.options import Reading
from fof_core.phrases import quoted
from fof_core.reading import title_words
from fof_core.reading.grid import NUMBER, TEXT, distinct, matching
from fof_core.reading.guess.profiles import DATE
from fof_core.reading.listing import Listing
from fof_core.reading.report import Choice, NoNetworkError, UnclearError, at_lines
from fof_core.reading.table import Table

_SYNTAX = r"^([\[\]{}()<>=*;:,|\\/+]+|<?[-=]+>?|</\w+>|[(\[{][^)\]}]*|[^(\[{:;]*[)\]}])[;,]?$"
_SMALL_WORDS = "the of and in to is for with a this are from by".split()
_ENTRIES_JUDGED = 50_000
_MOST_BARE_NAMES = 3
_ROUNDED = r"^\d\.\d+E\+[1-9]\d$"


@dataclass(frozen=True, eq=False)
class _Result:
    rows: pl.DataFrame
    table: Table
    reading: Reading

    @cached_property
    def people(self) -> pl.Series:
        return distinct(self.rows["person"])

    @cached_property
    def friends(self) -> pl.Series:
        return distinct(self.rows["friend"]).drop_nulls()

    @cached_property
    def names(self) -> pl.Series:
        return pl.concat([self.people, self.friends]).unique().sort()

    @cached_property
    def is_two_sided(self) -> bool:
        """Whether nobody who is listed has a row."""
        return (
            len(self.friends) > 0
            and not self.friends.str.to_lowercase()
            .is_in(self.people.str.to_lowercase().implode())
            .any()
        )

    def like(self, pattern: str) -> pl.Series:
        return self.names.filter(self.names.str.contains(pattern))

    def where(self, name: str) -> str:
        lines = self.rows.filter((col("person") == name) | (col("friend") == name))["line"]
        return f"{quoted(name)}{at_lines(lines)}"

    def as_it_is(self, action: str, *fields: str) -> Choice:
        return Choice(action, Reading(**{field: getattr(self.reading, field) for field in fields}))


def check(listing: Listing, table: Table, reading: Reading, stated: Reading) -> None:
    if table.body.is_exact or reading.layout == "matrix":
        return
    columns = {"layout", "person_column", "friend_columns"}
    signs: dict[Callable[[_Result], None], set[str]] = {
        _no_friendships: {"separator"},
        _syntax_or_prose: {"separator", *columns},
        _titles_among_people: {"header"},
        _cells_in_another_order: columns,
        _names_made_of_names: {"separator", "list_marks"},
        _repeats_within_lines: {"separator", *columns},
        _several_rows_each: columns,
        _two_tables: {"header", *columns},
        _most_of_it_ignored: columns,
        _measures_among_people: columns,
        _strays: {"header", *columns},
        _facts_for_friends: columns,
    }
    result = _Result(listing.rows, table, reading)
    for sign, settled_by in signs.items():
        if settled_by.isdisjoint(stated.given()):
            sign(result)


def hangs_together(listing: Listing) -> bool:
    """Whether some who are listed have rows of their own."""
    return bool(listing.rows["friend"].is_in(listing.rows["person"].unique().implode()).any())


def _no_friendships(result: _Result) -> None:
    if not result.friends.is_empty():
        return
    if len(result.names) > _MOST_BARE_NAMES or len(result.like(r"\W")) * 2 > len(result.names) > 1:
        raise NoNetworkError(
            f"It gives no friendships, only names such as {quoted(result.like(r'[^ ]')[0])}. "
            "Choose the mark that parts a person from their friends.",
            result.as_it_is(
                "They are people without friends",
                "separator" if result.reading.separator else "layout",
            ),
        )


def _syntax_or_prose(result: _Result) -> None:
    syntax = result.like(_SYNTAX)
    words = result.names.filter(
        result.names.is_in(_SMALL_WORDS) & (result.names.str.len_chars() > 1)
    )
    is_prose = len(words) > 2 and result.reading.layout == "lists"
    if is_prose or len(syntax) * 50 > len(result.names):
        raise NoNetworkError(
            f"It reads like {'prose' if is_prose else 'a notation of its own'}: "
            f"{result.where((words if is_prose else syntax)[0])} would be a person. "
            "Save the friendships as CSV.",
            result.as_it_is("Read it so all the same", "layout"),
        )


def _titles_among_people(result: _Result) -> None:
    """The header of a second file is a line of titles that stand nowhere else."""
    if not result.reading.separator or result.like(r"\D").is_empty():
        return
    people, friends = (
        side.filter(~side.is_in(other.implode()) & side.str.contains(r"^\D+\d?$"))
        .cast(TEXT)
        .implode()
        for side, other in ((result.people, result.friends), (result.friends, result.people))
    )
    rare = result.rows.filter(col("person").is_in(people), col("friend").is_in(friends))
    rare = rare.filter(
        pl.any_horizontal(title_words.may_mean_friend(col("person", "friend").cast(pl.String)))
    )
    for line, *cells in rare.select("line", "person", "friend").head(_ENTRIES_JUDGED).iter_rows():
        if all(len(cell.split()) < 3 for cell in cells) and title_words.are_person_and_friend(
            cells
        ):
            raise UnclearError(
                f"Line {line} ({quoted(', '.join(cells))}) looks like the header of another "
                "file. Give the two as files of their own, or delete that line.",
                result.as_it_is("Read it as people", "header"),
            )


def _cells_in_another_order(result: _Result) -> None:
    """Lines that have as many numbers as the first, but in other places."""
    body = result.table.body
    if not 2 < len(body.columns) < 12 or body.widths["width"].n_unique() > 2:
        return
    numbers = result.like(f"{NUMBER}|{DATE}")
    if not 0 < len(numbers) < len(result.names):
        return
    is_number = pl.lit(matching(body.cells["text"], f"{NUMBER}|{DATE}"))
    by_line = body.cells.with_columns(number=is_number.cast(int)).group_by(
        "line", maintain_order=True
    )
    lines = by_line.agg(
        col("number").sum(), pl.len(), places=(col("number") * 2 ** col("column")).sum()
    )
    _, count, width, places = lines.row(0)
    odd = lines.filter(col("places") != places, number=count, len=width)["line"]
    if len(odd):
        raise UnclearError(
            f"Some lines have their columns in another order than the first{at_lines(odd)}. "
            "Give them as a file of their own, or put their header above them.",
            result.as_it_is("Read it so all the same", "layout"),
        )


def _names_made_of_names(result: _Result) -> None:
    """As where spaces and commas part people by turns. One "Mary Ann" proves nothing."""
    if not result.reading.separator:
        return
    several = result.like(r"\w[ ,;|]+\w")
    pieces = several.head(_ENTRIES_JUDGED).str.extract_all(r"[^ ,;|]+").to_frame("piece")
    is_person = col("piece").is_in(result.names.implode())
    judged = pieces.with_row_index().explode("piece").group_by("index").agg(is_person.all())
    made = several.gather(judged.filter("piece")["index"].sort())
    if len(made) > max(judged.height / 2, 1):
        raise UnclearError(
            f"Names such as {result.where(made[0])} consist of other people's names.",
            Choice("Part them", Reading(separator="mixed")),
            result.as_it_is("Each is one name", "separator"),
        )


def _repeats_within_lines(result: _Result) -> None:
    """Few people list themselves, or somebody twice. Parts of names and ratings do."""
    if result.reading.layout != "lists":
        return
    rows = result.rows.drop_nulls("friend").head(_ENTRIES_JUDGED)
    odd = rows.filter(
        (col("person") == col("friend")) | ~pl.struct("line", "friend").is_first_distinct()
    )
    if odd.height > max(rows.height * 0.1, 1):
        raise NoNetworkError(
            f"Read as friend lists, many lines name somebody twice{at_lines(odd['line'])}.",
            result.as_it_is("Read it so all the same", "layout"),
        )


def _several_rows_each(result: _Result) -> None:
    if (
        result.reading.layout == "lists"
        and len(result.reading.friend_columns or ()) > 1
        and result.table.titles
    ):
        rows = result.table.body.widths.height
        if (people := len(result.people)) < 0.7 * rows - 1:
            raise UnclearError(
                f"Its {rows:,} rows have only {people:,} different people. If names start "
                "again in each class, give each class a file of its own.",
                result.as_it_is("Join each person's rows", "layout"),
            )


def _two_tables(result: _Result) -> None:
    """A row for each person with a few facts, and below them the friendships."""
    rows = result.rows.head(_ENTRIES_JUDGED)
    is_tie = rows["friend"].is_in(rows["person"].unique().implode()).fill_null(False)
    first_tie = is_tie.arg_max() or 0
    above, below = rows[:first_tie], rows[first_tie:]
    is_roster = above["person"].n_unique() == above.height > 2 * above["friend"].n_unique()
    is_closed = below.select(col("person", "friend").is_in(above["person"].implode()).all())
    if is_roster and above["friend"].count() > 2 and all(is_closed.row(0)):
        raise UnclearError(
            f"The lines above line {below['line'][0]} could be a table of people.",
            Choice("Skip them", Reading(header=above["line"][-1])),
            result.as_it_is("They are friendships", "layout"),
        )


def _most_of_it_ignored(result: _Result) -> None:
    """As where the records of a JSON file only wrap its real tables."""
    table, reading = result.table, result.reading
    if reading.separator or table.body.cells.height < 5 * result.rows.height:
        return
    column, cells = table.body.cells["column"].value_counts(sort=True).row(0)
    if cells > 5 * max(result.rows.height, table.body.widths.height):
        raise UnclearError(
            f"Most of the file is in column {table.shown(column)}, which would be ignored. If the "
            "friendships are a table within it, save that table as a file of its own.",
            result.as_it_is("Ignore that column", "layout"),
        )


def _measures_among_people(result: _Result) -> None:
    if len(rounded := result.like(_ROUNDED)):
        raise UnclearError(
            f"A spreadsheet has rounded long ids, such as {result.where(rounded[0])}, so "
            "different people may have one name. Export them again, as text.",
            result.as_it_is("Read it so all the same", "layout"),
        )
    measures = result.like(rf"{DATE}|^-?\d*\.\d+$")
    if len(measures) > 0 and (len(measures) < len(result.names) or result.is_two_sided):
        raise NoNetworkError(
            f"{result.where(measures[0])} would be a person, but looks like a date or a measure.",
            result.as_it_is("It is a person", "layout"),
        )


def _strays(result: _Result) -> None:
    """A line by itself with a number among names, or a word among numbers, heads a section."""
    is_number = result.names.str.contains(NUMBER)
    odd = result.names.filter(is_number == (is_number.sum() * 2 < len(is_number)))
    tied = result.rows.drop_nulls("friend")["person"]
    odd = odd.filter(~odd.is_in(pl.concat([result.friends, distinct(tied)]).implode()))
    if 0 < len(odd) * 5 < len(is_number):
        raise UnclearError(
            f"{result.where(odd[0])} would be a person without friends, but is unlike the other "
            "names. If it is a count or a heading, delete that line.",
            result.as_it_is("It is a person", "layout"),
        )


def _facts_for_friends(result: _Result) -> None:
    """A column of flags, ages, classes or surnames names nobody who has a row."""
    people, friends = result.people, result.friends
    is_flag = set(friends.head(3)) == {"0", "1"} and len(people) > 5
    if (
        len(people) < 3
        or result.table.body.lists_are_marked
        or not (is_flag or result.is_two_sided)
    ):
        return
    is_one_each = len(people) == result.rows.height == result.rows["friend"].count()
    are_numbers = [side.str.contains(NUMBER).all() for side in (people, friends)]
    if friends.is_in(people.str.extract(r"^(\S+)\s").implode()).sum() * 2 > len(friends):
        cause = "The people go by their full names, but the friends by first names only."
    elif "origin" in map(title_words.hint, result.table.titles.values()):
        return
    elif is_flag or (is_one_each and 1 < len(friends) < len(people)) or len({*are_numbers}) > 1:
        cause = f"Beside the people stand facts such as {quoted(friends.sort()[0])}, not friends."
    elif (
        is_one_each
        and result.reading.separator == "space"
        and friends[1:].len()
        and not any(are_numbers)
    ):
        cause = "No name comes twice, so each line could be one full name."
    else:
        return
    raise NoNetworkError(cause, result.as_it_is("Read them as friends all the same", "layout"))
