"""Running a job as Hadoop does, and keeping every record on the way."""

from collections.abc import Callable
from typing import TypeVar

import polars as pl
from polars import col

from fof_core.mapreduce.job import Job, Step, Template
from fof_core.mapreduce.partitioner import reducer_of, text_hash
from fof_core.mapreduce.trace import JobTrace

J = TypeVar("J", bound=Job)
_ROW = pl.int_range(pl.len(), dtype=pl.UInt32)


def split_evenly(lines: pl.DataFrame, maps: int) -> tuple[pl.DataFrame, int]:
    """Give each task ceil(lines / maps) consecutive lines. Returns them and the number of tasks."""
    size = max(-(-lines.height // maps), 1)
    return lines.with_columns(task=_ROW // size), -(-lines.height // size)


def run_job(
    job: J, inputs: pl.DataFrame, *, maps: int, reducers: int, keep: pl.Expr | None = None
) -> JobTrace[J]:
    """Run `job` on `inputs`, which have a `task` (in order), a printed `line` and `parents`.

    `keep` narrows the trace to some keys. All that happens to those keys stays exact.
    """

    def map_task(split: pl.DataFrame) -> pl.DataFrame:
        emitted = job.mapper(split)
        emitted = emitted if keep is None else emitted.filter(keep)
        return emitted.sort("parents", maintain_order=True).select("parents", *job.fields)

    mapped = _addressed(
        job, _each("task", inputs.drop("line").with_columns(parents=_ROW), map_task), reducers
    )
    combined = None
    if job.combiner:
        by_task = _sorted(job, mapped.with_columns(parents=_ROW), "task", "reducer")
        combined = _reduced(job, _numbered(job, by_task, "task"), "task", job.combiner)
        combined = _addressed(job, combined.select("task", "parents", *job.fields), reducers)
    sent = mapped if combined is None else combined
    shuffled = _numbered(job, _sorted(job, sent.with_columns(parents=_ROW), "reducer"), "reducer")
    output = _reduced(job, shuffled.with_columns(parents=_ROW), "reducer", job.reducer)
    output = output.with_columns(line=Template(job.output).text(output.schema))
    return JobTrace(job, maps, reducers, inputs, mapped, combined, shuffled, output)


def _each(
    task: str, records: pl.DataFrame, run: Callable[[pl.DataFrame], pl.DataFrame]
) -> pl.DataFrame:
    """Run each task on its own records, and mark what it writes."""
    tasks = records.partition_by(task, as_dict=True) or {(0,): records}
    return pl.concat(
        run(own).with_columns(pl.lit(number, pl.UInt32).alias(task))
        for (number,), own in tasks.items()
    )


def _addressed(job: Job, records: pl.DataFrame, reducers: int) -> pl.DataFrame:
    """Add each record's printed key and value, and its reducer."""
    schema = records.schema
    hashes = text_hash(records.select(job.hashed.text(schema)).to_series())
    return records.with_columns(
        hashes,
        reducer_of(hashes, reducers),
        key=Template(job.key).text(schema),
        value=Template(job.value).text(schema),
    )


def _sorted(job: Job, records: pl.DataFrame, *first: str) -> pl.DataFrame:
    # Two keys may print alike ("a_b" and "c", "a" and "b_c"), so their columns part them.
    by_key: list[pl.Expr | str] = [job.subject.text(records.schema), *job.subject.columns]
    within_key = job.sort_by or Template(job.value).columns
    return records.sort(*first, *job.sort_keys_by, *by_key, *within_key, maintain_order=True)


def _numbered(job: Job, records: pl.DataFrame, task: str) -> pl.DataFrame:
    """Number the calls: a new one starts where the grouping comparator sees a change."""
    return records.with_columns(call=pl.struct(task, *job.grouped.columns).rle_id())


def _reduced(job: Job, records: pl.DataFrame, task: str, reducer: Step) -> pl.DataFrame:
    key = job.subject.columns
    values = [field for field in job.fields if field not in key]

    def reduce_task(own: pl.DataFrame) -> pl.DataFrame:
        calls = own.group_by("call", maintain_order=True).agg(col(key).first(), *values, "parents")
        return reducer(calls)

    return _each(task, records, reduce_task)
