"""A file's first rows, with a menu of roles over each column."""

from collections.abc import Mapping, Sequence

import streamlit as st

from fof_core.phrases import shortened
from fof_core.ui.widgets.components import mount

_LONGEST_CELL = 60


def joined(columns: list[str], present: str | None) -> str:
    """As one reference. A first and a last name keep their order, wherever they stand."""
    return present if present and {*present.split("+")} == {*columns} else "+".join(columns)


def each_joined(
    columns: list[str], present: Sequence[str] | None, person: list[str]
) -> tuple[str, ...]:
    """Columns that made one name stay one reference, while they all keep this role. One that the
    `person` shares, such as a class, has the person's."""
    wholes = (own for own in present or () if {*own.split("+")} <= {*columns, *person})
    whole_of = {part: whole for whole in wholes for part in whole.split("+")}
    return tuple(dict.fromkeys(whole_of.get(column, column) for column in columns))


def choose(
    key: str,
    content: str,
    rows: Mapping[int, Mapping[int, str]],
    references: Sequence[str],
    roles: Sequence[str],
    *,
    options: Sequence[str],
    has_titles: bool,
    is_open: bool,
) -> dict[str, list[str]] | None:
    """The columns of each role, once they are confirmed. `is_open` lets them be as they stand.

    Other `content` starts afresh, even if its first rows are the same.
    """
    cells = [
        {
            "line": line,
            "cells": [
                shortened(row.get(column, ""), _LONGEST_CELL) for column in range(len(roles))
            ],
        }
        for line, row in rows.items()
    ]
    data = {
        "content": content,
        "rows": cells,
        "roles": roles,
        "options": options,
        "hasTitles": has_titles,
        "isOpen": is_open,
    }
    mount(
        "roles",
        data,
        key=key,
        on_event=lambda chosen: st.session_state.update({f"{key} chosen": chosen}),
    )
    chosen = st.session_state.pop(f"{key} chosen", None)
    if chosen is None or chosen["content"] != content:
        return None
    return {
        role: [r for r, own in zip(references, chosen["roles"], strict=True) if own == role]
        for role in options
    }
