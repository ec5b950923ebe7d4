"""One sentence for each stage and each call, made from the values in the trace."""

from dataclasses import dataclass
from typing import Any

from fof_core.mapreduce import JobTrace, Stage, Trace
from fof_core.phrases import counted, listed

Record = dict[str, Any]
_FRIEND_MARKS = ("R", "0")


@dataclass(frozen=True)
class Call:
    """One call of a mapper, combiner or reducer."""

    given: list[int]
    """Rows of the stage before."""
    written: list[int]
    sentence: str


def stage_sentence(trace: Trace, stage: Stage) -> str:
    job = trace.jobs[stage.job - 1]
    counters, count = job.counters, stage.records.height
    keys = counters["REDUCE_INPUT_GROUPS"]
    if stage.name == "input" and stage.job == 1 and "focus" in stage.records and count:
        return (
            f"Of all the input, {counted(count, 'line')} can affect {stage.records['focus'][0]}. "
            "Each is in the split that a whole run would give it."
        )
    if stage.name == "input" and stage.job == 1:
        return (
            f"The input has {counted(count, 'line')}, one a person. "
            f"It is cut into {counted(job.maps, 'split')}, one for each map task."
        )
    if stage.name == "input":
        return (
            f"Job 1's {counted(job.maps, 'part file')} become job 2's splits: "
            f"{counted(count, 'line')} in all."
        )
    if stage.name == "map":
        example = f", such as {stage.texts([0])[0]}" if count else ""
        return (
            f"The mappers turn {counted(job.input.height, 'line')} into "
            f"{counted(count, 'record')}{example}. Each key's hash picks its reducer, shown by "
            "colour."
        )
    if stage.name == "combine":
        return (
            "Each map task combines its own records before it sends them: "
            f"{job.map.height:,} become {count:,}."
        )
    if stage.name == "shuffle":
        return (
            "The shuffle takes each record to its reducer and sorts it there: "
            f"{counted(count, 'record')} fall into {counted(keys, 'group')}."
        )
    dropped = keys - job.output["call"].n_unique()
    why = f" They drop {counted(dropped, 'group')}, shown struck out." if dropped else ""
    return (
        f"The reducers are called once for each of {counted(keys, 'group')}, and write "
        f"{counted(count, 'line')}.{why}"
    )


def calls_of(trace: Trace, number: int) -> list[Call]:
    """The calls that made `trace.stages[number]`, in order."""
    stage, before = trace.stages[number], trace.stages[number - 1]
    if stage.name in ("input", "shuffle"):
        return []
    job = trace.jobs[stage.job - 1]
    given, written = before.records.to_dicts(), stage.records.to_dicts()
    groups = _groups(job, stage)
    group_of = {row: n for n, rows in enumerate(groups) for row in rows}
    outputs: list[list[int]] = [[] for _ in groups]
    for row, parents in enumerate(stage.parents.to_list()):
        outputs[group_of[parents[0]]].append(row)
    tell = {"map": _map_sentence, "combine": _combine_sentence, "reduce": _reduce_sentence}[
        stage.name
    ]
    return [
        Call(rows, out, tell([given[row] for row in rows], [written[row] for row in out]))
        for rows, out in zip(groups, outputs, strict=True)
    ]


def _groups(job: JobTrace, stage: Stage) -> list[list[int]]:
    if stage.name == "map":
        return [[row] for row in range(job.input.height)]
    if stage.name == "reduce":
        return (
            job.shuffle.with_row_index()
            .group_by("call", maintain_order=True)
            .agg("index")["index"]
            .to_list()
        )
    by_key = job.map.with_row_index().sort("task", "reducer", "key", maintain_order=True)
    return (
        by_key.group_by("task", *job.job.subject.columns, maintain_order=True)
        .agg("index")["index"]
        .to_list()
    )


def _map_sentence(given: list[Record], written: list[Record]) -> str:
    (line,) = given
    if "count" in line:
        return (
            f"{line['a']} and {line['b']} have {counted(line['count'], 'mutual friend')}, so each "
            "is a suggestion for the other."
        )
    if "friend" in line:
        people = listed(line["person"])
        if len(line["person"]) < 2:
            return f"Only {people} lists {line['friend']}, so there is no pair to emit."
        return (
            f"{people} list {line['friend']}, so each two of them have {line['friend']} in common."
        )
    person, friends = line["person"], line["friends"]
    if not friends:
        return f"{person} lists nobody, so no pair has {person} in common."
    if "a" not in (written or [{}])[0]:
        return (
            f"{person} lists {listed(friends)}, so each of them becomes a key, with the value "
            f"{person}."
        )
    mark, shared = ("R", "G") if "tag" in written[0] else ("0", "1")
    if len(friends) == 1:
        return f"{person} lists only {friends[0]}, so that pair is marked as friends ({mark})."
    who = "they" if len(friends) == 2 else "each two of them"
    return (
        f"{person} lists {listed(friends)}, so {who} have {person} in common ({shared}), and each "
        f"is {person}'s friend already ({mark})."
    )


def _combine_sentence(given: list[Record], written: list[Record]) -> str:
    start = f"Map task {given[0]['task']} has {_values(given)} for {given[0]['key']}"
    if not written:
        return f"{start}, and passes on nothing: the 0 that rules this pair out is lost."
    if written[0]["value"] == "0":
        return f"{start}. It passes on just the 0, so that the reducer still drops the pair."
    return f"{start}, and passes on the sum, {written[0]['value']}."


def _reduce_sentence(given: list[Record], written: list[Record]) -> str:
    first = given[0]
    if "other" in first:
        ranked = listed([f"{record['other']} ({record['count']})" for record in written], most=6)
        return f"This call writes, for {first['person']}: {ranked}."
    if "friend" in first:
        values = listed([record["value"] for record in given], most=8)
        if "a" in first:
            return f"{first['a']} and {first['b']} have {values} in common."
        return f"{first['friend']} is on the list of {values}."
    start = f"{first['key']} gets {_values(given)}"
    if first["a"] == first["b"]:
        return f"{start}. Nobody is suggested to themselves, so the group is dropped."
    marks = [record["value"] for record in given if record["value"] in _FRIEND_MARKS]
    if not written:
        return (
            f"{start}. The {marks[0]} says that {first['a']} and {first['b']} are friends "
            "already, so the group is dropped."
        )
    count = counted(written[0]["count"], "mutual friend")
    if marks:
        return (
            f"{start}. The {marks[0]} is ignored, so these two friends are written, with {count}."
        )
    return (
        f"{start}, and no mark of friendship, so {first['a']} and {first['b']} are written, with "
        f"{count}."
    )


def _values(records: list[Record]) -> str:
    more = ", …" if len(records) > 8 else ""
    return f"[{', '.join(record['value'] for record in records[:8])}{more}]"
