"""Cells that hold a whole list of friends."""

from dataclasses import replace

import polars as pl
from polars import col

from fof_core.options import Reading
from fof_core.phrases import quoted
from fof_core.reading.grid import NUMBER, TEXT, distinct, matching, tidy
from fof_core.reading.report import Doubt, FileReport

_PUNCTUATION = ";,|，、；\n\t"
_BRACKETED = r"^[\[{(].*[\]})]$"
_ITEM_IN_BRACKETS = r"""'[^']*'|"[^"]*"|[^\s,\[\]{}()][^,\[\]{}()]*"""
_CONJUNCTION = r" (and|&) "
_CELLS_JUDGED = 500
_BYTES_AT_ONCE = 1 << 21


def split_list_cells(
    friends: pl.DataFrame, people: pl.Series, expected: bool, report: FileReport
) -> pl.DataFrame:
    """`line` and `text` for each name in the cells `friends`."""
    marks = report.reading.list_marks
    if marks is None and _are_bracketed(friends["text"]):
        return _split_lists(friends, "", bracketed=True)
    if marks is None:
        friends = _without_conjunctions(friends, people, report) if expected else friends
        marks = _choose_list_marks(friends["text"], people, expected, report)
    report.reading = replace(report.reading, list_marks=marks)
    return _split_lists(friends, marks, bracketed=False) if marks else friends


def _without_conjunctions(
    friends: pl.DataFrame, people: pl.Series, report: FileReport
) -> pl.DataFrame:
    """As in "Bo, Cy and Di", unless people's own names are like that."""
    is_joined = matching(friends["text"], _CONJUNCTION)
    if not is_joined.any() or matching(people, _CONJUNCTION).any():
        return friends
    report.note("Read “and” and “&” as separators", friends["line"].filter(is_joined))
    return friends.with_columns(
        col("text").cast(pl.String).str.replace_all(_CONJUNCTION, "\t").cast(TEXT)
    )


def _choose_list_marks(
    friends: pl.Series, people: pl.Series, expected: bool, report: FileReport
) -> str:
    """The marks that part names within the cells `friends`.

    Where lists are `expected`, any punctuation that no person's name holds does. Elsewhere, and
    for spaces anywhere, the pieces must prove to be people.
    """
    cells, people = friends.unique(maintain_order=True).cast(pl.String), distinct(people)
    text = cells.str.join("").item()
    present = [mark for mark in _PUNCTUATION + " " if mark in text]
    marks = ""
    for mark in present:
        holders = (
            cells.filter(cells.str.contains(mark, literal=True)).head(_CELLS_JUDGED).str.head(2_000)
        )
        if marks:
            holders = _pieces(holders, marks).explode().str.strip_chars()
            holders = holders.filter(holders.str.contains(mark, literal=True))
        if holders.is_empty():
            continue
        in_names = people.str.contains(mark, literal=True).any()
        is_usual = expected and mark != " " and not in_names
        is_common = expected and not marks and len(holders) * 2 >= len(cells)
        if is_usual or _are_lists(holders, mark, people, in_names):
            marks += mark
        elif not in_names and (mark != " " or is_common):
            reason = f"Cells such as {quoted(holders[0])} were read as one name each."
            report.doubts.append(
                Doubt(reason, "Read them as lists", Reading(list_marks=marks + mark))
            )
    return marks


def _are_bracketed(friends: pl.Series) -> bool:
    """Whether the cells are lists as programs print them: ['Bo', 'Cy']."""
    first = friends.head(_CELLS_JUDGED).cast(pl.String)
    return bool(first.str.contains(_BRACKETED).all() and first.str.contains("[,'\"]").any())


def _split_lists(cells: pl.DataFrame, marks: str, *, bracketed: bool) -> pl.DataFrame:
    """A cell for each name."""
    sizes = cells["text"].cat.len_bytes().cast(pl.Int64).cum_sum()
    parts = cells.with_columns(part=sizes // _BYTES_AT_ONCE).partition_by("part", include_key=False)

    def split(part: pl.DataFrame) -> pl.DataFrame:
        texts = part["text"].cast(pl.String)
        if not bracketed:
            return tidy(part.with_columns(_pieces(texts, marks)).explode("text"))
        items = part.with_columns(texts.str.extract_all(_ITEM_IN_BRACKETS)).explode("text")
        return tidy(items.with_columns(col("text").str.replace(r"""^['"](.*)['"]$""", "$1")))

    return pl.concat([cells.clear(), *map(split, parts)])


def _pieces(cells: pl.Series, marks: str) -> pl.Series:
    if " " in marks:
        cells = cells.str.replace_all(r"[^\S ]", " ")
    for mark in marks[1:]:
        cells = cells.str.replace_all(mark, marks[0], literal=True)
    return cells.str.split(marks[0])


def _are_lists(cells: pl.Series, mark: str, people: pl.Series, in_names: bool) -> bool:
    """Whether most cells are nobody as a whole, while their pieces are people or all numbers."""
    piece = pl.element().str.strip_chars()
    pieces = _pieces(cells, mark).list.eval(piece.filter(piece != "")).to_frame("text")
    pieces = (
        pieces.with_row_index("cell")
        .explode("text")
        .with_columns(known=col("text").is_in(people.implode()))
    )
    is_list = (
        col("known").all()
        if in_names
        else col("known").any() | col("text").str.contains(NUMBER).all()
    )
    lists = pieces.group_by("cell").agg(is_list).filter("known")["cell"]
    return (~cells.gather(lists).is_in(people.implode())).sum() * 2 > len(cells)
