"""Where a job's work goes."""

import polars as pl
from polars import col

from fof_core.mapreduce import JobTrace, Trace


def counters(trace: Trace) -> pl.DataFrame:
    jobs = {
        f"job {number}": list(job.counters.values()) for number, job in enumerate(trace.jobs, 1)
    }
    return pl.DataFrame({"counter": list(trace.jobs[0].counters), **jobs})


def loads(records: pl.DataFrame, by: str, tasks: int) -> list[int]:
    """How many of the records each task has."""
    counts = dict(records.group_by(by).len().iter_rows())
    return [counts.get(task, 0) for task in range(tasks)]


def shuffle_matrix(job: JobTrace) -> list[list[int]]:
    """For each map task, how many records it sends to each reducer."""
    return [
        loads(job.shuffle.filter(col("task") == task), "reducer", job.reducers)
        for task in range(job.maps)
    ]


def shuffled_bytes(job: JobTrace) -> int:
    """Of keys and values as text, without Hadoop's framing."""
    return int(
        job.shuffle.select((col("key") + col("value")).str.len_bytes().cast(int).sum()).item()
    )
