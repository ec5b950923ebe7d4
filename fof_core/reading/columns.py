"""Which column holds the person, which their friends, and which a weight."""

import polars as pl
from polars import col

from fof_core.errors import InputError, UsageError
from fof_core.options import Reading
from fof_core.phrases import listed, quoted
from fof_core.reading import titles
from fof_core.reading.grid import NUMBER, Grid, Row, are_numbers
from fof_core.reading.headers import counts_rows
from fof_core.reading.report import Columns, Doubt, FileReport

NO_TIE = r"(?i)^([+-]?0*[.,]?0+([eE][+-]?\d+)?|0\.|false|no)$"
_DATE = r"^\d{1,4}[-/.]\d{1,2}[-/.]\d{2,4}\b"
_YES_OR_NO = r"(?i)^(0|1|true|false|yes|no)$"
_MOST_COLUMNS_JUDGED = 200


def choose_columns(header: Row, body: Grid, report: FileReport) -> Columns:
    reading = report.reading
    titled = any(titles.role(title) for title in header.values())
    if reading.separator in ("space", "mixed") and not all(map(titles.role, header.values())):
        titled = sum(map(titles.names_people, header.values())) > 1  # else the words of a title
    if reading.person_column or reading.friend_columns:
        return _as_asked(header, body, reading)
    if titled:
        return _by_titles(header, body, report)
    row_numbers = bool(header) and min(header) > 0 and counts_rows(body.values(0))
    usable = [c for c in body.columns if c > 0 or not row_numbers]
    return _by_content(usable or [0], body, report)


def label(column: int, header: Row) -> str:
    return header.get(column, str(column + 1))


def _as_asked(header: Row, body: Grid, reading: Reading) -> Columns:
    present = sorted({*header, *body.columns})
    by_label = {str(c + 1): c for c in present} | {t.casefold(): c for c, t in header.items()}

    def find(wanted: str) -> int:
        if (key := wanted.strip().casefold()) not in by_label:
            known = listed([quoted(label(c, header)) for c in present], most=12)
            raise UsageError(f"There is no column {quoted(wanted)}. The columns are {known}.")
        return by_label[key]

    friends = [find(name) for name in reading.friend_columns or ()]
    others = [c for c in present if c not in friends]
    person = (
        find(reading.person_column)
        if reading.person_column
        else _person(others, friends, header, body)
    )
    if person is None or person in friends:
        raise UsageError("The person needs a column of their own, apart from the friends.")
    if not friends:
        others.remove(person)
        friends = [c for c in others if titles.role(header.get(c, "")) == "friend"] or others
    friends = friends[:1] if reading.layout == "pairs" else friends
    return Columns(person, friends, _weight(header, body, [person, *friends]))


def _by_titles(header: Row, body: Grid, report: FileReport) -> Columns:
    roles = {column: titles.role(title) for column, title in header.items()}
    friends = [c for c in header if roles[c] == "friend"]
    if len(friends) > 1:
        friends = [c for c in friends if not _is_yes_or_no(c, header, body)] or friends
    unlabelled = [c for c in body.columns if c < min(header)]
    others = [c for c in header if roles[c] in ("person", None)] + unlabelled
    if (
        len(friends) == 2
        and "person" not in roles.values()
        and not unlabelled
        and _are_pairs(friends, body)
    ):
        others, friends = friends[:1], friends[1:]
    person = _person(others, friends, header, body)
    if person is not None:
        others.remove(person)
        friends = _likely_friends(person, friends, header, body) or _untitled_friends(
            person, others, header, body
        )
    if person is None or not friends:
        missing = "says whose friends these are" if person is None else "seems to hold friends"
        raise InputError(
            f"{report.name}, line {report.reading.header}: none of the columns "
            f"({listed([quoted(title) for title in header.values()])}) {missing}. "
            "Add such a column, or choose the columns yourself."
        )
    if report.reading.layout == "pairs":
        friends = friends[:1]
    elif max(friends) == max(header) and (
        len(friends) > 1 or _may_run_on(header[friends[0]], person, body)
    ):
        friends += [c for c in body.columns if c > max(header)]
    return Columns(person, friends, _weight(header, body, [person, *friends]))


def _person(candidates: list[int], friends: list[int], header: Row, body: Grid) -> int | None:
    """The best titled, and among those the one whose values the friend columns name."""
    named = _pieces(body.sample.filter(col("column").is_in(friends))["text"])

    def merit(column: int) -> tuple[bool, float, bool, bool]:
        title, values = header.get(column, ""), body.values(column)
        is_titled = titles.role(title) == "person"
        fit = _share(values, named) if is_titled or not are_numbers(values) else 0
        return (
            titles.is_origin(title),
            round(fit, 1),
            is_titled,
            are_numbers(values) == are_numbers(named),
        )

    return max(candidates[:_MOST_COLUMNS_JUDGED], key=merit, default=None)


def _likely_friends(person: int, titled: list[int], header: Row, body: Grid) -> list[int]:
    """Leaves out columns such as "friend's city", which name none of the people."""
    if len(titled) < 2 or len(titled) > _MOST_COLUMNS_JUDGED:
        return titled
    people = body.values(person)
    fit = {column: _share(_pieces(body.values(column)), people) for column in titled}
    best = max(titled, key=fit.__getitem__)

    def is_likely(column: int) -> bool:
        if fit[column] > 0 or titles.stem(header[column]) == titles.stem(header[best]):
            return True
        return not _repeats(people) and are_numbers(body.values(column)) == are_numbers(people)

    return [column for column in titled if is_likely(column)]


def _untitled_friends(person: int, candidates: list[int], header: Row, body: Grid) -> list[int]:
    """With no title such as "friend": the person's twin ("id_1", "id_2"), or what names people."""
    candidates = [c for c in candidates[:_MOST_COLUMNS_JUDGED] if c in header]
    people, stem = body.values(person), titles.stem(header.get(person, ""))
    if twins := [c for c in candidates if titles.stem(header[c]) == stem]:
        return twins
    alike = [c for c in candidates if are_numbers(_pieces(body.values(c))) == are_numbers(people)]
    naming = [c for c in alike if _share(_pieces(body.values(c)), people) > 0]
    stems = {titles.stem(header[c]) for c in naming}
    naming = [c for c in candidates if titles.stem(header[c]) in stems]
    return naming[:1] if _repeats(people) and len(stems) > 1 else naming or alike[:1]


def _may_run_on(title: str, person: int, body: Grid) -> bool:
    """Whether cells past the last title are more friends, as in "name,friends" over "A,B,C"."""
    return titles.is_plural(title) or not (
        _repeats(body.values(person)) or titles.stem(title) in ("target", "to")
    )


def _are_pairs(two: list[int], body: Grid) -> bool:
    first, second = (body.values(column) for column in two)
    others = body.sample.filter(~col("column").is_in(two))["text"]
    return _share(pl.concat([first, second]), others) == 0 or are_numbers(others)


def _weight(header: Row, body: Grid, taken: list[int]) -> int | None:
    free = [c for c in header if c not in taken] if len(taken) == 2 else []
    weights = [
        c for c in free if titles.role(header[c]) == "weight" or _is_yes_or_no(c, header, body)
    ]
    return max(weights, key=lambda c: "friend" in header[c].lower(), default=None)


def _is_yes_or_no(column: int, header: Row, body: Grid) -> bool:
    """As a column "friends" of 0 and 1 beside "ego" and "alter"."""
    values = body.values(column)
    is_plain = header[column].lower().rstrip("s?") == "friend"
    return is_plain and len(values) > 0 and bool(values.str.contains(_YES_OR_NO).all())


def _by_content(usable: list[int], body: Grid, report: FileReport) -> Columns:
    """With no titles, rows are friend lists, unless they look like pairs with extra columns."""
    person, *rest = usable
    lists = Columns(person, rest)
    layout = report.reading.layout
    if len(rest) < 2 or layout == "lists" or (body.lists_are_marked and not layout):
        return lists
    third = body.values(rest[1])
    pairs = Columns(person, rest[:1], rest[1] if are_numbers(third) else None)
    if layout == "pairs":
        return pairs
    people = pl.concat([body.values(person), body.values(rest[0])])
    could_be_ids = third.str.contains(r"^\d+$").all() and people.str.contains(NUMBER).any()
    if are_numbers(third) and not could_be_ids:
        return pairs
    if len(third) and third.str.contains(_DATE).all():
        return pairs
    widths = body.cells["line"].rle().struct.field("len")
    if widths.filter(widths > len(body.columns) - len(rest)).n_unique() > 1:
        return lists
    are_pairs, why = _pairs_or_lists(person, third, people, body)
    if why:
        taken, other = ("pairs", "friend lists") if are_pairs else ("friend lists", "pairs")
        reason = f"All rows are equally long and {why}, so they were read as {taken}."
        layout = "lists" if are_pairs else "pairs"
        report.doubts.append(Doubt(reason, f"Read them as {other}", Reading(layout=layout)))
    return pairs if are_pairs else lists


def _pairs_or_lists(
    person: int, third: pl.Series, people: pl.Series, body: Grid
) -> tuple[bool, str]:
    """Whether rows of one length are pairs and, if that is open to doubt, on what ground."""
    different_rows = {
        tuple(row.values()): row.get(person) for row in body.rows.values() if len(row) > 1
    }
    repeating = len(set(different_rows.values())) < len(different_rows)
    names_people = _share(third, people)
    if not are_numbers(third):
        if names_people == 0 and (repeating or (third.n_unique() == 1 and len(third) > 2)):
            return True, "the third column names none of the people"
        return False, "nobody has two rows" * (names_people == 0 and len(third) > 2)
    if repeating:
        return True, "the first column repeats"
    if third.n_unique() == 1 and len(third) > 2:
        return True, "the third column never changes"
    if names_people < 0.5 and len(third) > 2:
        return True, "the third column names few of the people"
    return False, "nobody has two rows"


def _pieces(cells: pl.Series) -> pl.Series:
    pieces = cells.str.extract_all(r"[^,;，、；|\n\[\]']+").explode().str.strip_chars()
    return pieces.filter(pieces != "")


def _share(values: pl.Series, among: pl.Series) -> float:
    """The share of `values` that are among `among`, in any letter case."""
    found = values.str.to_lowercase().is_in(
        pl.concat([among, _pieces(among)]).str.to_lowercase().implode()
    )
    return int(found.sum()) / max(len(found), 1)


def _repeats(people: pl.Series) -> bool:
    """Whether people have several rows each, as in pairs. A few who answered twice do not count."""
    return people.n_unique() < 0.8 * len(people)
