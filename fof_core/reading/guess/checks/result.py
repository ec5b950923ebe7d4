"""What a reading gave, as the checks see it."""

from dataclasses import dataclass
from functools import cached_property

import polars as pl
from polars import col

from fof_core.options import Reading
from fof_core.phrases import quoted
from fof_core.reading import title_words
from fof_core.reading.grid import TEXT, distinct
from fof_core.reading.report import Choice, at_lines
from fof_core.reading.table import Table

ENTRIES_JUDGED = 50_000


@dataclass(frozen=True, eq=False)
class Result:
    rows: pl.DataFrame
    table: Table
    reading: Reading

    @cached_property
    def people(self) -> pl.Series:
        """Those who have a row."""
        return distinct(self.rows["person"]).sort()

    @cached_property
    def friends(self) -> pl.Series:
        """Those who are listed."""
        return distinct(self.rows["friend"]).drop_nulls().sort()

    @cached_property
    def names(self) -> pl.Series:
        return pl.concat([self.people, self.friends]).unique().sort()

    @cached_property
    def loners(self) -> pl.DataFrame:
        """The rows of those who list nobody else, and whom nobody else lists."""
        is_bare = col("friend").is_null() | (col("friend") == col("person"))
        bare = self.rows.filter(is_bare)
        if bare.is_empty():
            return bare
        ties = self.rows.filter(~is_bare)
        tied = pl.concat([ties["person"], ties["friend"]]).unique()
        return bare.filter(~col("person").is_in(tied.implode()))

    @cached_property
    def is_two_sided(self) -> bool:
        """Whether nobody who is listed has a row."""
        people, friends = self.people.str.to_lowercase(), self.friends.str.to_lowercase()
        return len(friends) > 0 and not friends.is_in(people.implode()).any()

    @property
    def is_called_ties(self) -> bool:
        """By titles such as source and target, under which the two sides may be of any sort."""
        return "origin" in map(title_words.hint, self.table.titles.values())

    def like(self, pattern: str) -> pl.Series:
        return self.names.filter(self.names.str.contains(pattern))

    def mentions(self, names: pl.Series) -> int:
        """In how many entries one of them stands."""
        is_named = col("person", "friend").is_in(names.cast(TEXT).implode())
        return self.rows.filter(pl.any_horizontal(is_named)).height if len(names) else 0

    def where(self, name: str) -> str:
        lines = self.rows.filter((col("person") == name) | (col("friend") == name))["line"]
        return f"{quoted(name)}{at_lines(lines)}"

    def as_it_is(self, action: str = "Read it so all the same", *fields: str) -> Choice:
        """States these fields, or else the layout, as they were decided."""
        decided = {field: getattr(self.reading, field) for field in fields or ("layout",)}
        return Choice(action, Reading(**decided))
