"""How far each row of a table on the executors makes a friendship."""

from dataclasses import replace

from pyspark.sql import Column, DataFrame, Window
from pyspark.sql import functions as fn
from pyspark.sql.functions import col

from fof_core.network import TRIMMED
from fof_core.options import Reading
from fof_core.phrases import quoted
from fof_core.reading import conditions, title_words
from fof_core.reading.grid import Grid, cells_of_triples
from fof_core.reading.guess.columns import with_details
from fof_core.reading.guess.void_rows import KINDS_JUDGED
from fof_core.reading.report import Choice, Preview, UnclearError
from fof_core.reading.table import Table
from fof_core.reading.weights import (
    OTHER_FIGURES,
    OTHER_NEGATIVE,
    PER_CENT,
    PLAIN_FIGURES,
    WORDS_AGAINST,
    WORDS_FOR_WEIGHTS,
    WORDS_OF_DISTRUST,
)


def weight_of_rows(table: DataFrame, decided: Preview, stated: Reading) -> Column:
    """0 for a row that is too weak, or fails a condition."""
    weight = fn.lit(None).cast("double")
    if "weight" in decided.roles:
        cell = _trimmed(table, decided.roles.index("weight"))
        has_signs = not table.where(cell == "+").isEmpty()
        weight = fn.when((cell == "-") & has_signs, -1.0).otherwise(_weight(cell))
    wanted = stated.conditions or ()
    head = _table_of(decided, [(2, number, "x") for number in range(len(decided.roles))])
    meets = _meets(table, head, wanted)
    if any(wanted) and table.where(meets).isEmpty():
        raise conditions.unmet(wanted)
    settled = conditions.columns_of(head, wanted)
    is_hostile = (weight < 0) & ~weight.isin(conditions.codes_left_out(wanted))
    for number in settled:
        is_hostile |= fn.lower(_trimmed(table, number)).isin(WORDS_OF_DISTRUST)
    weight = fn.when(meets, weight).when(is_hostile, conditions.LEFT_OUT_DISTRUST).otherwise(0.0)
    if not conditions.are_waived(stated.conditions):
        ties = table.where(fn.coalesce(weight, fn.lit(1)) > 0)
        for number, role in enumerate(decided.roles):
            if role in ("ignored", "time") and number not in settled:
                _require_that_all_count(ties, number, decided, stated)
    if stated.min_weight:
        weight = fn.when((weight > 0) & (weight < stated.min_weight), 0.0).otherwise(weight)
    return weight


def require_no_late_zero(table: DataFrame, first: DataFrame, decided: Preview) -> None:
    """A column of numbers is asked about only once it holds a 0, which the `first` rows may lack.
    Flags are no weights."""
    for number, title in decided.titles.items():
        if decided.roles[number : number + 1] != ["ignored"] or title_words.hint(title):
            continue
        weight = _weight(_trimmed(table, number))
        if (first.agg(fn.min(weight)).collect()[0][0] or 0) <= 0:
            continue
        lowest, highest = table.agg(fn.min(weight), fn.max(weight)).collect()[0]
        if lowest <= 0 and highest != 1:
            raise _question(f"holds {lowest:g}, and may be a weight", decided.references[number])


def with_distrust_settled(pairs: DataFrame) -> DataFrame:
    weight, ends = col("weight"), ("person", "friend")
    highest = fn.max(fn.coalesce(weight, fn.lit(1.0))).over(
        Window.partitionBy(fn.least(*ends), fn.greatest(*ends))
    )
    settled = fn.when(highest > 0, 0.0).otherwise(-1.0)
    return pairs.withColumn(
        "weight", fn.when(weight == conditions.LEFT_OUT_DISTRUST, settled).otherwise(weight)
    )


def _meets(table: DataFrame, head: Table, wanted: tuple[str, ...]) -> Column:
    meets = fn.lit(True)
    for (column, sign), values in conditions.values_by_column(wanted).items():
        cell = fn.concat_ws(" ", *(_trimmed(table, number) for number in head.find(column)))
        cell = fn.regexp_replace(fn.lower(cell), conditions.MIDNIGHT, "")
        has_value = cell.isin(values) | fn.lit(conditions.ANY in values)
        meets &= has_value == (sign == "=")
    return meets


def _require_that_all_count(
    ties: DataFrame, number: int, decided: Preview, stated: Reading
) -> None:
    """Executors find the different values of a column, and the driver judges a row for each."""
    person, friend = (decided.roles.index(end) for end in ("person", "friend"))
    named = ties.where(_trimmed(ties, friend) != "")
    uses = named.groupBy(_trimmed(ties, number).alias("kind")).count()
    is_telling = fn.lower("kind").isin("", *WORDS_AGAINST) | col("kind").rlike(r"^-\d")
    kinds = uses.orderBy(is_telling.desc(), fn.desc("count"), "kind").take(KINDS_JUDGED)
    rows = enumerate(({person: "a", friend: "b", number: row["kind"]} for row in kinds), 2)
    cells = [(line, *cell) for line, row in rows for cell in sorted(row.items())]
    weight = "" if "weight" in decided.roles else stated.weight_column
    ends = replace(decided.reading, conditions=None, weight_column=weight, time_column="")
    is_denied = stated.weight_column == "" and decided.roles.count("ignored") == 1
    found = with_details(_table_of(decided, cells), ends, [number] * is_denied)
    if found.weight_column:
        raise _question("holds weights", found.weight_column)


def _question(cause: str, column: str) -> UnclearError:
    return UnclearError(
        f"Past the first rows, column {quoted(column)} {cause}.",
        Choice("It is a weight", Reading(weight_column=column)),
        Choice("Ignore it", Reading(weight_column="")),
    )


def _table_of(decided: Preview, cells: list[tuple[int, int, str]]) -> Table:
    """With the titles of the whole table, but only these cells."""
    return Table(decided.titles, Grid(cells_of_triples(cells)), header=1, above={}, has_lines=False)


def _trimmed(table: DataFrame, number: int) -> Column:
    return fn.btrim(fn.coalesce(text_of(table, number), fn.lit("")), fn.lit(TRIMMED))


def text_of(table: DataFrame, number: int) -> Column:
    name, kind = table.dtypes[number]
    cell = col(name)
    if kind == "binary":
        uuid = fn.regexp_replace(
            fn.lower(fn.hex(cell)), r"^(.{8})(.{4})(.{4})(.{4})(.{12})$", "$1-$2-$3-$4-$5"
        )
        return fn.when(fn.length(cell) == 16, uuid).otherwise(fn.validate_utf8(cell.cast("string")))
    if kind not in ("double", "float"):
        return cell.cast("string")
    whole = cell.try_cast("long")  # Java would write 10000002 as 1.0000002E7
    return fn.when(whole == cell, whole.cast("string")).when(~fn.isnan(cell), cell.cast("string"))


def _weight(cell: Column) -> Column:
    text = fn.lower(cell)
    plain = fn.regexp_replace(fn.translate(text, OTHER_FIGURES, PLAIN_FIGURES), PER_CENT, "")
    number = fn.regexp_replace(plain, OTHER_NEGATIVE, "-$1$2$3").try_cast("double")
    words = fn.create_map(*(fn.lit(each) for item in WORDS_FOR_WEIGHTS.items() for each in item))
    return fn.coalesce(fn.try_element_at(words, text), fn.nanvl(number, fn.lit(None)))
