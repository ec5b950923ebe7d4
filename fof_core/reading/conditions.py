"""Rows that make no friendship, because they fail a condition such as "type=friend"."""

import re
from collections.abc import Iterable

import polars as pl
from polars import col

from fof_core.errors import UsageError
from fof_core.phrases import counted, listed, quoted
from fof_core.reading.report import note
from fof_core.reading.table import Table

ANY = "*"
_CONDITION = re.compile(r"(?s)(.+?)(!?=)(.*)")


def are_waived(conditions: tuple[str, ...] | None) -> bool:
    """Whether the user has said that there are none, so that every row counts unasked."""
    return conditions in ((), ("",))


def columns_of(table: Table, conditions: Iterable[str]) -> list[int]:
    return table.find(*(column for column, _ in values_by_column(conditions)))


def failing_lines(table: Table, conditions: Iterable[str]) -> pl.Series:
    """Of several values for one column, any will do. Case does not matter."""
    lines = table.body.widths.select("line")
    failing = lines["line"].clear()
    for (column, sign), values in values_by_column(conditions).items():
        cells = lines.join(table.values(table.find(column)), "line", "left")
        text = col("text").cast(pl.String).fill_null("").str.to_lowercase()
        has_value = text.is_in(values) | (ANY in values)
        failing.append(cells.filter(has_value != (sign == "="))["line"])
    return failing.unique().sort()


def applied(
    rows: pl.DataFrame, table: Table, conditions: tuple[str, ...]
) -> tuple[pl.DataFrame, list[str]]:
    """Both people of a row that fails stay in the network."""
    if not any(conditions) or (failing := failing_lines(table, conditions)).is_empty():
        return rows, []
    if len(failing) == table.body.widths.height:
        raise unmet(conditions)
    fails = col("line").is_in(failing.implode())
    ends = (rows.filter(fails).select("line", person=side) for side in ("person", "friend"))
    rows = pl.concat([rows.filter(~fails), *ends], how="diagonal").drop_nulls("person")
    told = f"By {_shown(conditions)}, no friendship comes from {counted(len(failing), 'row')}"
    return rows.sort("line", maintain_order=True), note(told, table.located(failing))


def unmet(conditions: Iterable[str]) -> UsageError:
    return UsageError(f"No row meets {_shown(conditions)}.")


def require_none(conditions: Iterable[str], form: str) -> None:
    if any(conditions):
        raise UsageError(f"A condition needs a table with a row for each tie, but this is {form}.")


def values_by_column(conditions: Iterable[str]) -> dict[tuple[str, str], list[str]]:
    found: dict[tuple[str, str], list[str]] = {}
    for column, sign, value in (parts for each in conditions for parts in _CONDITION.findall(each)):
        found.setdefault((column, sign), []).append(value.strip().lower())
    return found


def _shown(conditions: Iterable[str]) -> str:
    return listed([*map(quoted, conditions)])
