"""A table as the guesses about its columns see it."""

import re
from collections import Counter
from dataclasses import replace
from functools import cached_property
from itertools import pairwise

from fof_core.options import Reading
from fof_core.phrases import listed
from fof_core.reading import title_words
from fof_core.reading.grid import NO_ANSWER, WIDEST_JUDGED
from fof_core.reading.guess import name_parts
from fof_core.reading.guess.profiles import Column, profiles
from fof_core.reading.report import Choice, UnclearError
from fof_core.reading.table import Table

_JUDGED_WITHOUT_TITLES = 8


class Outline:
    def __init__(self, table: Table, stated: Reading) -> None:
        self.table, self.stated = table, stated
        self._name_parts = [] if stated.person_column else name_parts.of_the_person(table)
        last = min(max(table.titles, default=_JUDGED_WITHOUT_TITLES) + 1, WIDEST_JUDGED)
        named = table.find(stated.person_column, *stated.friend_columns or ())[:WIDEST_JUDGED]
        taken = table.find(stated.label_column, stated.weight_column, stated.time_column)
        taken += table.find(*stated.distrust_columns or ())
        numbers = {c for c in table.columns if c <= last} - {*taken, *self._name_parts[1:]}
        self.columns = profiles(table, sorted(numbers | {*named}) or [0])
        """Those that have no other role, as far as what is stated goes."""
        for n, (a, b) in enumerate(pairwise(self.columns[:3])):
            if re.fullmatch("(?i)[sfu],t", f"{a.title},{b.title}"):  # this t is no time
                self.columns[n : n + 2] = replace(a, title="source"), replace(b, title="target")
        # Titles such as V1, V2 and V3 say no more than places do.
        if {(c.stem, c.hint) for c in self.columns} == {(self.columns[0].stem, None)}:
            self.columns = [replace(column, title="") for column in self.columns]
        self.is_titled = any(column.title for column in self.columns)
        self.lengths = max(table.body.widths["width"].clip(2).n_unique(), _unpadded_lengths(table))
        """How many different lengths the rows have."""
        self._stems = Counter(
            column.stem for column in self.columns if column.title and column.cells
        )

    @cached_property
    def nameable(self) -> list[Column]:
        """Without the copies of a source and a target that a join with their people makes."""
        ends = [c for c in self.columns if c.hint == "origin" or c.stem == "target"]
        copies = [c for c in self.columns if c not in ends and c.cells in (e.cells for e in ends)]
        return [c for c in self.columns if self._could_name_people(c) and c not in copies]

    def siblings(self, column: Column) -> int:
        """How many others have its title, but for what numbers them."""
        return max(self._stems[column.stem] - 1, 0) * bool(column.title)

    def choices_like(self, friend: Column, person: Column) -> list[Column]:
        """`friend`, and the columns that are numbered along with it, unless the person's is too."""
        is_numbered = person.stem == friend.stem != person.title.lower()
        alike = (c for c in self.columns if c.is_sibling_of(friend) and not is_numbered)
        return sorted({friend, *alike} - {person}, key=lambda column: column.number)

    def named(self, *references: str | None) -> list[Column]:
        numbers = self.table.find(*references)
        return [column for column in self.columns if column.number in numbers]

    def shown(self, *columns: Column) -> str:
        return listed([self.table.shown(column.number) for column in columns], most=8)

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

    def either(self, *twos: tuple[Column, Column]) -> UnclearError:
        shown = ", or in ".join(self.shown(*two) for two in twos)
        choices = (
            Choice(
                f"Columns {a.number + 1} and {b.number + 1}",
                self.reading(a, self.choices_like(b, a)),
            )
            for a, b in twos
        )
        return UnclearError(f"The people may be in columns {shown}.", *choices)

    def _could_name_people(self, column: Column) -> bool:
        """Flags, dates, measures, counts and "knows" name nobody, whatever they are called."""
        if column.is_flag:
            return column.number < 2 or not column.title  # persons 0 and 1 may be hubs
        if column.kind == "decimal":  # but ids such as 0704.0010 come again under titles for ties
            return any(
                title_words.are_for_ties([column.title, c.title]) and column.share_in(c) > 0.5
                for c in self.columns[:2]
                if c is not column and column.number < 2  # later ones may be each end's latitude
            )
        if column.kind != "integer":
            is_relation = column.variety == 1 and title_words.hint(column.values[0]) == "friend"
            return column.kind == "text" and not (is_relation and column.number)
        is_index = self.table.is_before_titles(column.number) and len(self.table.titles) > 1
        is_index |= self._numbers_the_edges(column)
        is_index &= column not in self.named(self.stated.person_column)
        return not (
            column is self._count or is_index or column.hint in ("weight", "time", "detail")
        )

    def _numbers_the_edges(self, column: Column) -> bool:
        """As Gephi's Id does."""
        if column.title.lower() != "id" or column.has_repeats:
            return False
        return {"source", "target"} <= {
            c.title.lower() for c in self.columns if c.kind == "integer"
        }

    @cached_property
    def _count(self) -> Column | None:
        """The first column that says how many cells follow it."""
        rows = self.table.body.rows
        for column in (c for c in self.columns if c.variety > 1):
            if all(own == str(len(rows[n]) - column.number - 1) for n, own in column.cells.items()):
                return column
        return None


def _unpadded_lengths(table: Table) -> int:
    ends = (
        next((column for column in reversed(row) if not re.match(NO_ANSWER, row[column])), 0)
        for row in table.body.rows.values()
    )
    return len({max(end, 1) for end in ends})
