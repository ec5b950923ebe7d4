"""What a run costs: counters, loads and the shuffle."""

from dataclasses import replace

import polars as pl
import streamlit as st

from fof_core import phrases
from fof_core.mapreduce import JobTrace
from fof_core.teaching import costs
from fof_core.ui import text
from fof_core.ui.components import mount
from fof_core.ui.views.lesson import Run, trace_of

_SKEWED = 1.5


def show(run: Run) -> None:
    jobs = [
        {
            "title": f"Job {number}: {job.job.title.lower()}",
            "maps": costs.loads(job.map, "task", job.maps),
            "reducers": costs.loads(job.shuffle, "reducer", job.reducers),
            "matrix": costs.shuffle_matrix(job),
        }
        for number, job in enumerate(run.trace.jobs, 1)
    ]
    text.say(" ".join(filter(None, [_skew(run), _saving(run.trace.jobs[0])])))
    mount("costs", jobs, key="costs", needs=("colours.js",))
    left, right = st.columns(2, gap="medium")
    with left:
        st.subheader("Hadoop's counters", anchor=False)
        text.table(costs.counters(run.trace), "The counters of both jobs")
    if run.lesson.pipeline != "common-friends":
        with right:
            st.subheader("The two ways to suggest", anchor=False)
            text.table(_side_by_side(run), "What each suggestion pipeline costs on this data")


def _skew(run: Run) -> str:
    """About the job in which one map task is furthest ahead of the rest."""

    def lead(job: JobTrace) -> float:
        return (
            max(costs.loads(job.map, "task", job.maps), default=0)
            * job.maps
            / max(job.map.height, 1)
        )

    number, job = max(
        enumerate(run.trace.jobs, 1),
        key=lambda item: (item[0] == 1 and lead(item[1]) > _SKEWED, lead(item[1])),
    )
    if lead(job) <= _SKEWED:
        return "The map tasks share the work about evenly."
    return (
        f"In job {number}, one of {job.maps} map tasks makes {lead(job) / job.maps:.0%} of the "
        "records, and everybody waits for it."
    )


def _saving(job: JobTrace) -> str:
    if job.combine is None or job.map.is_empty():
        return ""
    saved = job.map.height - job.combine.height
    return (
        f"The combiner keeps {saved:,} of {job.map.height:,} records "
        f"({saved / job.map.height:.0%}) out of the shuffle."
    )


def _side_by_side(run: Run) -> pl.DataFrame:
    right = replace(run.lesson, mistake=None, combiner=False)
    lessons = {
        "tags": replace(right, pipeline="tags"),
        "secondary-sort": replace(right, pipeline="secondary-sort"),
        "with combiner": replace(right, pipeline="secondary-sort", combiner=True),
    }
    table = {
        "measure": [
            "Job 1 records mapped",
            "Job 1 records shuffled",
            "Job 2 records shuffled",
            "Bytes shuffled",
            "Longest sort in a reducer",
        ]
    }
    for title, lesson in lessons.items():
        first, second = trace_of(lesson).jobs
        longest = (
            0
            if second.job.sort_by
            else second.shuffle.select(pl.len().over("call").max()).item() or 0
        )
        counts = [first.map.height, first.shuffle.height, second.shuffle.height]
        table[title] = [
            *(f"{count:,}" for count in counts),
            phrases.size(costs.shuffled_bytes(first) + costs.shuffled_bytes(second)),
            f"{longest:,}",
        ]
    return pl.DataFrame(table)
