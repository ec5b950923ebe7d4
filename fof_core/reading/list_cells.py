"""Cells that hold a whole list of friends."""

import re
from collections.abc import Collection

import polars as pl
from polars import col

from fof_core.reading.grid import TEXT, tidy

CONJUNCTION = r" and |&"
_ITEM_IN_BRACKETS = r"""'[^']*'|"[^"]*"|[^\s,\[\]{}()][^,\[\]{}()]*"""
_MARK = re.compile(r"(?s)[a-zа-я]+|.")
_BYTES_AT_ONCE = 1 << 21


def split_lists(cells: pl.DataFrame, marks: str, whole: Collection[str]) -> pl.DataFrame:
    """`line` and `text` for each name in the cells. Those that are `whole` are no lists."""
    if not marks:
        return cells
    if whole:
        is_whole = col("text").is_in(pl.Series(list(whole), dtype=TEXT).implode())
        both = [split_lists(cells.filter(~is_whole), marks, ()), cells.filter(is_whole)]
        return pl.concat(both).sort("line", maintain_order=True)
    sizes = cells["text"].cat.len_bytes().cast(pl.Int64).cum_sum()
    parts = cells.with_columns(part=sizes // _BYTES_AT_ONCE).partition_by("part", include_key=False)

    def split(part: pl.DataFrame) -> pl.DataFrame:
        texts = part["text"].cast(pl.String)
        if "[" not in marks:
            return tidy(part.with_columns(pieces(texts, marks)).explode("text"))
        items = part.with_columns(texts.str.extract_all(_ITEM_IN_BRACKETS)).explode("text")
        return tidy(items.with_columns(col("text").str.replace(r"""^['"](.*)['"]$""", "$1")))

    return pl.concat([cells.clear(), *map(split, parts)])


def pieces(cells: pl.Series, marks: str) -> pl.Series:
    if "&" in marks:
        cells = cells.str.replace_all(CONJUNCTION, "&")
    if " " in marks:
        cells = cells.str.replace_all(r"[^\S ]", " ")
    *others, last = sorted(map(as_written, _MARK.findall(marks)), key=len, reverse=True)
    for mark in others:
        cells = cells.str.replace_all(mark, last, literal=True)
    return cells.str.split(last)


def as_written(mark: str) -> str:
    """A word parts names only where it stands between spaces."""
    return f" {mark} " if mark.islower() else mark
