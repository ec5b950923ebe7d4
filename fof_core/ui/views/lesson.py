"""The MapReduce page: its settings, the run, and the player."""

import uuid
from dataclasses import dataclass, replace
from typing import Any

import streamlit as st

from fof_core import limits
from fof_core.mapreduce import Trace
from fof_core.options import PIPELINE_NAMES
from fof_core.phrases import counted
from fof_core.pipelines import PIPELINES, tracing
from fof_core.pipelines.pipeline import Pipeline
from fof_core.teaching.lessons import MOST_TASKS, Lesson
from fof_core.teaching.mistakes import MISTAKES
from fof_core.ui import controls, heavy, memory, player, sharing, text
from fof_core.ui.components import mount
from fof_core.ui.workspace import workspace

COMPARISON = "Right and wrong"
_LIGHT_RECORDS = 20_000


@dataclass(frozen=True, eq=False)
class Run:
    lesson: Lesson
    """The settings that made it."""
    trace: Trace


def change(**settings: Any) -> None:
    space = workspace()
    space.lesson = replace(space.lesson, **settings)


def settings() -> None:
    space = workspace()
    lesson = space.lesson
    st.segmented_control(
        "Pipeline",
        PIPELINE_NAMES,
        required=True,
        label_visibility="collapsed",
        **controls.bound(
            "pipeline", lesson.pipeline, lambda name: change(pipeline=name, mistake=None)
        ),
    )
    with st.popover("Settings", icon=":material/tune:"):
        st.slider(
            "Map tasks",
            1,
            MOST_TASKS,
            **controls.bound("maps", lesson.maps, lambda maps: change(maps=maps)),
        )
        st.slider(
            "Reducers",
            1,
            MOST_TASKS,
            **controls.bound(
                "reducers", lesson.reducers, lambda reducers: change(reducers=reducers)
            ),
        )
        has_combiner = PIPELINES[lesson.pipeline].first.combiner is not None
        st.toggle(
            "Combiner",
            disabled=not has_combiner,
            help="Only job 1 of secondary-sort has one.",
            **controls.bound(
                "combiner", lesson.combiner and has_combiner, lambda on: change(combiner=on)
            ),
        )
        must_follow = _full_records(lesson) > limits.TRACE_RECORDS
        st.toggle(
            "Follow one person",
            disabled=must_follow,
            help="Only the records that lead to the chosen person's results.",
            **controls.bound("follow", _follows(lesson), _set_following),
        )
        sharing.lesson_uploader()
    with st.popover(
        "Break it", icon=":material/bug_report:", type="primary" if lesson.mistake else "secondary"
    ):
        st.radio(
            "A mistake to make",
            ["none", *MISTAKES],
            format_func=lambda key: MISTAKES[key].title if key in MISTAKES else "None",
            **controls.bound("mistake", lesson.mistake or "none", _make_mistake),
        )


def run() -> Run:
    """The trace of the present settings, with a line on what it leaves out."""
    space = workspace()
    lesson = replace(space.lesson, person=None, stage=0, call=-1)
    if _follows(space.lesson):
        with st.container(horizontal=True, vertical_alignment="bottom"):
            lesson = replace(lesson, person=space.network.names[controls.main_person_picker()])
            text.aside(
                f"Only the records that lead to the results of {lesson.person}, which are exact. "
                f"Everybody's would be about {counted(_full_records(lesson), 'record')}."
            )
    return Run(lesson, trace_of(lesson))


def trace_of(lesson: Lesson) -> Trace:
    space = workspace()
    network, pipeline, person = space.network, _pipeline(lesson), space.find(lesson.person)
    is_heavy = tracing.record_count(network, pipeline.question, person) > _LIGHT_RECORDS
    return heavy.once(
        lesson,
        "Running both jobs",
        is_heavy,
        lambda _: tracing.trace(
            network, pipeline, maps=lesson.maps, reducers=lesson.reducers, person=person
        ),
    )


def watch(run: Run) -> None:
    space = workspace()
    network = space.network
    script, identity = memory.remember(
        network,
        ("script", run.lesson),
        lambda: (player.script(network, run.trace), uuid.uuid4().hex),
    )
    start = None
    if space.lessons_opened:
        start = {
            "id": f"{id(space)} {space.lessons_opened}",
            "stage": space.lesson.stage,
            "call": space.lesson.call,
        }
    mount(
        "player",
        {"script": script, "run": identity, "start": start},
        key="player",
        needs=("colours.js", "flow.js", "cast.js", "steps.js"),
        on_event=lambda step: st.session_state.update(shared_step=step),
    )
    if step := st.session_state.pop("shared_step", None):
        sharing.share(replace(run.lesson, stage=int(step["stage"]), call=int(step["call"])))
    if player.has_chips(run.trace):
        text.aside(
            "Click any record to follow it through both jobs. Keys: "
            "← and → step, space plays, C steps call by call."
        )
    else:
        text.aside(
            f"Past {player.MOST_CHIPS:,} records in a stage, the picture shows counts. "
            "The records are under Tables; or follow one person under Settings."
        )


def _pipeline(lesson: Lesson) -> Pipeline:
    pipeline = PIPELINES[lesson.pipeline]
    pipeline = pipeline.with_combiner(lesson.combiner and pipeline.first.combiner is not None)
    return MISTAKES[lesson.mistake].apply(pipeline) if lesson.mistake else pipeline


def _make_mistake(key: str) -> None:
    if key in MISTAKES:
        st.session_state["mapreduce_view"] = COMPARISON
    change(
        **(
            {"mistake": key, "pipeline": MISTAKES[key].pipeline}
            if key in MISTAKES
            else {"mistake": None}
        )
    )


def _full_records(lesson: Lesson) -> int:
    return tracing.record_count(workspace().network, PIPELINES[lesson.pipeline].question)


def _follows(lesson: Lesson) -> bool:
    """A large network is followed by one person until all of it is asked for."""
    records = _full_records(lesson)
    is_all_wanted = (
        st.session_state.get("trace_everybody") == id(workspace().network)
        and records <= limits.TRACE_RECORDS
    )
    return lesson.person is not None or (
        records > limits.UNASKED_TRACE_RECORDS and not is_all_wanted
    )


def _set_following(on: bool) -> None:
    space = workspace()
    change(person=space.network.names[space.person] if on else None)
    st.session_state["trace_everybody"] = None if on else id(space.network)
