"""The means to read a file another way: roles for its columns, and how it is cut into them."""

from dataclasses import replace
from typing import Any

import streamlit as st

from fof_core.errors import UsageError
from fof_core.options import LAYOUTS, ROLES, SEPARATORS, Reading
from fof_core.reading.report import Preview
from fof_core.saving.uploads import Upload
from fof_core.ui.widgets import roles, text

_ONE_COLUMN_EACH = ("person", "label", "weight", "time")
_COLUMNS = ("friend_columns", "distrust_columns", *(f"{r}_column" for r in _ONE_COLUMN_EACH))


def choose(upload: Upload, preview: Preview, *, is_open: bool) -> Upload | None:
    """The upload with what was just stated about one of its files, if anything was."""
    stated = upload.stated(preview.file)
    key = f"{[source.fingerprint for source in upload.sources]} {preview.file} {stated}"
    reading = _from_roles(stated, preview, key, is_open) if preview.rows else None
    reading = _from_options(stated, preview, key) or reading
    return upload.stating(preview.file, reading) if reading else None


def _from_roles(stated: Reading, preview: Preview, key: str, is_open: bool) -> Reading | None:
    taken = preview.reading
    columns = roles.choose(
        "file_roles",
        key,
        preview.rows,
        preview.references,
        preview.roles,
        options=ROLES,
        has_titles=taken.header in preview.rows,
        is_open=is_open,
    )
    if columns is None:
        return None
    is_matrix = taken.layout == "matrix" and columns["friend"][1:]
    if not columns["person"] and not is_matrix:
        text.notice("error", "Give one column the role “person”.")
        return None
    if several := [role for role in ("weight", "time") if columns[role][1:]]:
        text.notice("error", f"Only one column can be the {several[0]}.")
        return None
    chosen = replace(
        stated,
        separator=taken.separator,
        sheet=taken.sheet,
        header=taken.header,
        layout="matrix" if is_matrix else None,
        friend_columns=roles.each_joined(
            columns["friend"], taken.friend_columns, columns["person"]
        ),
        distrust_columns=roles.each_joined(
            columns["distrust"], taken.distrust_columns, columns["person"]
        )
        or None,
        **{
            f"{role}_column": roles.joined(columns[role], getattr(taken, f"{role}_column"))
            for role in _ONE_COLUMN_EACH
        },  # type: ignore[arg-type]
    )
    if stated.label_column is None and not chosen.label_column:
        chosen = chosen.without("label_column")  # stated, it would waive the check of ids by names
    return chosen.without("weight_column") if is_matrix else chosen  # its cells are the weights


def _from_options(stated: Reading, preview: Preview, key: str) -> Reading | None:
    """Whatever is left empty is decided from the content, and shows what was decided."""

    def hint(value: object) -> str:
        return "Automatic" if value in (None, "") else f"Automatic: {value}"

    def menu(place: Any, label: str, field: str, options: list[str]) -> str | None:
        own, taken = getattr(stated, field), getattr(preview.reading, field)
        options = options if own in (None, *options) else [own, *options]
        chosen: str | None = place.selectbox(
            label, options, own and options.index(own), placeholder=hint(taken)
        )
        return chosen

    taken = preview.reading
    with st.expander("Separator, header, encoding…"), st.form(f"options {key}", border=False):
        left, right = st.columns(2)
        cut: dict[str, Any] = {
            "separator": menu(left, "Separator", "separator", list(SEPARATORS)),
            "header": right.number_input(
                "Header line (0 for none)", 0, 10**6, stated.header, placeholder=hint(taken.header)
            ),
            "layout": menu(left, "Layout", "layout", list(LAYOUTS)),
            "sheet": menu(right, "Sheet", "sheet", preview.sheets)
            if preview.sheets
            else stated.sheet,
        }
        encoding = right.text_input("Encoding", stated.encoding, placeholder=hint(taken.encoding))
        marks = left.text_input(
            "Marks between names in one cell", stated.list_marks, placeholder=hint(taken.list_marks)
        )
        least = left.number_input(
            "Drop ties with a weight under", 0.0, value=stated.min_weight, placeholder="Keep all"
        )
        conditions = right.text_area(
            "Count only rows where",
            "\n".join(stated.conditions or ()),
            height="content",
            placeholder="type=friend",
        )
        keep_case = st.checkbox(
            "Keep apart names that differ only in case or spacing", bool(stated.keep_case)
        )
        if not st.form_submit_button("Read it again"):
            return None
    typed = cut | {
        "conditions": tuple(conditions.splitlines()) or (stated.conditions and None),
        "encoding": encoding or None,
        "list_marks": marks or (stated.list_marks and None),
        "min_weight": least,
        "keep_case": keep_case or None,
    }
    try:
        return _restated(stated, taken, typed)
    except UsageError as error:
        text.notice("error", str(error))
        return None


def _restated(stated: Reading, taken: Reading, typed: dict[str, Any]) -> Reading:
    """What was stated about one sheet does not hold for another, nor roles for other columns."""
    changed = {field: own for field, own in typed.items() if own != getattr(stated, field)}
    other = {field for field, own in changed.items() if own != getattr(taken, field)}
    if "sheet" in other:
        stated = Reading(keep_case=stated.keep_case)
    elif other & {"separator", "header", "layout"}:
        stated = stated.without(*_COLUMNS)
    return replace(stated, **changed)
