"""Parquet files, and frames from Python → a grid."""

import io
import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

import polars as pl

from fof_core.reading.formats.nested_values import as_json, require_plain_names, texts_in
from fof_core.reading.grid import Grid, cells_of_frame, cells_of_rows, could_be_owners, joined
from fof_core.reading.sources import Allowance, Source, reading_as

BYTES_PER_CELL = 4
_PANDAS_INDEX = r"^__index_level_\d+__$"


def parquet_grid(source: Source, allowance: Allowance) -> Grid:
    import pyarrow.parquet  # to learn the size before unpacking it, and pandas's index

    with reading_as("Parquet", source.name):
        meta = pyarrow.parquet.read_metadata(io.BytesIO(source.data))
        groups = [meta.row_group(n) for n in range(meta.num_row_groups)]
        cells = sum(
            group.column(n).num_values for group in groups for n in range(group.num_columns)
        )
        unpacked = max(sum(group.total_byte_size for group in groups), cells * BYTES_PER_CELL)
        allowance.spend(max(unpacked - len(source.data), 0), source.name)
        frame = pl.read_parquet(source.data)
        index = [*_ranges(json.loads((meta.metadata or {}).get(b"pandas", "{}")))]
    # A dictionary stores a long name once, but each use of it is about to be copied.
    texts = [c.explode() if c.dtype == pl.List else c for c in frame]
    lengths = [c.str.len_bytes().cast(pl.Int64) for c in texts if c.dtype == pl.String]
    allowance.spend(max(sum(int(c.sum()) for c in lengths) - unpacked, 0), source.name)
    stored = [level.alias("") for level in frame.select(pl.col(_PANDAS_INDEX))]
    return _grid([*frame.drop(_PANDAS_INDEX)], index + stored, is_range=bool(index))


def _ranges(about: dict[str, Any]) -> Iterator[pl.Series]:
    """Of an index that counts evenly, pandas stores only the ends."""
    for level in (own for own in about.get("index_columns", ()) if isinstance(own, dict)):
        numbers = pl.int_range(level["start"], level["stop"], level["step"], eager=True)
        yield numbers.alias(level["name"] or "")


def grid_of(frame: Any, *, is_of_people: bool = False) -> Grid:
    """From a Polars frame, or a pandas frame or series."""
    if isinstance(frame, pl.DataFrame):
        return _grid([*frame], [])
    frame = frame.to_frame() if frame.ndim == 1 else frame
    index = [
        _from_pandas(frame.index.get_level_values(level).to_series(), "" if name is None else name)
        for level, name in enumerate(frame.index.names)
    ]
    columns = [_from_pandas(values, title) for title, values in frame.items()]
    # pandas makes up numbers. The text "0" comes from a file, whose first row it may have been.
    first = (column.cast(pl.String) for column in columns[:2] if column.dtype.is_integer())
    is_from_file = "0" in frame.columns and any("0" in column for column in first)
    is_range = hasattr(frame.index, "step")
    return _grid(
        columns, index, is_range=is_range, is_of_people=is_of_people, is_titled=is_from_file
    )


def _from_pandas(values: Any, title: object) -> pl.Series:
    name, kind = str(title), values.dtype.name
    if kind == "category":
        codes = pl.Series(values.cat.codes.to_numpy()).replace(-1, None)
        return _from_pandas(values.cat.categories.to_series(), name).gather(codes)
    if kind.startswith("str") or (values.dtype.kind in "iufbM" and "Sparse" not in kind):
        return pl.Series(name, pl.from_pandas(values.rename(None)))
    return _from_objects(name, values)


def _from_objects(title: str, values: Iterable[Any]) -> pl.Series:
    """They may mix numbers, text and lists. A link's attributes stay as Python prints them."""
    cells = [str(value) if isinstance(value, dict) else as_json(value) for value in values]
    if all(isinstance(cell, str | None) for cell in cells):
        return pl.Series(title, cells, pl.String)
    for cell in cells:
        require_plain_names(title, cell)
    return pl.Series(title, [[*texts_in(cell)] for cell in cells], pl.List(pl.String))


def _flattened(columns: Iterable[pl.Series]) -> Iterator[pl.Series]:
    for column in columns:
        if column.dtype == pl.Struct:
            yield from _flattened(column.struct.unnest())
        elif column.dtype == pl.List(pl.Struct):
            yield _from_objects(column.name, column.to_list())
        else:
            yield column


def _grid(
    columns: list[pl.Series],
    index: list[pl.Series],
    *,
    is_range: bool = False,
    is_of_people: bool = False,
    is_titled: bool = False,
) -> Grid:
    """Titles that a library made up, such as 0 and 1, are none."""
    columns = [*_flattened(columns)]
    is_default = is_range and index[0].equals(pl.int_range(len(index[0]), eager=True))
    index = [own for own in index if _could_hold_people(own, columns, is_default, is_of_people)]
    is_made_up = all(re.fullmatch(f"(column_)?{n}", c.name) for n, c in enumerate(columns))
    if is_made_up and not (is_titled or (index and columns[1:])):
        return Grid(cells_of_frame(index + columns), header=0)
    titles = pl.Series([[column.name for column in index + columns]], dtype=pl.List(pl.String))
    header = cells_of_rows(pl.DataFrame({"line": [1], "text": titles}))
    return Grid(joined([header, cells_of_frame(index + columns, first_line=2)]), header=1)


def _could_hold_people(
    index: pl.Series, columns: list[pl.Series], is_default: bool, is_of_people: bool
) -> bool:
    """Unlike an index that only numbers the rows, in whatever order they now stand."""
    if index.name or not index.dtype.is_integer() or not columns:
        return True
    if is_of_people:
        return not is_default
    first, *rest = columns
    if not rest:  # a column of pairs has no lists of different lengths
        return not is_default or (first.dtype == pl.List and first.list.len().n_unique() > 1)
    if len(index) == len(columns) > 2 and {*map(str, index)} == {c.name for c in columns}:
        return True
    return not is_default and first.dtype.is_numeric() and could_be_owners(index, first)
