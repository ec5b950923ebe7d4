"""One person's suggestions: the graph beside the ranked list, and the reason for the one picked."""

import polars as pl
import streamlit as st

from fof_core.analysis.explanations import explain_pair, top_and_ties, why_not_eligible
from fof_core.engine.runs import for_users, with_names
from fof_core.options import SuggestionQuery
from fof_core.phrases import counted, listed
from fof_core.ui.state.workspace import Befriended, workspace
from fof_core.ui.widgets import controls, downloads, graph, pictures, text
from fof_core.ui.widgets.components import mount
from fof_core.ui.work import Work

_MOST_LISTED = 100
_MUTUAL_FRIENDS_NAMED = 6
_HEIGHT = 390


def show(person: int, *, with_tools: bool) -> None:
    space, query = workspace(), controls.suggestion_query()
    network, name = space.network, space.network.names[person]
    top, ties, total = Work(top_and_ties, network, query, person).result()
    picked = space.find(space.other)
    left, right = st.columns([11, 10], gap="medium")
    with left:
        picture = pictures.neighbourhood(network, person, top, picked, query.max_degree)
        suggested = {dot.name for dot in picture.dots if dot.role == "suggestion"}

        def on_click(clicked: str) -> None:
            if clicked in suggested and clicked != space.other:
                space.other = clicked
            else:
                space.other = None
                space.choose(clicked)

        graph.draw(picture, key="neighbourhood", height=_HEIGHT, on_click=on_click)
    with right:
        if picked is not None:
            _reason(person, picked, query, with_tools)
        if top.is_empty():
            text.notice("info", _why_nobody(person, query))
            return
        if picked is None:
            text.say(f"People {name} may know. Pick one to see why.")
        mount(
            "ranking",
            {"rows": _rows(top, query, ties), "height": _HEIGHT - (10 if picked is None else 110)},
            key="ranking",
            on_event=_pick,
        )
        if total > min(top.height, _MOST_LISTED):
            tied = (
                f" {ties:,} more tie with the last; ties go by name."
                if ties and top.height <= _MOST_LISTED
                else ""
            )
            text.aside(
                f"The first {min(top.height, _MOST_LISTED)} of "
                f"{counted(total, 'suggestion')}.{tied}"
            )
        if with_tools:
            downloads.offer_frame(
                f"suggestions for {name}",
                for_users(network, top),
                ["suggest", f"--person={name}", *query.flags()],
            )


def _pick(name: str) -> None:
    space = workspace()
    space.other = None if name == space.other else name


def _reason(person: int, other: int, query: SuggestionQuery, with_tools: bool) -> None:
    space = workspace()
    network = space.network
    a, b = network.names[person], network.names[other]
    text.notice("info", explain_pair(network, query, person, other))

    def befriend() -> None:
        if space.network is network:  # a second click finds the work done
            space.change(space.dataset.edited("befriend", a, [b]))
            space.befriended, space.other = Befriended(network, a, b), None

    with st.container(horizontal=True):
        if (
            with_tools
            and person != other
            and other not in network.routes("suggestions").friends[person]
        ):
            st.button(
                "Make them friends",
                icon=":material/handshake:",
                on_click=space.lend("befriend", befriend),
                type="primary",
            )
        st.button(
            "See their suggestions", on_click=space.choose, args=(b,), disabled=person == other
        )


def _rows(top: pl.DataFrame, query: SuggestionQuery, cut_ties: int) -> list[dict[str, object]]:
    space, merit = workspace(), query.scoring.column
    # Equal scores share a place, so that an order by name is not mistaken for a ranking.
    ties_with_cut = (pl.col(merit) == pl.col(merit).last()) & (cut_ties > 0)
    top = top.with_columns(
        place=pl.col("rank").min().over(merit), is_tied=(pl.len().over(merit) > 1) | ties_with_cut
    ).head(_MOST_LISTED)
    named = with_names(
        space.network, top.with_columns(pl.col("via").list.head(_MUTUAL_FRIENDS_NAMED))
    )
    return [
        {
            "place": f"{'=' * row['is_tied']}{row['place']}",
            "name": row["suggestion"],
            "via": (
                "through "
                f"{listed(row['via'], total=row['mutual_friends'], most=_MUTUAL_FRIENDS_NAMED)}"
            ),
            "merit": f"{row['mutual_friends']:,} mutual"
            if query.scoring.is_count
            else f"{row['score']:.3f} ({row['mutual_friends']:,})",
            "share": row[merit] / (named[merit][0] or 1),
            "picked": row["suggestion"] == space.other,
        }
        for row in named.iter_rows(named=True)
    ]


def _why_nobody(person: int, query: SuggestionQuery) -> str:
    network = workspace().network
    name = network.names[person]
    if network.routes("suggestions").friends[person].is_empty():
        return f"{name} has no friends yet, so nobody can be suggested. Add one on the Data page."
    if barred := why_not_eligible(network, query, person):
        return f"Nobody is suggested: {barred}"
    if query.min_mutual > 1 or query.max_degree or query.groups or query.leave_out:
        return f"Nobody passes the filters for {name}. Loosen them under Filters."
    if len(network.distrusted[person]):
        return f"With every friend of a friend, {name} has a friendship already, or distrust."
    return f"{name} already knows every friend of a friend, so there is nobody to suggest."
