"""The code to show beside a step, taken from the source that runs."""

import ast
import inspect
import re
from collections.abc import Callable
from functools import cache
from typing import Any

from fof_core.mapreduce import Job, Step
from fof_core.pipelines import common_friends, pairing, secondary_sort, tags
from fof_core.teaching import mistakes
from fof_core.teaching import plain_jobs as plain

Plain = Callable[[Any, Any], plain.Records]

_PLAIN: dict[tuple[Step, ...], Plain] = {
    tags.PIPELINE.first.mapper: plain.map_tags,
    (tags.count_unless_friends,): plain.reduce_tags,
    (pairing.both_directions,): plain.map_both_ways,
    (tags.sort_in_memory,): plain.reduce_by_sorting,
    secondary_sort.PIPELINE.first.mapper: plain.map_flags,
    (secondary_sort.zero_or_sum,): plain.combine_flags,
    (secondary_sort.sum_unless_friends,): plain.reduce_flags,
    (secondary_sort.write_as_they_come,): plain.reduce_in_order,
    common_friends.PIPELINE.first.mapper: plain.map_turn_around,
    common_friends.PIPELINE.second.mapper: plain.map_each_two,
    (common_friends.list_values,): plain.reduce_to_list,
    (tags.tag_pairs,): plain.map_tags_unordered,
    (mistakes.count_everybody,): plain.reduce_tags_unfiltered,
    (mistakes.sort_as_text,): plain.reduce_by_sorting_text,
}


def steps_of(job: Job, stage: str) -> tuple[Step, ...]:
    """What runs in a stage; nothing where the framework does the work."""
    steps = {"map": job.mapper, "combine": (job.combiner,), "reduce": (job.reducer,)}.get(stage, ())
    return tuple(step for step in steps if step)


def plain_form(job: Job, stage: str) -> Plain:
    if stage == "map" and job.natural_key:  # the same Polars; only the key that is declared differs
        return plain.map_composite
    return _PLAIN[steps_of(job, stage)]


def plain_source(job: Job, stage: str) -> str:
    return re.sub(r"^def \w+", f"def {stage}", _source(plain_form(job, stage)))


def polars_source(job: Job, stage: str) -> str:
    """Shared vocabulary is named but not spelt out, as `in_order` is in the plain form."""
    return "\n".join(
        f"# then {step.__name__}" if step is pairing.greater_name_first else _source(step)
        for step in steps_of(job, stage)
    )


@cache
def _source(function: Callable[..., object]) -> str:
    """Without type annotations, which would crowd a slide."""
    source = inspect.getsource(function)
    definition = ast.parse(source).body[0]
    assert isinstance(definition, ast.FunctionDef)
    parameters = ", ".join(parameter.arg for parameter in definition.args.args)
    body = source.splitlines()[definition.body[0].lineno - 1 :]
    return "\n".join([f"def {definition.name}({parameters}):", *body])
