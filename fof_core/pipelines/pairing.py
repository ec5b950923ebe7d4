"""What mappers share. Names are an Enum in name order; cast to text, they sort as in Hadoop."""

import polars as pl
from polars import col


def each_one(lines: pl.DataFrame, names: str) -> pl.DataFrame:
    """A row for each name `a` in the list `names`. `turn` numbers the rows."""
    return lines.rename({names: "a"}).explode("a").with_row_index("turn")


def each_two(lines: pl.DataFrame, names: str) -> pl.DataFrame:
    """A row for each name `a` in the list `names` and each later name `b`.

    Where a column `focus` names someone, only their pairs are made: a hub's other pairs are
    too many to make and then drop.
    """
    ones = each_one(lines, names)
    start, end = col("turn") + 1, col("turn").max().over("parents") + 1
    if "focus" in lines:
        is_focus = col("a") == col("focus")
        focus_turn = (col("turn") * is_focus).max().over("parents")
        start = pl.when(is_focus).then(start).otherwise(pl.max_horizontal(start, focus_turn))
        end = pl.when(is_focus).then(end).otherwise(focus_turn + 1)
    twos = ones.with_columns(b=pl.int_ranges(start, end, dtype=pl.UInt32)).explode("b")
    return twos.with_columns(b=ones["a"].gather(twos["b"]))


def greater_name_first(records: pl.DataFrame) -> pl.DataFrame:
    in_order = col("a").cast(pl.String) > col("b").cast(pl.String)
    return records.with_columns(
        a=pl.when(in_order).then("a").otherwise("b"),
        b=pl.when(in_order).then("b").otherwise("a"),
    )


def both_directions(pairs: pl.DataFrame) -> pl.DataFrame:
    there = pairs.with_columns(person="a", other="b")
    back = pairs.with_columns(person="b", other="a")
    return pl.concat([there, back])
