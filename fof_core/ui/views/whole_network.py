"""The Network page's views: the picture, everybody, and the groups."""

from dataclasses import dataclass
from functools import partial

import polars as pl
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from fof_core import limits
from fof_core.analysis import people, shape
from fof_core.engine import runs
from fof_core.network import Network
from fof_core.options import GROUPINGS, Grouping
from fof_core.phrases import counted
from fof_core.ui.state.workspace import workspace
from fof_core.ui.widgets import (
    charts,
    controls,
    downloads,
    graph,
    overview_picture,
    paged_table,
    picker,
    text,
)
from fof_core.ui.work import Work, effort, progress, whole_runs

_HUBS = 5
_MOST_IN_THE_HEAT_MAP = 30
_WHO = {"all": "Everybody", "no friends": "No friends", "no suggestion": "No suggestion"}


def open_person(name: str) -> None:
    workspace().choose(name)
    st.session_state.update(opened_person=True, suggestions_view="person")


def picture(tools: DeltaGenerator) -> None:
    space = workspace()
    network, everybody = space.network, _everybody()
    with tools:
        shows_people = space.community or network.people <= limits.PICTURE_PEOPLE
        by = _grouping("Colour by") if shows_people else "community"
        picker.person("Open a person", None, open_person)
        if space.community:
            st.button("All communities", icon=":material/arrow_back:", on_click=_open_community)
    left, right = st.columns([5, 2], gap="medium")
    with right:
        _figures(network, everybody)
    with left:
        work = Work(_picture, network, everybody, space.community, by)
        graph.draw(
            work.result(effort.laying_out(network.people if shows_people else 0)),
            key="overview",
            height=430,
            on_click=open_person,
            on_disc=None if space.community else _open_community,
        )


def everybody(tools: DeltaGenerator) -> None:
    network, rows = workspace().network, _everybody().rows
    with tools:
        who = controls.view_switch("people_view", _WHO)
        is_exact = network.people <= limits.EXACT_BETWEENNESS_PEOPLE
        wants_betweenness = st.toggle(
            "Betweenness" if is_exact else "Betweenness, estimated",
            key="betweenness",
            persist_state="session",
            help="The share of other people's shortest paths that pass through a person.",
        )
    if wants_betweenness:
        work = Work(people.betweenness, network, progress)
        rows = rows.with_columns(
            work.result(effort.betweenness(network.people, network.friendships))
        )
    command = ["people", *["--betweenness"] * wants_betweenness]
    if who == "no friends":
        rows, command = rows.filter(friends=0), [*command, "--without=friends"]
    elif who == "no suggestion":
        work = Work(people.has_suggestion, network, progress)
        if (has_any := whole_runs.result_if_wanted(work, "suggestions", ["suggest"])) is None:
            return
        rows, command = rows.filter(~has_any), [*command, "--without=suggestions"]
    with st.container(horizontal=True, vertical_alignment="center"):
        text.say(
            f"{counted(rows.height, 'person')}." + " Click a row to open one." * bool(rows.height)
        )
        some = runs.for_users(network, rows.head(1_000))
        content = " ".join(["people", *command[1:]])
        downloads.offer_later(
            content, lambda: runs.for_users(network, rows), some, rows.height, command
        )
    paged_table.show(
        rows,
        "The people",
        (network.fingerprint, who),
        height=340,
        search=paged_table.person_search(network),
        for_users=partial(runs.for_users, network),
        on_pick=lambda row: open_person(network.names[rows["person"][row]]),
    )


def groups(tools: DeltaGenerator) -> None:
    network = workspace().network
    with tools:
        by = _grouping("By")
    sizes, ties = Work(_groups, network, _everybody(), by).result()
    if sizes.is_empty():
        text.notice("info", "There are no friendships, so there are no communities.")
        return
    within = int(ties.filter(pl.col("group_a") == pl.col("group_b"))["friendships"].sum())
    among = counted(int(ties["friendships"].sum()), "friendship")
    told = f"{counted(sizes.height, by)}, with {among}; {within:,} are within one {by}."
    told += people.left_out_of(network, by)
    part = f" The map has the largest {_MOST_IN_THE_HEAT_MAP}, and the table has all."
    with st.container(horizontal=True, vertical_alignment="center"):
        text.say(told + part * (sizes.height > _MOST_IN_THE_HEAT_MAP))
        downloads.offer_frame(f"ties by {by}", ties, ["groups", f"--by={by}"])
    with st.container(horizontal=True, gap="medium"):
        charts.group_ties(sizes.head(_MOST_IN_THE_HEAT_MAP), ties, by.capitalize())
        with st.container():
            search = (f"Search for a {by}", _holding)
            paged_table.show(
                ties.drop("people_a", "people_b"), "The ties", id(ties), height=340, search=search
            )


def _open_community(number: int | None = None) -> None:
    workspace().community = number or None


def _grouping(label: str) -> Grouping:
    if people.usual_grouping(workspace().network) == "community":
        return "community"
    return controls.word_switch(label, GROUPINGS, "group", key="grouping")


@dataclass(frozen=True, eq=False)
class _Everybody:
    rows: pl.DataFrame
    fingerprint: object


def _everybody() -> _Everybody:
    network = workspace().network
    rows = Work(people.people, network).result(effort.grouping(network.friendships))
    return _Everybody(rows, network.fingerprint)


def _picture(
    network: Network, everybody: _Everybody, opened: int | None, by: Grouping
) -> graph.Picture:
    return overview_picture.picture(network, everybody.rows, opened, by)


def _groups(
    network: Network, everybody: _Everybody, by: Grouping
) -> tuple[pl.DataFrame, pl.DataFrame]:
    own = people.group_of_each(network, by, everybody.rows)
    return people.group_sizes(own), people.ties_between(network, own)


def _figures(network: Network, everybody: _Everybody) -> None:
    figures, hubs, degrees = Work(_summary, network, everybody).result()
    text.aside(figures)
    paged_table.show(
        hubs,
        "The hubs",
        network.fingerprint,
        height=230,
        search=None,
        on_pick=lambda row: open_person(hubs["hub"][row]),
    )
    charts.degrees(degrees)


def _summary(network: Network, everybody: _Everybody) -> tuple[str, pl.DataFrame, pl.DataFrame]:
    rows = everybody.rows
    joined = rows.filter(pl.col("friends") > 0)
    parts, alone = joined["component"].n_unique(), rows.height - joined.height
    told = (
        f"{counted(joined['community'].n_unique(), 'community')} in {counted(parts, 'component')}."
    )
    told += f" The largest component has {joined.filter(component=1).height:,} people." * (
        parts > 1
    )
    told += f" {counted(alone, 'person')} {'has' if alone == 1 else 'have'} no friends." * bool(
        alone
    )
    best = rows.sort("friends", descending=True, maintain_order=True).head(_HUBS)
    hubs = best.select(
        hub=network.names.gather(best["person"]), friends="friends", community="community"
    )
    return told, hubs, shape.degree_distribution(network)


def _holding(wanted: str) -> pl.Expr:
    names = pl.col("group_a", "group_b").str.to_lowercase()
    return pl.any_horizontal(names.str.contains(wanted.strip().lower(), literal=True))
