"""The picture of a whole network, or of one of its communities."""

import math

import polars as pl

from fof_core.analysis import layout
from fof_core.analysis.layout import ASPECT, Overview
from fof_core.network import Network, people_table
from fof_core.options import Grouping
from fof_core.phrases import counted
from fof_core.ui.widgets.graph import Disc, Dot, Picture, Stroke

_COLOURS = 7
_GROUPS_IN_THE_LEGEND = 7
_NOBODY = "none"
_MOST_COLOURED_WITH_CARE = 200


def picture(network: Network, everybody: pl.DataFrame, opened: int | None, by: Grouping) -> Picture:
    """`everybody` is from `analysis.people`, and `opened` a community's number."""
    shown = (
        layout.of_community(network, everybody, opened)
        if opened
        else layout.overview(network, everybody)
    )
    roles = _colours(shown.discs)
    discs = tuple(
        Disc(
            number,
            _label(number, people, opened),
            x / ASPECT,
            y,
            radius / ASPECT,
            radius,
            roles[number],
        )
        for number, people, x, y, radius in shown.discs.iter_rows()
    )
    links = shown.links.height
    stroke: Stroke = "plain" if links < 150 else "faint" if links < 1_000 else "haze"
    dots, legend = _dots(network, shown, roles, by, opened)
    return Picture(
        dots,
        [(a, b, stroke) for a, b in shown.links.iter_rows()],
        legend,
        f"Community {opened}" if opened else f"A network of {counted(network.people, 'person')}",
        _told(everybody, shown, opened),
        discs,
    )


def _label(number: int, people: int, opened: int | None) -> str:
    """The picture keeps as much of it, up to a dot, as there is room for."""
    if opened:
        return ""
    return f"{f'#{number}' if number else 'No friends'} · {counted(people, 'person')}"


def _colours(discs: pl.DataFrame) -> dict[int, str]:
    """Each takes the colour that is furthest away, so that neighbours differ."""
    placed: list[tuple[float, float, float, int]] = []
    roles = {0: _NOBODY}
    for number, _, x, y, radius in discs.filter(pl.col("community") > 0).iter_rows():
        gaps = [math.inf] * _COLOURS
        for other_x, other_y, other_radius, colour in placed:
            gaps[colour] = min(gaps[colour], math.hypot(x - other_x, y - other_y) - other_radius)
        colour = gaps.index(max(gaps))
        roles[number] = str(colour)
        if len(placed) < _MOST_COLOURED_WITH_CARE:
            placed.append((x, y, radius, colour))
    return roles


def _dots(
    network: Network, shown: Overview, roles: dict[int, str], by: Grouping, opened: int | None
) -> tuple[list[Dot], dict[str, str]]:
    people = shown.people.sort("friends", "person", descending=[True, False])
    if people.is_empty():
        return [], {}
    names = network.names.gather(people["person"])
    groups = people_table.details_of(network, names, "group")
    largest_first = people_table.group_names(network) if by == "group" else []
    numbers = {group: str(number) for number, group in enumerate(largest_first)}
    most, largest = max(people["friends"][0], 1), min(max(130 / math.sqrt(people.height), 9), 20)
    typical = (float(people["friends"].sum()) / people.height / most) ** 0.7
    largest = min(largest, 150 / math.sqrt(people.height) / max(typical, 0.01))  # or they overlap
    least = min(70 / math.sqrt(people.height), 0.4 * largest)
    dots = [
        Dot(
            person,
            name,
            x / ASPECT,
            y,
            numbers.get(group, _NOBODY) if by == "group" else roles[community],
            round(least + (largest - least) * (friends / most) ** 0.7, 1),
            f"{name}{f' ({group})' * bool(group)}: {counted(friends, 'friend')}"
            + f", community {opened or community}" * bool(friends),
        )
        for (person, friends, community, x, y), name, group in zip(
            people.iter_rows(), names, groups, strict=True
        )
    ]
    legend = {numbers[group]: group for group in largest_first[:_GROUPS_IN_THE_LEGEND]}
    if (rest := len(largest_first) - len(legend)) > 0:
        legend["unmarked"] = f"and {rest:,} more"
    return dots, legend | ({_NOBODY: "no group"} if by == "group" and groups.has_nulls() else {})


def _told(everybody: pl.DataFrame, shown: Overview, opened: int | None) -> str:
    drawn = shown.links.height
    if shown.people.is_empty():
        communities = everybody.filter(pl.col("friends") > 0)["community"].n_unique()
        return (
            f"The {shown.discs.height:,} largest of {counted(communities, 'community')}, with "
            f"{shown.discs['people'].sum():,} of {everybody.height:,} people. Click one to open "
            "it. Lines are the closest ties."
        )
    whole = everybody.filter(community=opened).height if opened else everybody.height
    told = f"Community {opened}, in the circles within it: " * bool(opened)
    if shown.people.height < whole:
        told += f"the {shown.people.height:,} of its {whole:,} people who have most friends"
    else:
        told += f"{'all' if opened else 'All'} {counted(whole, 'person')}"
    told += f", and {drawn:,} of their {shown.link_count:,} friendships" * (
        drawn < shown.link_count
    )
    return f"{told}. Size shows friends. Click a person{' or a community' * (not opened)}."
