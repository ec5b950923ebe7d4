"""A plan of who should meet whom, and through whom, in which nobody has too many to meet."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import count

import numpy as np
import polars as pl
from numpy.typing import NDArray
from polars import col

from fof_core import limits
from fof_core.analysis.matching import Problem
from fof_core.analysis.shape import friendships
from fof_core.analysis.structure import Graph
from fof_core.engine import runs
from fof_core.engine.scoring import require_friendships
from fof_core.errors import UsageError
from fof_core.network import Network
from fof_core.network.eligibility import eligibility
from fof_core.network.id_lists import ID, all_ids, looked_up, packed
from fof_core.network.people_table import annotated
from fof_core.options import PLAN_ROWS, PlanRows, SuggestionQuery, require_choice
from fof_core.pacing import Progress
from fof_core.phrases import counted

_PAIR = ["person_a", "person_b"]
_PEOPLE_IN_A_BLOCK = 1_500
_CANDIDATES_AN_INTRODUCTION = 3
_CANDIDATES_IN_ALL = 400_000
_ROUNDS_THAT_MAY_SWAP = 2


@dataclass(frozen=True, eq=False)
class Plan:
    pairs: pl.DataFrame
    """Ids `person_a` < `person_b`, `mutual_friends` and the id `go_between`; and any `score`."""
    short: pl.DataFrame
    """The id `person`, their `introductions` and the `reason`, if they take part with too few."""
    each: int
    taking_part: int
    is_whole: bool
    """Whether all candidates were weighed at once."""

    @property
    def summary(self) -> str:
        if self.pairs.is_empty():
            return "Nobody can be introduced: no two who may be paired have a go-between."
        served = pl.concat([self.pairs[side] for side in _PAIR]).n_unique()
        mean = self.pairs["mutual_friends"].sum() / self.pairs.height
        busiest = max(self.pairs["go_between"].unique_counts())
        told = (
            f"{counted(self.pairs.height, 'introduction')} for {served:,} of "
            f"{counted(self.taking_part, 'person')}, with {mean:.1f} mutual friends on average. "
            f"No go-between has more than {busiest:,}."
        )
        part = " Being large, it was planned in parts, over each person's best candidates."
        return told + part * (not self.is_whole)


def plan(
    network: Network, query: SuggestionQuery, each: int, progress: Progress | None = None
) -> Plan:
    if not 1 <= each <= limits.INTRODUCTIONS_EACH:
        raise UsageError(f"each cannot be {each}. Choose from 1 to {limits.INTRODUCTIONS_EACH}.")
    require_friendships(network.one_way, "Planning introductions")
    planner = _Planner(network, query, each)
    is_whole = planner.plan_whole()
    if not is_whole:
        planner.plan_in_parts(progress)
    pairs = planner.chosen.sort(_PAIR)
    pairs = pairs.select(
        *_PAIR, "mutual_friends", planner.go_betweens(pairs), pl.exclude(*_PAIR, "mutual_friends")
    )
    taking_part = network.people - int(planner.is_left_out.sum())
    return Plan(pairs, planner.shortfalls(), each, taking_part, is_whole)


def rows_of(network: Network, planned: Plan, rows: PlanRows) -> pl.DataFrame:
    """With names, and with what the table of people says of them."""
    require_choice("rows", rows, PLAN_ROWS)
    if rows == "people":
        return _by_person(network, planned)
    return runs.for_users(network, planned.pairs if rows == "pairs" else planned.short)


def _by_person(network: Network, planned: Plan) -> pl.DataFrame:
    """A row for each who has an introduction, for a mail merge: whom to meet, and through whom."""
    a, b = (
        planned.pairs.rename({own: "person", other: "suggestion"})
        for own, other in (_PAIR, _PAIR[::-1])
    )
    sides = pl.concat([a, b.select(a.columns)]).sort(
        "person", -col("mutual_friends").cast(int), "suggestion"
    )
    sides = runs.with_names(network, sides).with_columns(
        turn=col("person").cum_count().over("person")
    )
    rows = annotated(network, sides.group_by("person", maintain_order=True).len("introductions"))
    for turn in range(1, max(sides["turn"], default=0) + 1):
        met = annotated(
            network,
            sides.filter(turn=turn).select(
                own="person", suggestion="suggestion", through="go_between"
            ),
        )
        met = met.rename(lambda column, turn=turn: _numbered(column, turn))  # type: ignore[misc]
        rows = rows.join(met, left_on="person", right_on="own", how="left", maintain_order="left")
    return rows


def _numbered(column: str, turn: int) -> str:
    return (
        f"go_between_{turn}"
        if column == "through"
        else column.replace("suggestion", f"meet_{turn}", 1)
    )


class _Planner:
    def __init__(self, network: Network, query: SuggestionQuery, each: int) -> None:
        self.network, self.each = network, each
        self.query = replace(query, top=None, explain=bool(query.leave_out))
        self.eligible = eligibility(network, query)
        nobody = pl.repeat(False, network.people, eager=True)
        self.is_left_out = self.eligible.is_left_out if self.eligible else nobody
        self.candidate_counts = np.zeros(network.people, int)
        self.lacks_go_between = np.zeros(network.people, bool)
        self.chosen = _as_pairs(next(self._candidates(all_ids(0))))

    def plan_whole(self) -> bool:
        degrees = self.network.routes("suggestions").friends.list.len()
        people = ((degrees > 0) & ~self.is_left_out).arg_true()
        if len(people) > limits.PLANNED_PEOPLE:
            return False
        pairs = _as_pairs(pl.concat(self._candidates(people)))
        if pairs.height <= limits.PLANNED_PAIRS:
            self._improve(pairs)
        return pairs.height <= limits.PLANNED_PAIRS

    def plan_in_parts(self, progress: Progress | None) -> None:
        """A community at a time; then again for those with room, until no pair can be added."""
        communities = Graph(self.network.people, friendships(self.network)).communities()
        order = (
            communities.to_frame("community").with_row_index().sort("community", "index")["index"]
        )
        for turn in count():
            before, has_hope = self.chosen.height, self.candidate_counts > self._counts()
            waiting = (
                order
                if not turn
                else order.filter(((self._counts() < self.each) & has_hope)[order])
            )
            for start in range(0, len(waiting), _PEOPLE_IN_A_BLOCK):
                block = waiting.slice(start, _PEOPLE_IN_A_BLOCK).sort()
                best = [self._best(batch, turn, block) for batch in self._candidates(block)]
                self._improve(_as_pairs(pl.concat(best)))
                if progress:
                    progress(
                        1
                        - 0.3
                        ** (turn + min(start + _PEOPLE_IN_A_BLOCK, len(waiting)) / len(waiting))
                    )
            if self.chosen.height == before and turn >= _ROUNDS_THAT_MAY_SWAP - 1:
                return

    def _candidates(self, people: pl.Series) -> Iterator[pl.DataFrame]:
        """All suggestions that have a go-between."""
        for batch in runs.suggestions(self.network, self.query, people):
            if self.query.leave_out:
                has_none = looked_up(batch["via"], self.is_left_out).list.all()
                self.lacks_go_between[batch["person"].filter(has_none).to_numpy()] = True
                batch = batch.filter(~has_none).drop("via")
            counts = batch["person"].value_counts()
            self.candidate_counts[counts["person"].to_numpy()] = counts["count"].to_numpy()
            yield batch

    def _best(self, batch: pl.DataFrame, turn: int, block: pl.Series) -> pl.DataFrame:
        """Each person's best who have room; some others who have; and the best of all.

        Ties fall by a hash, since by name everybody would want the same few.
        """
        if not turn:  # or this block would use up people whose own best have not been seen yet
            batch = batch.filter(col("suggestion").is_in(block.implode()))
        keys = packed(batch["person"], batch["suggestion"])
        is_new = ~packed(
            *batch.select(
                a=pl.min_horizontal("person", "suggestion"),
                b=pl.max_horizontal("person", "suggestion"),
            )
        ).is_in(packed(*self.chosen.select(_PAIR)).implode())
        luck = (keys.to_numpy() * np.uint64(0x9E3779B97F4A7C15) >> np.uint64(32)) / 2**32
        has_room = self._counts()[batch["suggestion"].to_numpy()] < self.each
        merit = col(self.query.scoring.column).cast(pl.Float64) * (1 + col("luck") / 1e9)
        batch = batch.with_columns(luck=luck, has_room=has_room).filter(is_new)
        most = max(
            _CANDIDATES_AN_INTRODUCTION * self.each, _CANDIDATES_IN_ALL // self.network.people
        )

        def first(rows: pl.DataFrame, by: pl.Expr, most: int) -> pl.DataFrame:
            return rows.filter(by >= by.top_k(most).min().over("person"))

        free = batch.filter("has_room")
        best = [first(free, merit, most), first(free, col("luck"), self.each + 1)]
        if 0 < turn < _ROUNDS_THAT_MAY_SWAP:
            best.append(first(batch, col("luck"), most))
        return pl.concat(best).drop("luck", "has_room")

    def _counts(self, pairs: pl.DataFrame | None = None) -> NDArray[np.int64]:
        ends = (self.chosen if pairs is None else pairs).select(_PAIR).to_numpy()
        return np.bincount(ends.ravel(), minlength=self.network.people)

    def _improve(self, pairs: pl.DataFrame) -> None:
        """The best choice among these pairs and those that their people are in already."""
        if pairs.is_empty():
            return
        concerned = pl.concat([pairs[side] for side in _PAIR]).unique().implode()
        is_open = self.chosen.select(pl.any_horizontal(col(_PAIR).is_in(concerned))).to_series()
        fixed, present = self.chosen.filter(~is_open), self.chosen.filter(is_open)
        pairs = pl.concat([present, pairs]).unique(_PAIR, keep="first", maintain_order=True)
        people, ends = np.unique(pairs.select(_PAIR).to_numpy(), return_inverse=True)
        taken = self._counts(fixed)[people]
        scores = pairs[self.query.scoring.column].cast(pl.Float64).to_numpy()
        problem = Problem(ends.reshape(-1, 2), scores, self.each - taken, taken > 0)
        chosen = problem.solved(np.arange(pairs.height) < present.height)
        self.chosen = pl.concat([fixed, pairs.filter(chosen)], rechunk=True)

    def go_betweens(self, pairs: pl.DataFrame) -> pl.Series:
        """One for each pair, moved to less busy ones for as long as that evens out the load."""
        routes = self.network.routes("suggestions")
        own, other = (routes.go_betweens.gather(pairs[side]) for side in _PAIR)
        is_barred = (self.is_left_out | (routes.reach(self.query.max_degree) == 0)).to_list()
        options = [
            [person for person in shared if not is_barred[person]]
            for shared in own.list.set_intersection(other).list.sort().to_list()
        ]
        load, chosen = Counter[int](), [-1] * len(options)
        order, has_moved = sorted(range(len(options)), key=lambda pair: len(options[pair])), True
        while has_moved:
            has_moved = False
            for pair in order:
                now, best = chosen[pair], min(options[pair], key=load.__getitem__)
                if now < 0 or load[best] + 1 < load[now]:
                    load.update({best: 1, now: -1})
                    chosen[pair], has_moved = best, True
        return pl.Series("go_between", chosen, ID)

    def shortfalls(self) -> pl.DataFrame:
        people = pl.DataFrame(
            {
                "person": all_ids(self.network.people),
                "introductions": self._counts(),
                "candidates": self.candidate_counts,
            }
        )
        degrees = self.network.routes("suggestions").friends.list.len()
        has_no_group = self.eligible.groups.is_null() if self.eligible else pl.lit(False)
        is_filtered = self.eligible or self.query.min_mutual > 1 or self.query.max_degree
        reasons = [
            (degrees == 0, "Has no friends"),
            (has_no_group, "Has no group"),
            (
                col("candidates") > col("introductions"),
                "Their other candidates have enough introductions",
            ),
            (
                pl.Series(self.lacks_go_between),
                "Their other candidates have only go-betweens who are left out",
            ),
            (pl.lit(bool(is_filtered)), "No other friend of a friend passes the filters"),
            (
                self.network.distrusted.list.len() > 0,
                "Has no other friend of a friend without distrust",
            ),
            (pl.lit(True), "Has no other friend of a friend"),
        ]
        reason = pl.coalesce(pl.when(holds).then(pl.lit(words)) for holds, words in reasons)
        people = people.select("person", "introductions", reason=reason)
        return people.filter(col("introductions") < self.each, ~self.is_left_out).sort(
            "introductions", "person"
        )


def _as_pairs(suggestions: pl.DataFrame) -> pl.DataFrame:
    ends = col("person", "suggestion")
    pairs = suggestions.select(
        pl.min_horizontal(ends).alias("person_a"),
        pl.max_horizontal(ends).alias("person_b"),
        pl.exclude("person", "suggestion", "rank"),
    )
    return pairs.unique(_PAIR).sort(_PAIR)
