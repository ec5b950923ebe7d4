"""Which column holds the person, and which their friends: those that name the same people."""

from dataclasses import replace
from itertools import combinations

from fof_core.errors import UsageError
from fof_core.options import Reading
from fof_core.phrases import listed
from fof_core.reading import title_words
from fof_core.reading.grid import WIDEST_JUDGED
from fof_core.reading.guess import kinship, measures
from fof_core.reading.guess.profiles import Column, profiles
from fof_core.reading.guess.signs import CLEAR, is_so
from fof_core.reading.report import Choice, Doubt, NoNetworkError, UnclearError
from fof_core.reading.table import Table

_JUDGED_WITHOUT_TITLES = 8
_CLAIMS: dict[str | None, int] = {"origin": 2, "person": 1, "friend": -1}


def with_roles(table: Table, stated: Reading) -> tuple[Reading, list[Doubt]]:
    outline = _Outline(table, stated)
    person, friends = outline.person_and_friends()
    reading = stated.over(outline.reading(person, friends))
    spare = [c for c in outline.columns if c not in (person, *friends) and c.cells]
    is_pairs = len(table.find(*reading.friend_columns or ())) == 1 and stated.layout != "lists"
    reading = measures.with_weight_and_time(table, reading, spare * is_pairs)
    doubts = [
        Doubt(
            f"People go by their numbers, though column {table.shown(column.number)} has names.",
            "Use the names",
            Reading(label_column=table.reference(column.number)),
        )
        for column in spare
        if stated.label_column is None and _could_label(column, person)
    ]
    return reading.over(Reading(label_column="")), doubts[:1]


class _Outline:
    def __init__(self, table: Table, stated: Reading) -> None:
        self.table, self.stated = table, stated
        self._name_parts = [] if stated.person_column else _name_parts(table)
        last = min(max(table.titles, default=_JUDGED_WITHOUT_TITLES) + 1, WIDEST_JUDGED)
        named = table.find(stated.person_column, *stated.friend_columns or ())[:WIDEST_JUDGED]
        taken = table.find(stated.label_column, stated.weight_column, stated.time_column)
        numbers = {c for c in table.columns if c <= last} - {*taken, *self._name_parts[1:]}
        self.columns = profiles(table, sorted(numbers | {*named}) or [0])
        """Those that could name people, as far as what is stated goes."""
        # Titles such as V1, V2 and V3 say no more than places do.
        if len({(c.stem, c.hint) for c in self.columns} - {(self.columns[0].stem, None)}) == 0:
            self.columns = [replace(column, title="") for column in self.columns]
        self.is_titled = any(column.title for column in self.columns)
        self.lengths = table.body.widths["width"].clip(2).n_unique()
        """How many different lengths the rows have."""

    def person_and_friends(self) -> tuple[Column, list[Column]]:
        stated = self.stated
        person, friends = (
            self._named(stated.person_column),
            self._named(*stated.friend_columns or ()),
        )
        rest = [column for column in self.columns if column not in (*person, *friends)]
        if set(person) & set(friends) or not (person or rest):
            raise UsageError("The person needs a column of their own, apart from the friends.")
        if stated.friend_columns is not None:
            rest.sort(key=lambda c: (c.hint != "origin", -sum(f.share_in(c) for f in friends)))
            return [*person, *rest][0], friends
        first, *others = [*person[:1], *rest]
        if not others or (stated.layout and not self.is_titled):
            return first, others[: 1 if stated.layout == "pairs" else None]
        twos = [(first, other) for other in others] if person else [*combinations(rest, 2)]
        return self._group_of_best(twos)

    def reading(self, person: Column, friends: list[Column]) -> Reading:
        references = [self.table.reference(friend.number) for friend in friends]
        if self.columns[-1] in friends[1:] and not self.columns[-1].title:  # lists run on
            places = [friend.number - n for n, friend in enumerate(friends)]
            start = places.index(places[-1])
            references[start:] = [f"{friends[start].number + 1}-"]
        parts = self._name_parts if person.number in self._name_parts else [person.number]
        return Reading(
            person_column="+".join(map(self.table.reference, parts)),
            friend_columns=tuple(references),
        )

    def _named(self, *references: str | None) -> list[Column]:
        by_number = {column.number: column for column in self.columns}
        return [by_number[number] for number in self.table.find(*references) if number in by_number]

    def _shown(self, *columns: Column) -> str:
        return listed([self.table.shown(column.number) for column in columns], most=8)

    def _group_of_best(self, twos: list[kinship.Two]) -> tuple[Column, list[Column]]:
        """The two columns that most surely name people, and all others that name the same."""
        points = kinship.ranked(twos, self.columns, self.table, self.lengths)
        if not points:
            raise NoNetworkError(
                f"No two of its columns ({self._shown(*self.columns)}) name the same people, so "
                "none seems to hold friends."
            )
        best = next(iter(points))
        person, friend = best
        if not self.stated.person_column:
            person, friend = sorted(best, key=self._claim_to_be_person, reverse=True)
        friends = [friend] if self.stated.layout == "pairs" else self._friends(person, friend)
        margin = CLEAR * (
            2 if friend.kind == "integer" and friend.title else 1
        )  # numbers meet by chance
        for rival in points:
            is_fuller = points[rival] > 0 and kinship.overlap(rival) > 2 * kinship.overlap(best)
            is_near = points[rival] > points[best] - margin or (
                is_fuller and not {*rival} & {*best}
            )
            if is_near and not {*rival} <= {person, *friends}:
                raise UnclearError(
                    f"The people may be in columns {self._shown(*best)}, or in "
                    f"{self._shown(*rival)}.",
                    *(
                        Choice(f"Columns {a.number + 1} and {b.number + 1}", self.reading(a, [b]))
                        for a, b in (best, rival)
                    ),
                )
        self._require_sense(person, friends)
        return person, friends

    def _claim_to_be_person(self, column: Column) -> tuple[bool, int]:
        is_a_choice = any(map(column.is_sibling_of, self.columns))
        return not is_a_choice, _CLAIMS.get(column.hint, 0)

    def _friends(self, person: Column, friend: Column) -> list[Column]:
        friends = [friend]
        for column in self.columns:
            if column in (person, friend) or not (column.title or column.number > person.number):
                continue
            more = sorted([*friends, column], key=lambda each: each.number)
            # Without titles, a list has nothing else within it.
            is_within = friends[1:] and (self.lengths > 1 or column.kind == friend.kind)
            if (is_within and not column.title) or is_so(
                kinship.as_more_friends(
                    column, (person, friend), self.columns, self.table, self.lengths
                ),
                f"Column {self._shown(column)} may or may not name friends.",
                Choice("It does not", self.reading(person, friends)),
                Choice(
                    "It does",
                    self.reading(person, more) if self.is_titled else Reading(layout="lists"),
                ),
            ):
                friends = more
            elif not self.is_titled and column.number > friend.number:
                break
        return friends

    def _require_sense(self, person: Column, friends: list[Column]) -> None:
        if person.hint == "friend" and friends[1:] and not self.stated.person_column:
            raise NoNetworkError("None of its columns says whose friends these are.")
        if against := [column for column in friends if title_words.is_against(column.title)]:
            wanted = [column for column in friends if column not in against]
            raise UnclearError(
                f"Column {self._shown(*against)} may name people who are not wanted.",
                *[Choice("Ignore that column", self.reading(person, wanted))] * bool(wanted),
                Choice("They are friends", self.reading(person, friends)),
            )


def _could_label(column: Column, person: Column) -> bool:
    is_label = title_words.is_label(column.title or "name")
    is_one_each = not (person.has_repeats or column.has_repeats)
    return is_label and is_one_each and (person.kind, column.kind) == ("integer", "text")


def _name_parts(table: Table) -> list[int]:
    """A first and a last name in two columns are one name, if that is how friends are written."""
    parts, rows = title_words.name_parts(table.titles), table.body.rows.values()
    whole = {" ".join(row.get(c, "") for c in parts) for row in rows}
    others = "\n".join(cell for row in rows for c, cell in row.items() if c not in parts)
    return parts * any(name in others for name in whole if len(name.split()) > 1)
