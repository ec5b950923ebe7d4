"""A long table, a page at a time. Sorting and searching cover every row."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from typing import Any

import polars as pl
import polars.selectors as cs
import streamlit as st
from numpy import format_float_positional

from fof_core import limits
from fof_core.export.tables import with_lists_joined
from fof_core.network import Network
from fof_core.network.people_table import PEOPLE_COLUMNS
from fof_core.ui.state.workspace import workspace
from fof_core.ui.widgets import text
from fof_core.ui.widgets.components import mount

_ROWS_PER_PAGE = 200
_LONGEST_CELL = 300
_ROW = "#"


@dataclass(frozen=True)
class _View:
    content: Hashable
    wanted: str = ""
    order: str | None = None
    is_descending: bool = False
    page: int = 0
    picked: int | None = None


def person_search(network: Network) -> tuple[str, Callable[[str], pl.Expr]]:
    """For rows that hold people as ids."""
    people = cs.by_name(PEOPLE_COLUMNS, require_all=False)

    def has_person(wanted: str) -> pl.Expr:
        return pl.any_horizontal(people.is_in(network.search(wanted).implode()))

    return "Search for a person", has_person


def show(
    rows: pl.DataFrame,
    description: str,
    content: Hashable,
    *,
    height: int,
    search: tuple[str, Callable[[str], pl.Expr]] | None,
    for_users: Callable[[pl.DataFrame], pl.DataFrame] = lambda page: page,
    can_pick: bool = False,
    on_pick: Callable[[int], None] | None = None,
) -> int | None:
    """The number of the picked row. Other `content` starts afresh.

    `search` is a label and a filter. It is None where `rows` are only the first of more, and
    then nothing can be sorted either.
    """
    key = f"table {description}"
    view: _View = st.session_state.get(f"{key} view") or _View(content)
    view = view if view.content == content else _View(content)
    st.session_state[f"{key} view"] = view
    total, on_pick = rows.height, on_pick and workspace().lend(key, on_pick)
    sortable = [c.name for c in rows if search and not c.dtype.is_nested()]

    found = rows.lazy().with_row_index(_ROW)
    if search and view.wanted.strip():
        found = found.filter(search[1](view.wanted))
    count = found.select(pl.len()).collect().item()
    if view.order and view.order in sortable:
        found = found.sort(
            view.order, _ROW, descending=[view.is_descending, False], nulls_last=True
        )
    start = min(view.page, max(count - 1, 0) // _ROWS_PER_PAGE) * _ROWS_PER_PAGE
    page = found.slice(start, _ROWS_PER_PAGE).collect()
    shown = with_lists_joined(for_users(page.drop(_ROW)))

    def on_event(event: dict[str, Any]) -> None:
        now: _View = st.session_state[f"{key} view"]
        if "wanted" in event:
            now = replace(now, wanted=str(event["wanted"])[: limits.NAME_CHARACTERS], page=0)
        if (order := event.get("order")) in sortable:
            is_count = (
                order == "score"
                or order.startswith("betweenness")
                or order.endswith(("count", "friends", "friendships", "density"))
            )
            is_descending = not now.is_descending if order == now.order else is_count
            now = replace(now, order=order, is_descending=is_descending, page=0)
        if "page" in event:
            now = replace(now, page=max(int(event["page"]), 0))
        if event.get("picked") in range(total) and on_pick:
            on_pick(event["picked"])
        elif event.get("picked") in range(total):
            now = replace(now, picked=event["picked"])
        st.session_state[f"{key} view"] = now

    titles = text.column_titles(shown)
    data = {
        "description": description,
        "height": height,
        "columns": [
            {"name": c.name, "title": titles[c.name], "isNumber": c.dtype.is_numeric()}
            | {"isSortable": c.name in sortable}
            for c in shown
        ],
        "rows": shown.select(_as_text(column) for column in shown).rows(),
        "numbers": page[_ROW].to_list() if can_pick or on_pick else None,
        "search": search and search[0],
        "content": str(hash(content)),
        "wanted": view.wanted,
        "order": [view.order, view.is_descending],
        "picked": view.picked,
        "page": [start // _ROWS_PER_PAGE, -(-count // _ROWS_PER_PAGE)],
        "told": _told(start, page.height, count, total),
    }
    mount("table", data, key=key, on_event=on_event)
    return view.picked


def _as_text(column: pl.Series) -> pl.Series:
    cells = column.cast(pl.String)
    if column.dtype.is_float():
        digits = 6 if column.name == "score" else 3
        plain = (
            n if n is None else format_float_positional(n, digits, fractional=False, trim="-")
            for n in column
        )
        cells = pl.Series(column.name, plain, pl.String)
    cells = cells.str.replace_all("\t", " ⇥ ").fill_null("")
    return cells.zip_with(
        cells.str.len_chars() <= _LONGEST_CELL, cells.str.head(_LONGEST_CELL) + "…"
    )


def _told(start: int, shown: int, found: int, total: int) -> str:
    part = [f"{found:,} of {total:,} rows match (a download has all {total:,})"] * (found < total)
    return "; ".join(part + [f"rows {start + 1:,} to {start + shown:,}"] * (shown < found))
