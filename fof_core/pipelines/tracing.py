"""Running a pipeline on a network, with every record kept."""

import polars as pl
from polars import col

from fof_core import limits
from fof_core.errors import LimitError, UsageError
from fof_core.id_lists import all_ids, flattened, looked_up
from fof_core.mapreduce import Template, Trace, run_job, split_evenly
from fof_core.network import Network
from fof_core.options import Question
from fof_core.phrases import quoted
from fof_core.pipelines.pipeline import Pipeline

_USUAL_NAME_BYTES = 32


def trace(
    network: Network,
    pipeline: Pipeline,
    *,
    maps: int = 3,
    reducers: int = 3,
    person: int | None = None,
) -> Trace:
    """Run both jobs. With `person`, keep just the records that lead to that person's results."""
    for option, tasks in (("maps", maps), ("reducers", reducers)):
        if not 1 <= tasks <= limits.TASKS:
            raise UsageError(f"{option} cannot be {tasks}. Choose from 1 to {limits.TASKS:,}.")
    _require_traceable(network, pipeline.question, person)
    lines, maps = split_evenly(_line_owners(network, pipeline.question).to_frame("person"), maps)
    keep_first = keep_second = None
    focus: dict[str, pl.Expr] = {}
    if person is not None:
        lines = _lines_about(network, pipeline.question, person, lines)
        name = pl.lit(network.names[person])
        focus = {"focus": name}
        in_pair = (col("a") == name) | (col("b") == name)
        if pipeline.question == "suggestions":
            keep_first, keep_second = in_pair, col("person") == name
        else:
            listed = network.names.gather(network.routes(pipeline.question).go_betweens[person])
            keep_first = col("friend").cast(pl.String).is_in(listed.implode())
    lines = _with_names(network, _with_lists(network, pipeline.question, lines)).with_columns(
        **focus
    )
    first = run_job(pipeline.first, lines, maps=maps, reducers=reducers, keep=keep_first)
    part_files = first.output.select(
        *Template(pipeline.first.output).columns,
        "line",
        task="reducer",
        parents=pl.int_range(pl.len(), dtype=pl.UInt32),
    ).with_columns(**focus)
    second = run_job(
        pipeline.second, part_files, maps=reducers, reducers=reducers, keep=keep_second
    )
    return Trace((first, second))


def record_count(network: Network, question: Question, person: int | None = None) -> int:
    """About how many records the mappers make from the input."""
    routes = network.routes(question)
    if person is None:
        return routes.paths() + int(routes.degrees.sum())
    return int(routes.degrees.gather(routes.go_betweens[person]).sum()) + len(
        routes.friends[person]
    )


def _line_owners(network: Network, question: Question) -> pl.Series:
    """Those with a line of their own and, where lists are made mutual, those who then get one."""
    if network.mode(question) != "mutual" or len(network.lines) == network.people:
        return network.lines
    return pl.concat([network.lines, network.entries["friend"]]).unique(maintain_order=True)


def _with_lists(network: Network, question: Question, lines: pl.DataFrame) -> pl.DataFrame:
    """Add each `person`'s `friends`: as written, then made to fit the rule for one-way entries."""
    owners, both, mode = lines["person"].implode(), ["person", "friend"], network.mode(question)
    entries = network.entries.filter(col("person").is_in(owners))
    if network.one_way_entries and mode != "as-written":
        returned = network.entries.filter(col("friend").is_in(owners)).select(
            person="friend", friend="person"
        )
        if mode == "mutual":
            entries = pl.concat(
                [entries, returned.join(entries, both, "anti", maintain_order="left")]
            )
        else:
            entries = entries.join(returned, both, "semi", maintain_order="left")
    lists = entries.group_by("person").agg(friends="friend")
    return lines.join(lists, "person", "left", maintain_order="left").with_columns(
        col("friends").fill_null([])
    )


def _lines_about(
    network: Network, question: Question, person: int, lines: pl.DataFrame
) -> pl.DataFrame:
    routes = network.routes(question)
    owners = routes.go_betweens[person]
    if question == "common friends":
        owners = flattened(routes.onward.gather(owners))["friend"]
    return lines.filter(col("person").is_in(owners.implode()) | (col("person") == person))


def _with_names(network: Network, lines: pl.DataFrame) -> pl.DataFrame:
    mentioned = pl.concat([lines["person"], lines["friends"].explode()]).unique().sort()
    names = network.names.gather(mentioned)
    places = all_ids(network.people).scatter(mentioned, all_ids(len(names)))
    name_of = names.cast(pl.Enum(names))
    lines = lines.with_columns(
        person=name_of.gather(places.gather(lines["person"])),
        friends=looked_up(looked_up(lines["friends"], places), name_of),
        parents=pl.lit([], pl.List(pl.UInt32)),
    )
    return lines.with_columns(line=Template("{person}: {friends}").text(lines.schema))


def _require_traceable(network: Network, question: Question, person: int | None) -> None:
    records = record_count(network, question, person)
    # Records hold names, so long names use up the limit sooner.
    name_bytes = int(network.names.str.len_bytes().sum()) // max(network.people, 1)
    most = limits.TRACE_RECORDS * _USUAL_NAME_BYTES // max(name_bytes, _USUAL_NAME_BYTES)
    if records <= most:
        return
    whose = "A full trace" if person is None else f"The trace of {quoted(network.names[person])}"
    mend = (
        "Follow one person (--person)." if person is None else "Follow someone with fewer friends."
    )
    raise LimitError(f"{whose} would hold about {records:,} records; the limit is {most:,}. {mend}")
