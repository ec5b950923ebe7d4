"""Lines of text on the executors → cells, cut as the driver cut the first of them."""

import re

import polars as pl
from pyspark.sql import Column, DataFrame, SparkSession
from pyspark.sql import functions as fn
from pyspark.sql.functions import col

from fof_core.errors import InputError
from fof_core.network import TRIMMED
from fof_core.options import SEPARATORS
from fof_core.phrases import quoted
from fof_core.reading import title_words
from fof_core.reading.formats.delimited import Text, is_written_by_r
from fof_core.reading.report import Preview
from fof_core.reading.table import Table

_COMMENT = r"^\s*([#%](\s|%|#|$)|//)"
_ATTRIBUTES = r"""[\s,]\{['"].*\}\s*$"""
_STARTS_JUDGED = 1_000


def lines_in(spark: SparkSession, paths: list[str]) -> DataFrame:
    """Each `value`, its `file`, and the byte at which its `block` of that file starts."""
    return spark.read.text(paths, recursiveFileLookup=True).select(
        fn.when(fn.is_valid_utf8("value"), fn.regexp_replace("value", "^\ufeff", ""))
        .otherwise(col("value"))
        .alias("value"),
        col("_metadata.file_path").alias("file"),
        col("_metadata.file_block_start").alias("block"),
    )


def require_plain(lines: DataFrame, name: str) -> None:
    is_text = fn.is_valid_utf8("value") & ~col("value").contains("\0")
    odd = lines.where(~is_text | col("value").rlike(_ATTRIBUTES)).select(is_text)
    for (is_utf8,) in odd.take(1):
        raise InputError(
            f"{name} has attributes in braces. Executors need a column for each."
            if is_utf8
            else f"{name} is not UTF-8 text, which executors need. Save it so, or as Parquet."
        )


def cells_of(lines: DataFrame, head: list[str], decided: Preview) -> DataFrame:
    """`head` has the lines by which the driver `decided`."""
    reading = decided.reading
    grid = Text(decided.file, "\n".join(head)).grid(reading.separator or "")
    first = Table.of(grid, reading.header or 0, reading.footer or 0)
    rows = {line: head[line - 1] for line in first.body.widths["line"]}
    cells = _cells(decided, drops_na=is_written_by_r(head))
    _require_same_cuts(lines.sparkSession, rows, cells, first, decided)
    skipped = {*head} - {*rows.values()}
    _require_same_starts(lines, head[0], decided)
    kept = lines.where(~col("value").rlike(_COMMENT) & ~col("value").isin(*skipped, ""))
    table = kept.select(cells.alias("cells")).select("cells.*")
    if not table.where(fn.trim(col(table.columns[-1])) != "").isEmpty():
        raise InputError(
            f"{decided.file} has rows of different lengths. Executors read only a table of pairs."
        )
    _require_no_counts(table, next(iter(rows.values())), decided)
    return table


def _require_no_counts(table: DataFrame, start: str, decided: Preview) -> None:
    """Only the whole file shows whether its first line gives how many pairs follow."""
    counts = re.fullmatch(r"\d+\W+(\d+)\s*", start)
    if counts and not decided.reading.header and 2 < int(counts[1]) == table.count() - 1:
        raise InputError(
            f"The first line of {decided.file} ({quoted(start)}) could count the people and the "
            "pairs. If so, add --header 1. If not, put titles above it."
        )


def _cells(decided: Preview, *, drops_na: bool) -> Column:
    """With one more than the table has columns, which shows a row that is too long."""
    value, separator = col("value"), decided.reading.separator or ""
    if separator == "space":
        value = fn.regexp_replace(fn.trim(value), r'\s+(?=([^"]*"[^"]*")*[^"]*$)', " ")
    if drops_na:
        value = fn.regexp_replace(value, r"(?<![^\s,;])NA(?![^\s,;])", '""')
    schema = ", ".join(f"c{n} string" for n in range(len(decided.roles) + 1))
    options = {"sep": SEPARATORS[separator], "escape": '"', "ignoreLeadingWhiteSpace": "true"}
    return fn.from_csv(value, schema, options)


def _require_same_cuts(
    spark: SparkSession, rows: dict[int, str], cells: Column, first: Table, decided: Preview
) -> None:
    """The driver also takes off brackets and bullets, and lets a cell span lines."""
    ends = [decided.roles.index(end) for end in ("person", "friend")]
    meant = [dict(first.values([end]).iter_rows()) for end in ends]
    sample = spark.createDataFrame([*rows.items()], "line int, value string")
    spanning = {*first.body.cells.filter(pl.col("text").cast(pl.String).str.contains("\n"))["line"]}
    for line, cut in sample.select("line", cells).collect():
        found = [(cut[end] or "").strip(TRIMMED) for end in ends]
        if line in spanning or found != [own.get(line, "") for own in meant]:
            raise InputError(
                f"Executors would cut line {line} of {decided.file} ({quoted(rows[line])}) "
                "wrongly. Save the pairs as plain CSV, with a line for each, or as Parquet."
            )


def _require_same_starts(lines: DataFrame, start: str, decided: Preview) -> None:
    """Files with other titles may have other columns, or be a table of people."""
    if len(lines.inputFiles()) < 2:
        return
    placed = lines.where("block = 0").withColumn("place", fn.monotonically_increasing_id())
    starts = placed.groupBy("file").agg(fn.min_by("value", "place").alias("value"))
    for file, value in starts.where(col("value") != start).take(_STARTS_JUDGED):
        if decided.titles or title_words.are_for_ties(re.split(r"[,;|\s]+", value)):
            raise InputError(
                f"{file} starts with {quoted(value)}, but another file with {quoted(start)}. "
                "Executors read all files as one table: give each the same header."
            )
