"""What a MapReduce job consists of."""

from collections.abc import Callable
from dataclasses import dataclass
from string import Formatter

import polars as pl

Step = Callable[[pl.DataFrame], pl.DataFrame]


class Template(str):
    """How a record prints, as in "{a}_{b}". Fields stay in columns and are never parsed back.

    A field such as "{kind:unprinted}" travels with the record, and tells keys apart, unseen.
    """

    @property
    def columns(self) -> list[str]:
        return [name for _, name, _, _ in Formatter().parse(self) if name]

    @property
    def in_words(self) -> str:
        parts = Formatter().parse(self)
        return "".join(text + ("" if manner else name or "") for text, name, manner, _ in parts)

    def text(self, schema: pl.Schema) -> pl.Expr:
        parts: list[pl.Expr] = []
        for literal, name, manner, _ in Formatter().parse(self):
            parts.append(pl.lit(literal))
            if manner == "unprinted":
                continue
            if name and isinstance(schema[name], pl.List):
                parts.append(pl.col(name).cast(pl.List(pl.String)).list.join(","))
            elif name:
                parts.append(pl.col(name).cast(pl.String))
        return pl.concat_str(parts)


@dataclass(frozen=True, kw_only=True)
class Job:
    """Steps over frames. Each keeps the column `parents`, by which records know their origin."""

    title: str
    mapper: Step
    """Applied to one split: input records in, emitted records out, a row each."""
    key: str
    value: str
    reducer: Step
    """Gets a row for each reduce call, with the natural key plain and all other columns lists."""
    output: str
    combiner: Step | None = None
    """Gets what a reducer gets, but of one map task."""
    natural_key: str | None = None
    """The part of a composite key that says whom the record is about. By default, the whole key."""
    secondary_key: str | None = None
    """The rest of a composite key."""
    partition_by: str | None = None
    """What is hashed. By default, the natural key."""
    group_by: str | None = None
    """What must be equal within one reduce call. By default, the natural key."""
    sort_by: tuple[pl.Expr, ...] = ()
    """The order among the records of one natural key. By default, that of their values."""
    sort_keys_by: tuple[pl.Expr, ...] = ()
    """The order of the natural keys. By default, that of their text."""

    @property
    def subject(self) -> Template:
        return Template(self.natural_key or self.key)

    @property
    def hashed(self) -> Template:
        return Template(self.partition_by or self.subject)

    @property
    def grouped(self) -> Template:
        return Template(self.group_by or self.subject)

    @property
    def fields(self) -> list[str]:
        return list(dict.fromkeys(Template(self.key + self.value).columns))
