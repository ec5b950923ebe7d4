"""The records of a student's job, sent through the real runtime.

A recording has, for each job, rows for `map`, `combine` (or null) and `reduce`. A row's `source` is
the call that yielded it; a mapper's calls are numbered by their lines. `goes_to` is the call that
gets it, and `turn` its place among the values there.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import polars as pl
from polars import col

from fof_core.errors import InputError, LimitError
from fof_core.mapreduce.trace import with_visible_tabs
from fof_core.network import INTEGER, Network
from fof_core.options import Question
from fof_core.phrases import counted, listed, shortened
from fof_core.pipelines import tracing
from fof_core.pipelines.pipeline import ExplainedJob, Notes, Phase, Record
from fof_core.reading.sources import reading_as

_KEYED = pl.Schema(
    dict.fromkeys(["source", "goes_to", "turn"], pl.UInt32())
    | dict.fromkeys(["the key", "its group", "its partition", "the value"], pl.String())
)
_WRITTEN = pl.Schema({"source": pl.UInt32(), "the key": pl.String(), "the value": pl.String()})
_NOTES = Notes(
    reasons={
        "input": "What the first reducers yielded is what the second mappers get.",
        "map": "Your mapper sees one line at a time. Its keys decide which records will meet.",
        "combine": "Your combiner sees the records of one map task only.",
        "shuffle": "All records with one key must meet in one reduce call.",
        "reduce": "Your reducer sees one key, with all its values.",
    },
    goal="",
    key="",
    value="",
    poor_keys=(),
)


@dataclass(frozen=True, eq=False)
class Input:
    """What a student's mapper is given."""

    network: Network
    question: Question = "suggestions"
    maps: int = 3
    reducers: int = 3

    @property
    def fingerprint(self) -> object:
        return self.network.fingerprint, self.question, self.maps, self.reducers

    def splits(self) -> tuple[pl.DataFrame, int]:
        tracing.require_task_counts(self.maps, self.reducers)
        return tracing.input_lines(self.network, self.question, self.maps)

    def arguments(self) -> tuple[list[Any], int, bool]:
        """For `Runner.run`."""
        lines = self.splits()[0].select("task", "person", "friends").rows()
        return lines, self.reducers, bool(self.network.names.str.contains(INTEGER).all())


def replay(given: Input, recording: Any, most_records: int) -> tracing.ExplainedTrace:
    with reading_as("as a record of a run", "What came back", "Press Run again."):
        if len(recording) not in (1, 2):
            raise ValueError("a run has one job or two")
        jobs = [_job(job, number, most_records) for number, job in enumerate(recording, 1)]
    trace = tracing.chained(jobs[:1], given.splits(), given.reducers)
    _require_whole(trace, recording)
    if len(jobs) > 1:
        trace = tracing.chained(jobs, given.splits(), given.reducers)
        _require_whole(trace, recording)
    return trace


def _require_whole(trace: tracing.ExplainedTrace, recording: Any) -> None:
    for job, recorded in zip(trace.jobs, recording, strict=False):
        stages = {"map": job.map, "combine": job.combine, "reduce": job.output}
        if any(rows is not None and rows.height != len(recorded[s]) for s, rows in stages.items()):
            raise InputError("The records that came back do not fit these lists. Press Run again.")


def _job(recorded: dict[str, Any], number: int, most_records: int) -> ExplainedJob:
    def frame(stage: str, schema: pl.Schema) -> pl.DataFrame:
        if len(recorded[stage]) > most_records:
            raise LimitError(f"A stage has more than {most_records:,} records.")
        rows = pl.DataFrame(recorded[stage], schema, orient="row")
        if any(rows.null_count().row(0)):
            raise ValueError("a record has a gap")
        return rows.with_row_index("serial")

    def phase(name: str, rows: pl.DataFrame, by: str, tell: Callable[..., str]) -> Phase:
        return Phase(polars=(partial(_yielded, rows, by),), plain=None, tell=partial(tell, name))

    mapped, written, suffix = frame("map", _KEYED), frame("reduce", _WRITTEN), "2" * (number - 1)
    combined = None if recorded["combine"] is None else frame("combine", _KEYED)
    keyed = pl.concat([rows for rows in (mapped, combined) if rows is not None])
    parts = ["its group", "its partition"]
    is_composite = any((keyed[part] != keyed["the key"]).any() for part in parts)
    composite: dict[str, Any] = {
        "key": "{the key}{goes_to:unprinted}{its group:unprinted}{its partition:unprinted}",
        "natural_key": "{its group}{goes_to:unprinted}",
        "secondary_key": "{the key} {the value}",
        "partition_by": "{its partition}",
    }
    keys = composite if is_composite else {"key": "{the key}{goes_to:unprinted}"}
    return ExplainedJob(
        title=f"Your {'second ' * (number - 1)}job",
        notes=_NOTES,
        mapper=phase(f"mapper{suffix}", mapped, "serial" if suffix else "parents", _tell_line),
        combiner=None if combined is None else phase("combiner", combined, "goes_to", _tell_group),
        reducer=phase(f"reducer{suffix}", written, "goes_to", _tell_group),
        value="{the value}{turn:unprinted}",
        sort_by=(col("turn"),),
        sort_keys_by=(col("goes_to"),),
        output="{the key}\t{the value}{serial:unprinted}",
        **keys,
    )


def _yielded(rows: pl.DataFrame, by: str, calls: pl.DataFrame) -> pl.DataFrame:
    """What these calls yielded, in place of running them."""
    calls = calls.select("parents", *["call"] * ("call" in calls), source=by)
    if calls["source"].is_duplicated().any():
        raise InputError("The records that came back contradict each other. Press Run again.")
    return calls.join(rows, "source", maintain_order="left_right")


def _tell_line(name: str, given: list[Record], written: list[Record]) -> str:
    line = shortened(with_visible_tabs(given[0]["line"]), 60)
    return f"{name} gets the line “{line}”, and yields {_records(written)}."


def _tell_group(name: str, given: list[Record], written: list[Record]) -> str:
    key = shortened(given[0].get("its group") or given[0]["key"], 40)
    values = counted(len(given), "value")
    return f"{name} gets the key “{key}” with {values}, and yields {_records(written)}."


def _records(written: list[Record]) -> str:
    some = [shortened(f"({r['the key']}, {r['the value']})", 30) for r in written[:3]]
    return listed(some, total=len(written), most=3) if some else "nothing"
