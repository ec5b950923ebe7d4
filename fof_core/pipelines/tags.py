"""Suggestions by tags: R marks a pair who are friends, G a pair with a friend in common."""

import polars as pl
from polars import col, lit

from fof_core.mapreduce import Job
from fof_core.pipelines.pairing import both_directions, each_one, each_two, greater_name_first
from fof_core.pipelines.pipeline import Pipeline


def tag_pairs(lines: pl.DataFrame) -> pl.DataFrame:
    r = each_one(lines, "friends")
    r = r.with_columns(b="a", a="person", tag=lit("R"))
    g = each_two(lines, "friends").with_columns(tag=lit("G"))
    return pl.concat([r, g])


def count_unless_friends(calls: pl.DataFrame) -> pl.DataFrame:
    strangers = calls.filter(~col("tag").list.contains("R"))
    return strangers.with_columns(count=col("tag").list.len())


def sort_in_memory(calls: pl.DataFrame) -> pl.DataFrame:
    values = calls.explode("other", "count", "parents")
    most_first = -col("count").cast(int)
    return values.sort("call", most_first, "other")


PIPELINE = Pipeline(
    "tags",
    "suggestions",
    Job(
        title="Count mutual friends",
        mapper=(tag_pairs, greater_name_first),
        key="{a}_{b}",
        value="{tag}",
        reducer=count_unless_friends,
        output="{a}_{b}\t{count}",
    ),
    Job(
        title="Rank for each person",
        mapper=(both_directions,),
        key="{person}",
        value="{other},{count}",
        reducer=sort_in_memory,
        output="{person}\t{other},{count}",
    ),
)
