"""A picture in two levels: a disc for each community, and its people within it."""

from dataclasses import dataclass

import numpy as np
import polars as pl
from numpy.typing import NDArray
from polars import col

from fof_core import limits
from fof_core.analysis.shape import friendships, links_among
from fof_core.analysis.structure import Graph
from fof_core.network import Network

ASPECT = 2.0
"""The picture spans ±ASPECT across and ±1 down."""
_MOST_LINKS_DRAWN = 3_000
_MOST_COMMUNITIES_DRAWN = 60
_LINKS_OF_A_COMMUNITY = 2
_SHARE_COVERED = 0.62
_GRID_ROWS = 90
_SHARE_OF_THE_FRIENDLESS = 0.03
_FORCES = 2_500_000


@dataclass(frozen=True, eq=False)
class Overview:
    people: pl.DataFrame
    """`person`, `friends`, `community`, `x` and `y`. Empty if the discs stand for their people."""
    discs: pl.DataFrame
    """`community`, its `people`, `x`, `y` and `radius`. Community 0 has those without friends."""
    links: pl.DataFrame
    """Between people, or else between communities."""
    link_count: int
    """How many there are, drawn or not."""


def overview(network: Network, everybody: pl.DataFrame) -> Overview:
    """Everybody or, past the limit, their communities. `everybody` is from `people.people`."""
    community = pl.when(col("friends") > 0).then("community").otherwise(0).alias("community")
    everybody = everybody.select("person", "friends", community)
    links = friendships(network)
    if network.people <= limits.PICTURE_PEOPLE:
        return _with_people(everybody, links)
    ties = _between(_communities_of(everybody, links))
    sizes = _sizes(everybody).filter(col("community").is_between(1, _MOST_COMMUNITIES_DRAWN))
    ties = ties.filter(pl.all_horizontal(col("a", "b").is_in(sizes["community"].implode())))
    strongest = (
        ties.sort("ties", "b", descending=[True, False]).group_by("a").head(_LINKS_OF_A_COMMUNITY)
    )
    drawn = strongest.select(person=pl.min_horizontal("a", "b"), friend=pl.max_horizontal("a", "b"))
    nobody = everybody.with_columns(x=pl.lit(0.0), y=pl.lit(0.0)).clear()
    return Overview(nobody, _discs(sizes, ties), drawn.unique().sort(pl.all()), ties.height // 2)


def of_community(network: Network, everybody: pl.DataFrame, number: int) -> Overview:
    """Its people, or those with most friends, in the smaller circles that they form."""
    members = everybody.filter(community=number).sort(
        "friends", descending=True, maintain_order=True
    )
    members = members.head(limits.PICTURE_PEOPLE).sort("person")
    links = links_among(network, members["person"])
    circles = Graph(members.height, _renumbered(links, members["person"])).communities()
    is_alone = col("community").is_unique() & (members.height > 1)
    members = members.select("person", "friends", community=circles)
    circle = pl.when(is_alone).then(0).otherwise("community").alias("community")
    return _with_people(members.with_columns(circle), links)


def _with_people(people: pl.DataFrame, links: pl.DataFrame) -> Overview:
    ends = _communities_of(people, links)
    discs = _discs(_sizes(people), _between(ends))
    inner = links.with_columns(community=ends["a"]).filter(ends["a"] == ends["b"])
    links_in = inner.partition_by("community", as_dict=True, include_key=False)
    members = people.partition_by("community", as_dict=True)
    places = []
    for number, _, x, y, radius in discs.iter_rows():
        own = members[number,]["person"]
        places.append(_within(own, links_in.get((number,), links.clear())) * radius + (x, y))
    placed = pl.concat(members[number,] for number in discs["community"])
    x, y = np.concatenate(places).T
    return Overview(placed.with_columns(x=x, y=y), discs, _thinned(links), links.height)


def _sizes(people: pl.DataFrame) -> pl.DataFrame:
    sizes = people.group_by("community").len("people")
    return sizes.sort(col("community") == 0, "community")


def _renumbered(links: pl.DataFrame, people: pl.Series) -> pl.DataFrame:
    is_everybody = len(people) and people[-1] == len(people) - 1
    return (
        links
        if is_everybody
        else pl.DataFrame([people.search_sorted(side).alias(side.name) for side in links])
    )


def _communities_of(people: pl.DataFrame, links: pl.DataFrame) -> pl.DataFrame:
    a, b = (people["community"].gather(side) for side in _renumbered(links, people["person"]))
    return pl.DataFrame({"a": a, "b": b})


def _between(ends: pl.DataFrame) -> pl.DataFrame:
    """The `ties` from each community `a` to each other `b`."""
    ends = ends.filter(col("a") != col("b"))
    return (
        pl.concat([ends, ends.select(a="b", b="a")]).group_by("a", "b").len("ties").sort("a", "b")
    )


def _discs(sizes: pl.DataFrame, ties: pl.DataFrame) -> pl.DataFrame:
    """With areas as their sizes, but for the friendless, who must not squeeze the rest."""
    weights = sizes["people"].to_numpy().astype(float)
    is_friendless = sizes["community"].to_numpy() == 0
    if others := weights[~is_friendless].sum():
        weights[is_friendless] = np.minimum(
            weights[is_friendless], max(_SHARE_OF_THE_FRIENDLESS * others, 1)
        )
    radii = np.sqrt(weights / max(weights.sum(), 1) * _SHARE_COVERED * 4 * ASPECT / np.pi)
    pulls: list[list[tuple[int, int]]] = [[] for _ in weights]
    for a, b, count in ties.filter(col("a") > col("b"), col("b") > 0).iter_rows():
        pulls[a - 1].append((b - 1, count))
    while (centres := _packed(radii, pulls, is_friendless)) is None:
        radii *= 0.95
    if len(radii):  # then to the middle of the picture
        centres -= ((centres - radii[:, None]).min(0) + (centres + radii[:, None]).max(0)) / 2
    return sizes.with_columns(x=centres[:, 0], y=centres[:, 1], radius=radii * 0.93)


def _packed(
    radii: NDArray[np.float64], pulls: list[list[tuple[int, int]]], is_last: NDArray[np.bool_]
) -> NDArray[np.float64] | None:
    """Each disc takes the free place nearest to those it has ties with. None if there is none."""
    across, down = (
        np.linspace(-ASPECT, ASPECT, int(_GRID_ROWS * ASPECT)),
        np.linspace(-1, 1, _GRID_ROWS),
    )
    x, y = (grid.ravel() for grid in np.meshgrid(across, down))
    room = np.minimum(ASPECT - abs(x), 1 - abs(y))
    centres = np.zeros((len(radii), 2))
    for disc, radius in enumerate(radii):
        free = np.flatnonzero(room >= radius)
        if not len(free):
            return None
        wanted = (
            np.array([ASPECT, 1.0]) if is_last[disc] else np.array([-ASPECT, -1.0 * bool(disc)])
        )
        if pulls[disc]:
            others, counts = zip(*pulls[disc], strict=True)
            wanted = np.average(centres[list(others)], axis=0, weights=counts)
        best = free[np.argmin(np.hypot(x[free] - wanted[0], y[free] - wanted[1]))]
        centres[disc] = x[best], y[best]
        room = np.minimum(room, np.hypot(x - x[best], y - y[best]) - radius)
        x, y, room = (values[room >= radii.min()] for values in (x, y, room))
    return centres


def _within(people: pl.Series, links: pl.DataFrame) -> NDArray[np.float64]:
    """Places in a disc of radius 1. They keep the forces' directions, but fill it evenly."""
    count = len(people)
    turn, angles = np.arange(count), np.arange(count) * np.pi * (3 - 5**0.5)  # as in a sunflower
    if count < 4:
        turn, angles = np.full(count, (count - 1) / 3), np.arange(count) * 2 * np.pi / count + 0.5
    elif links.height:
        rounds = int(np.clip(_FORCES / count / min(count, 1_000), 30, 200))
        places = Graph(count, _renumbered(links, people)).places(rounds)
        places -= np.median(places, axis=0)
        turn = np.hypot(*places.T).argsort(kind="stable").argsort()
        angles = np.arctan2(places[:, 1], places[:, 0])
        evenly = angles.argsort(kind="stable").argsort() * 2 * np.pi / count - np.pi
        angles = (angles + 2 * evenly) / 3
    radii = np.sqrt((turn + 0.25 * (count > 1)) / count) * (0.95 if count > 30 else 0.85)
    return np.column_stack([radii * np.cos(angles), radii * np.sin(angles)])


def _thinned(links: pl.DataFrame) -> pl.DataFrame:
    """A seeded sample that favours people with few links, so that few are cut loose."""
    if links.height <= _MOST_LINKS_DRAWN:
        return links
    links = links[np.random.default_rng(0).permutation(links.height)].with_row_index("link")
    ends = links.unpivot(index="link").sort("link", maintain_order=True)
    ends = ends.with_columns(turn=col("link").cum_count().over("value"))
    kept = ends.group_by("link").agg(col("turn").min()).sort("turn", "link").head(_MOST_LINKS_DRAWN)
    return links[kept["link"]].drop("link")
