"""The classic mistakes, each a real change to a job."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import polars as pl
from polars import col

from fof_core.mapreduce import Trace
from fof_core.options import PipelineName
from fof_core.pipelines import secondary_sort, tags
from fof_core.pipelines.pipeline import Pipeline


@dataclass(frozen=True)
class Mistake:
    title: str
    cause: str
    pipeline: PipelineName
    sample: str
    """A sample on which it shows, with 3 map tasks and 3 reducers."""
    apply: Callable[[Pipeline], Pipeline]


def count_everybody(calls: pl.DataFrame) -> pl.DataFrame:
    count = col("tag").list.count_matches("G")
    return calls.with_columns(count=count).filter(count > 0)


def sort_as_text(calls: pl.DataFrame) -> pl.DataFrame:
    values = calls.explode("other", "count", "parents")
    text = col("count").cast(str)
    place = text.rank("dense", descending=True)
    return values.sort("call", place, "other")


def _in_job_1(**changes: Any) -> Callable[[Pipeline], Pipeline]:
    return lambda pipeline: replace(pipeline, first=replace(pipeline.first, **changes))


def _in_job_2(**changes: Any) -> Callable[[Pipeline], Pipeline]:
    return lambda pipeline: replace(pipeline, second=replace(pipeline.second, **changes))


MISTAKES = {
    "unordered-key": Mistake(
        "Names in a pair key not put in order",
        "(a, b) and (b, a) are two keys, so one pair's count is split between two reduce calls.",
        "tags",
        "tom",
        _in_job_1(mapper=(tags.tag_pairs,)),
    ),
    "no-filter": Mistake(
        "Existing friends not filtered out",
        "The reducer never looks for the record that marks friends, so friends are suggested "
        "to each other.",
        "tags",
        "tom",
        _in_job_1(reducer=count_everybody),
    ),
    "reducer-as-combiner": Mistake(
        "The reducer reused as the combiner",
        "The combiner drops a pair together with its 0, so the reducer sees only another "
        "task's 1s, and suggests people who are friends.",
        "secondary-sort",
        "tom",
        _in_job_1(combiner=secondary_sort.sum_unless_friends),
    ),
    "whole-key-hashed": Mistake(
        "The composite key hashed whole",
        "The hash depends on the suggestion and the count too, so one person's list is "
        "scattered over the part files.",
        "secondary-sort",
        "tom",
        _in_job_2(partition_by=secondary_sort.PIPELINE.second.key),
    ),
    "no-grouping": Mistake(
        "No grouping comparator",
        "Each composite key gets a reduce call of its own. The part files look right, but no "
        "call sees a whole list, so none could stop at the top 10.",
        "secondary-sort",
        "tom",
        _in_job_2(group_by=secondary_sort.PIPELINE.second.key),
    ),
    "text-sort": Mistake(
        "Counts sorted as text",
        "As text, 10 comes before 9, so in descending order 9 mutual friends outrank 10.",
        "tags",
        "close-circle",
        _in_job_2(reducer=sort_as_text),
    ),
}


def compare(right: Trace, wrong: Trace) -> pl.DataFrame:
    """For each person whom the mistake affects, the lists `right` and `wrong`, in words."""
    item = pl.format("{} ({})", col("other").cast(pl.String), "count")
    if right.jobs[1].job.hashed != wrong.jobs[1].job.hashed:
        item = pl.format("{} in part {}", item, "reducer")
    if right.jobs[1].job.grouped != wrong.jobs[1].job.grouped:
        item = pl.format("{} in call {}", item, col("call").rank("dense"))

    def results(trace: Trace, label: str) -> pl.DataFrame:
        return trace.jobs[1].output.group_by(col("person").cast(pl.String)).agg(item.alias(label))

    both = results(right, "right").join(results(wrong, "wrong"), "person", "full", coalesce=True)
    both = both.with_columns(col("right", "wrong").fill_null([]))
    return both.filter(col("right") != col("wrong")).sort("person")
