"""A MapReduce runtime on Polars: a `Job` in, a `JobTrace` out. It knows nothing of friends."""

from fof_core.mapreduce.job import Job, Step, Template
from fof_core.mapreduce.runtime import run_job, split_evenly
from fof_core.mapreduce.trace import JobTrace, Stage, Trace

__all__ = ["Job", "JobTrace", "Stage", "Step", "Template", "Trace", "run_job", "split_evenly"]
