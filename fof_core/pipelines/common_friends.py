"""Common friends: turn the lists around, then pair up everybody who lists the same friend."""

import polars as pl

from fof_core.mapreduce import Job
from fof_core.pipelines.pairing import each_two
from fof_core.pipelines.pipeline import Pipeline


def turn_around(lines: pl.DataFrame) -> pl.DataFrame:
    return lines.explode("friends").rename({"friends": "friend"})


def list_values(calls: pl.DataFrame) -> pl.DataFrame:
    return calls  # each call's values are a list already


def sort_the_list(lines: pl.DataFrame) -> pl.DataFrame:
    by_text = pl.element().sort_by(pl.element().cast(pl.String))
    people = pl.col("person").list.eval(by_text)
    return lines.with_columns(people)


def pair_up(lines: pl.DataFrame) -> pl.DataFrame:
    return each_two(lines, "person")


PIPELINE = Pipeline(
    "common-friends",
    "common friends",
    Job(
        title="Who lists each friend",
        mapper=(turn_around,),
        key="{friend}",
        value="{person}",
        reducer=list_values,
        output="{friend}\t{person}",
    ),
    Job(
        title="What each pair shares",
        mapper=(sort_the_list, pair_up),
        key="{a}&{b}",
        value="{friend}",
        reducer=list_values,
        output="{a}&{b}\t{friend}",
    ),
)
