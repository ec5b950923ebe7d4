"""The controls that several pages share. Their values live in the workspace, not in the widgets."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeVar, get_args

import streamlit as st

from fof_core.errors import UsageError
from fof_core.network.eligibility import in_words, values_by_column
from fof_core.network.people_table import group_names
from fof_core.options import OneWay, Question, SuggestionQuery
from fof_core.phrases import counted, one_way_sentence
from fof_core.pipelines import all_pipelines
from fof_core.scores import SCORES
from fof_core.ui.state.workspace import workspace
from fof_core.ui.widgets import text
from fof_core.ui.work import Work

T = TypeVar("T")
Word = TypeVar("Word", bound=str)
_MOST_VALUES = 60
_GROUPS = {"any": "Any group", "same": "The same group", "other": "Other groups"}
_USUAL = SuggestionQuery()
_ONE_WAY: dict[OneWay, str] = {
    "auto": "Automatic: mutual, but common friends of friend lists go as written",
    "mutual": "Mutual: either side makes a friendship",
    "reciprocal": "Reciprocal: both must list each other",
    "as-written": "As written: what a Hadoop job would do",
}


def bound(key: str, value: object, store: Callable[[Any], None]) -> dict[str, Any]:
    """The arguments that make a widget show `value` and pass a change to `store`."""
    st.session_state[key] = value
    return {"key": key, "on_change": lambda: store(st.session_state[key])}


def view_switch(key: str, labels: Mapping[str, str]) -> str:
    """Like tabs, but only the chosen view runs. Takes the labels by id, and gives an id."""
    views = workspace().views
    known = (view for view in (st.session_state.get(key), views.get(key)) if view in labels)
    views[key] = next(known, None) or next(iter(labels))
    if st.session_state.get(key) != views[key]:
        st.session_state[key] = views[key]
    chosen: str = st.segmented_control(
        "View",
        list(labels),
        format_func=labels.__getitem__,
        required=True,
        key=key,
        label_visibility="collapsed",
        persist_state="session",
    ) or next(iter(labels))
    return chosen


def chosen_view(key: str, views: Mapping[str, tuple[str, T]]) -> T:
    """The same, for views that are each a label and what shows it."""
    return views[view_switch(key, {name: label for name, (label, _) in views.items()})][1]


def pipeline_picker(*, shows_label: bool) -> None:
    space = workspace()
    questions: list[Question] = list(get_args(Question))
    pipelines = sorted(all_pipelines(), key=lambda pipeline: questions.index(pipeline.question))
    titles = {pipeline.name: pipeline.full_title for pipeline in pipelines}

    def store(name: str) -> None:
        space.lesson = replace(space.lesson, pipeline=name, mistake=None)

    st.selectbox(
        "Pipeline",
        list(titles),
        format_func=titles.__getitem__,
        filter_mode=None,
        label_visibility="visible" if shows_label else "collapsed",
        width=320,
        **bound("pipeline", space.lesson.pipeline, store),
    )


def suggestion_query() -> SuggestionQuery:
    """The visitor's query, with the one score that as-written allows."""
    space = workspace()
    return (
        replace(space.query, score="mutual")
        if space.network.one_way == "as-written"
        else space.query
    )


def word_switch(label: str, words: Sequence[Word], first: Word, key: str) -> Word:
    return st.segmented_control(
        label,
        words,
        default=first,
        required=True,
        format_func=str.capitalize,
        key=key,
        persist_state="session",
    )


def score_picker() -> None:
    is_fixed = workspace().network.one_way == "as-written"
    st.selectbox(
        "Score",
        list(SCORES),
        format_func=lambda name: SCORES[name].label,
        disabled=is_fixed,
        help=(
            "The other scores need friendships that hold both ways, so not one-way entries as "
            "written."
        )
        if is_fixed
        else None,
        filter_mode=None,
        width=190,
        **_query_option("score", suggestion_query().score),
    )


def filters(question: Question, *, has_top: bool = True) -> None:
    query = workspace().query
    with st.popover("Filters", icon=":material/tune:"):
        if question == "suggestions":
            _who_may_be_paired()
        if question == "suggestions" and has_top:
            st.number_input(
                "Suggestions for each person",
                1,
                10**6,
                value=None,
                placeholder="All",
                **_query_option("top", query.top),
            )
        if question == "suggestions":
            st.number_input(
                "Fewest mutual friends", 1, 10**6, **_query_option("min_mutual", query.min_mutual)
            )
        st.number_input(
            "Ignore hubs with more friends than",
            1,
            10**9,
            value=None,
            placeholder="No limit: exact",
            help="They no longer count as a friend in common. Faster, but approximate.",
            **_query_option("max_degree", query.max_degree),
        )


def _who_may_be_paired() -> None:
    space = workspace()
    network, query = space.network, space.query
    if query.groups or group_names(network):
        st.radio(
            "Pair people from",
            list(_GROUPS),
            format_func=_GROUPS.__getitem__,
            horizontal=True,
            **bound(
                "groups",
                query.groups or "any",
                lambda new: _ask(groups=None if new == "any" else new),
            ),
        )
    columns = Work(values_by_column, network).result()
    known = [(c, v) for c, values in columns.items() if len(values) <= _MOST_VALUES for v in values]
    known.sort(key=lambda condition: len(columns[condition[0]]))
    if conditions := {f"{c}: {v}": (c, v) for c, v in (*known, *query.leave_out)}:

        def store(chosen: list[str]) -> None:
            _ask(leave_out=tuple(conditions[label] for label in chosen))

        chosen = [f"{column}: {value}" for column, value in query.leave_out]
        st.multiselect(
            "Leave out",
            list(conditions),
            placeholder="Nobody",
            select_all=False,
            **bound("leave_out", chosen, space.lend("leave_out", store)),
        )


def _ask(**changes: Any) -> None:
    space = workspace()
    space.query = replace(space.query, **changes)


def filters_in_force(question: Question, *, has_top: bool = True) -> None:
    """A filter is never at work unseen."""
    space = workspace()
    query, told = space.query, []
    if question == "suggestions" and has_top and query.top != _USUAL.top:
        told.append(f"The top {query.top:,} for each person." if query.top else "No cut at a top.")
    if question == "suggestions" and query.min_mutual > 1:
        told.append(f"Only those with at least {query.min_mutual:,} mutual friends.")
    if query.max_degree is not None:
        told.append(
            f"Approximate: people with more than {counted(query.max_degree, 'friend')} are "
            "ignored as friends in common."
        )

    if question == "suggestions":
        try:
            told += in_words(space.network, query)
        except UsageError:  # the page says why, below the way out
            told.append("A filter does not fit this table of people.")

    def clear() -> None:
        _ask(top=_USUAL.top, min_mutual=1, max_degree=None)
        if question == "suggestions":
            _ask(groups=None, leave_out=())

    if told:
        with st.container(horizontal=True, vertical_alignment="center"):
            text.notice("warning" if query.max_degree else "info", " ".join(told))
            st.button("Clear the filters", on_click=clear)


def one_way_switch(question: Question, *, is_data_page: bool = False) -> None:
    """Says how many entries are one-way and how they count, and opens the choice."""
    space = workspace()
    network, mode = space.network, space.network.mode(question)
    if not network.one_way_entries or (network.is_written_once and not is_data_page):
        return
    entries = counted(network.one_way_entries, "one-way entry")
    label = f"{entries}, counted as {mode.removeprefix('as-')}"
    if network.is_written_once:
        label = "Direction is ignored"
    with st.popover(label, type="tertiary", key="one_way_switch"):
        text.aside(
            "Each friendship is written once, and holds for both people."
            if network.is_written_once
            else one_way_sentence(network.one_way_entries, mode, question)
        )
        modes = [mode for mode in _ONE_WAY if mode != "auto" or space.dataset.auto == "auto"]
        store = bound(
            "one_way", network.one_way, lambda mode: space.change(space.dataset.counting(mode))
        )
        st.radio("Count them", modes, format_func=_ONE_WAY.__getitem__, **store)


def undo_and_redo(*, loads_too: bool) -> None:
    """Only the Data page goes back to other data, so a click too many elsewhere does no harm."""
    space = workspace()
    with st.container(horizontal=True, width="content", gap="xsmall", key="history"):
        st.button(
            "Undo",
            icon=":material/undo:",
            on_click=lambda: space.undo(loads_too=loads_too),
            disabled=not space.can_undo(loads_too=loads_too),
        )
        st.button("Redo", icon=":material/redo:", on_click=space.redo, disabled=not space.future)


def _query_option(name: str, value: object) -> dict[str, Any]:
    return bound(name, value, lambda new: _ask(**{name: new}))
