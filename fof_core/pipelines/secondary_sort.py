"""Suggestions by secondary sort: the shuffle does the ranking, so no reducer sorts in memory."""

import polars as pl
from polars import col

from fof_core.mapreduce import Job
from fof_core.pipelines.pairing import both_directions, each_one, each_two, greater_name_first
from fof_core.pipelines.pipeline import Pipeline


def flag_pairs(lines: pl.DataFrame) -> pl.DataFrame:
    names = pl.concat_list("person", "friends")
    lines = lines.with_columns(names=names).drop("friends")
    zeros = each_one(lines, "names").with_columns(b="person", count=0)
    ones = each_two(lines, "names").with_columns(count=1)
    return pl.concat([zeros, ones]).sort("turn", maintain_order=True)


def zero_or_sum(calls: pl.DataFrame) -> pl.DataFrame:
    no_zero = ~col("count").list.contains(0)
    return calls.with_columns(col("count").list.sum() * no_zero)


def sum_unless_friends(calls: pl.DataFrame) -> pl.DataFrame:
    strangers = calls.filter(~col("count").list.contains(0))
    return strangers.with_columns(col("count").list.sum())


def write_as_they_come(calls: pl.DataFrame) -> pl.DataFrame:
    return calls.explode("other", "count", "parents")


PIPELINE = Pipeline(
    "secondary-sort",
    "suggestions",
    Job(
        title="Count mutual friends",
        mapper=(flag_pairs, greater_name_first),
        key="{a}-{b}",
        value="{count}",
        combiner=zero_or_sum,
        reducer=sum_unless_friends,
        output="{a}-{b}-{count}",
    ),
    Job(
        title="Rank in the shuffle",
        mapper=(both_directions,),
        key="{person}-{other}:{count}",
        value="{count}",
        natural_key="{person}",
        sort_by=(-col("count"), col("other")),
        reducer=write_as_they_come,
        output="{person}-{other}:{count}",
    ),
)
