"""The lines are one table, and have the shape that was decided."""

import polars as pl
from polars import col

from fof_core.options import Reading
from fof_core.phrases import listed, quoted
from fof_core.reading import title_words
from fof_core.reading.grid import NUMBER, TEXT, matching
from fof_core.reading.guess.checks.result import ENTRIES_JUDGED, Result, as_it_is
from fof_core.reading.guess.profiles import CODE_FOR_NOBODY, DATE
from fof_core.reading.report import Choice, NoNetworkError, UnclearError, at_lines
from fof_core.reading.weights import WORDS_AGAINST

_MOST_BARE_NAMES = 3
_MOST_CELLS = 1_000_000
_CELLS_JUDGED = 500


def most_have_friends(result: Result) -> None:
    """Unless titles, or a mark after each person, show that the lists are meant to be empty; or no
    name could be cut further, and the rest is a network."""
    if result.loners.is_empty():
        return
    names, loners = result.names, result.loners["person"].unique(maintain_order=True)
    is_meant = result.table.titles or result.table.body.lists_are_marked
    is_meant = is_meant or (result.like(r"\W").is_empty() and not result.is_two_sided)
    is_cut = len(result.table.body.columns) > 1 or len(result.like(r"\W")) * 2 > len(names)
    most_bare = 1 if is_cut else _MOST_BARE_NAMES
    if len(loners) == len(names) and result.table.body.widths.height > most_bare:
        found = "no friendships, only"
    elif len(loners) > max(len(names) * 2 / 3, _MOST_BARE_NAMES) and not is_meant:
        found = "few friendships, and mostly lone"
    else:
        return
    raise NoNetworkError(
        f"It gives {found} names such as {quoted(loners[0])}. Choose the mark that parts a person "
        "from their friends.",
        as_it_is("They are people without friends"),
    )


def have_one_order(result: Result) -> None:
    """No lines have as many numbers as the first, but in other places."""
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
            as_it_is(),
        )


def start_with_their_person(result: Result) -> None:
    """Where a line's place says whose list it is, as in METIS, that makes all entries mutual."""
    cells = result.table.body.cells
    if len(result.table.body.columns) < 3 or cells.height > _MOST_CELLS or len(result.like(r"\D")):
        return
    ids = col("text").cast(pl.String).cast(int, strict=False)
    numbers = cells.select(col("line").cast(int), id=ids)
    for lists in numbers, numbers.filter(col("line") > col("line").min()):
        ends = lists.select("id", own=col("line") - col("line").min() + col("id").min())
        is_mutual = ends.sort("id", "own").equals(ends.select(id="own", own="id").sort("id", "own"))
        if (
            is_mutual
            and ends["id"].count() == ends.height > 6
            and (ends["id"] != ends["own"]).all()
        ):
            raise UnclearError(
                "Each line seems to hold only friends, and to belong to the person of its number, "
                "as in a METIS graph. If so, put that number at the start of each line.",
                as_it_is("Each line starts with its person"),
            )


def name_nobody_twice(result: Result) -> None:
    """Few people list themselves, or somebody twice. Parts of names and ratings do."""
    if result.reading.layout != "lists":
        return
    rows = result.rows.drop_nulls("friend").head(ENTRIES_JUDGED)
    odd = rows.filter(
        (col("person") == col("friend")) | ~pl.struct("line", "friend").is_first_distinct()
    )
    if odd.height > max(rows.height * 0.1, 1):
        raise NoNetworkError(
            f"Read as friend lists, many lines name somebody twice{at_lines(odd['line'])}.",
            as_it_is(),
        )


def tell_people_apart(result: Result) -> None:
    """No name stands for several people: as a first name may, or a number within a class."""
    table = result.table
    people = len(result.people)
    parts = title_words.name_parts(table.titles)
    own = table.find(result.reading.person_column)
    if {*own} < {*parts} and (full := table.values(parts)["text"].n_unique()) > people:
        half = "first" if own == parts[:1] else "last"
        raise UnclearError(
            f"Its {full:,} people have only {people:,} different {half} names, and those would be "
            "their names. Put each whole name in one cell.",
            as_it_is(f"Join those who share a {half} name"),
        )
    rows = result.rows["line"].n_unique() if result.reading.layout == "lists" else 0
    if people < 0.7 * rows - 1:
        raise UnclearError(
            f"Its {rows:,} lists belong to only {people:,} different people. They may be groups, "
            "or pairs with a count. If names start again in each class, give each class a file.",
            as_it_is("Join each person's rows"),
        )


def hold_whole_lists(result: Result) -> None:
    """The rest of a list that broke has another separator than its neighbours, or none, and starts
    with somebody who has a row elsewhere."""
    is_mixed = "+" in (result.reading.separator or "")[1:]
    if result.reading.layout != "lists" or not (is_mixed or result.is_a_class):
        return
    lines = result.table.body.widths.join(result.rows.unique("line"), "line", maintain_order="left")
    width, is_again = col("width"), col("person").is_duplicated()
    is_wider = is_mixed & (width > 2) & (width.shift() <= 2) & (width.shift(-1) <= 2)
    is_bare = (width == 1) & (not result.table.titles)  # on a form, that is a second, empty answer
    is_rare = result.is_a_class & (is_again.mean() < 0.5) & (is_bare | is_mixed)
    odd = lines.filter(is_wider | is_rare, is_again)["line"]
    if len(odd):
        raise UnclearError(
            f"A line could be the rest of the list above it{at_lines(odd)}. If so, join the two.",
            as_it_is("Each line starts with its person"),
        )


def are_one_table(result: Result) -> None:
    """Not a row of facts for each person, and below them the friendships."""
    rows = result.rows.head(ENTRIES_JUDGED)
    is_tie = rows["friend"].is_in(rows["person"].unique().implode()).fill_null(False)
    first_tie = is_tie.arg_max() or 0
    above, below = rows[:first_tie], rows[first_tie:]
    is_roster = above["person"].n_unique() == above.height > 2 * above["friend"].n_unique()
    is_closed = below.select(col("person", "friend").is_in(above["person"].implode()).all())
    is_roster &= not result.is_called_ties
    if is_roster and above["friend"].count() > 2 and all(is_closed.row(0)):
        raise UnclearError(
            f"The lines above line {below['line'][0]} could be a table of people.",
            Choice("Skip them", Reading(header=above["line"][-1])),
            as_it_is("They are friendships"),
        )


def end_in_no_other_section(result: Result) -> None:
    """Groups or notes below a gap have rows, like the people above it, but nobody lists them."""
    lines = result.table.body.widths["line"]
    for line, text in result.table.body.headings:
        if line > lines[0] and text.lower().strip("#%/-=: ") in WORDS_AGAINST:
            raise UnclearError(
                f"Line {line} ({quoted(text)}) could head a section that is no friendships.",
                Choice("Skip all from there on", Reading(footer=line)),
                as_it_is("They are friendships"),
            )
    starts = lines.filter(lines.diff() > 1)
    if not 0 < len(starts) < len(lines) / 4:
        return
    owners = result.rows.filter(col("friend").is_not_null()).unique("person", keep="first")
    is_listed = owners["person"].is_in(result.rows["friend"].unique().implode())
    above, below = (is_listed.filter((owners["line"] >= starts[-1]) == n) for n in (False, True))
    if len(below) and not below.any() and above.sum() * 2 > len(above):
        raise UnclearError(
            f"Nobody lists those from line {starts[-1]} on. They could be groups or notes.",
            Choice("Skip them", Reading(footer=starts[-1])),
            as_it_is("They are people"),
        )


def are_mostly_used(result: Result) -> None:
    """Unlike the records of a JSON file that only wrap its real tables."""
    table, reading = result.table, result.reading
    if reading.separator or table.body.cells.height < 5 * result.rows.height:
        return
    column, cells = table.body.cells["column"].value_counts(sort=True).row(0)
    if cells > 5 * max(result.rows.height, table.body.widths.height):
        raise UnclearError(
            f"Most of the file is in column {table.shown(column)}, which would be ignored. If the "
            "friendships are a table within it, save that table as a file of its own.",
            as_it_is("Ignore that column"),
        )


def are_no_sentences(result: Result) -> None:
    """Cut at its commas, "Ann Lee knows Bo Ray, Cy Fox" has its person in no cell of their own."""
    table, reading = result.table, result.reading
    if table.titles or 0 in table.find(reading.person_column, *reading.friend_columns or ()):
        return
    firsts = table.body.in_columns([0])["text"].head(_CELLS_JUDGED).cast(pl.String)
    ends = firsts.str.extract_groups(r"^(.+?)(?: \p{Ll}+)+ (.+)$").struct.unnest()
    are_named = pl.any_horizontal(pl.all().is_in(result.names.implode()))
    if ends.filter(are_named).height * 2 > len(firsts):
        raise NoNetworkError(
            f"Its lines start with a sentence, such as {quoted(firsts[0])}. "
            "Write a line for each person, as in Ann: Bo, Cy",
            as_it_is("Ignore that column"),
        )


def hold_no_remark(result: Result) -> None:
    """A line whose person nobody lists may be a heading, a count, an example or a note."""
    odd = pl.concat([_headings(result), _notes(result)]).sort("line")
    if odd.height:
        names = odd["person"].unique(maintain_order=True).cast(pl.String)
        raise UnclearError(
            f"{listed([*map(quoted, names.head(5))], total=len(names))}{at_lines(odd['line'])} "
            "could be a person, or a heading, a count or a note. Delete any lines under a heading "
            "that are no friendships.",
            Choice("Skip such lines", Reading(blanks=(*(result.reading.blanks or ()), *names))),
            as_it_is("It is a person"),
        )


def _headings(result: Result) -> pl.DataFrame:
    """Those without friends that are unlike the other names, stand by a gap, or end the file."""
    if result.loners.is_empty():
        return result.loners
    lines = result.table.body.widths.with_columns(gap=(col("line").diff() > 1).fill_null(False))
    is_last = col("line") == lines["line"][-1]
    is_by_gap = (col("gap") | col("gap").shift(-1)) & (col("gap").mean() < 1 / 3)
    # A roster names those who have ties further down, and a heading may part the two.
    bare = lines.filter(col("width").cum_max() == 1)["line"]
    is_roster = len(bare) > 2 * result.loners.height + 1
    ends_roster = col("line").is_in(bare.tail(int(is_roster)).implode())
    by_gap = lines.filter(is_by_gap | ends_roster, ~is_last, width=1)["line"]
    tied = result.names.filter(
        ~result.names.is_in(result.loners["person"].cast(pl.String).implode())
    )
    tied = tied if len(tied) else result.names
    name, numbers = col("person").cast(pl.String), tied.str.contains(NUMBER).mean()
    is_unlike = (name.str.contains(NUMBER).cast(int) - numbers).abs() > 0.8
    is_end_mark = is_last & name.str.contains(CODE_FOR_NOBODY) & col("friend").is_not_null()
    is_set_off = col("line").is_in(by_gap.implode()) & ~name.str.contains(NUMBER)
    is_set_off &= not result.table.body.lists_are_marked  # "Cy:" says that the list is empty
    return result.loners.filter(is_unlike | is_end_mark | is_set_off)


def _notes(result: Result) -> pl.DataFrame:
    """Those that start as notes do, unless people here are called so."""
    found = result.like(title_words.REMARK)
    if found.is_empty() or found.is_in(result.friends.implode()).any() or result.is_two_sided:
        return result.rows.clear()
    return result.rows.filter(col("person").is_in(found.cast(TEXT).implode()))
