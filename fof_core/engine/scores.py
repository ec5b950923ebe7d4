"""The scores of a pair (u, v), over their mutual friends w.

mutual               the count of w
adamic-adar          Σ 1 / ln deg w   (Adamic and Adar, 2003)
resource-allocation  Σ 1 / deg w      (Zhou, Lü and Zhang, 2009)
jaccard              the count of w / the count of friends of u or v
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import polars as pl
from polars import col

from fof_core.engine.paths import Tally
from fof_core.errors import UsageError
from fof_core.options import OneWay, Score

BILLION = 10**9
"""Scores are whole billionths, so those that are equal to nine decimals tie."""

WEIGHTS: dict[Score, Callable[[pl.Expr], pl.Expr]] = {
    "adamic-adar": lambda degree: 1 / degree.log(),
    "resource-allocation": lambda degree: 1 / degree,
}


def weight_unit(greatest_degree: int) -> int:
    """What a weight of 1 is as an integer: as fine as it can be with no sum past 63 bits.

    Unlike sums of floats, sums of integers are the same in any order and on any engine.
    """
    return 1 << (62 - greatest_degree.bit_length())


def require_friendships(one_way: OneWay, purpose: str) -> None:
    if one_way == "as-written":
        raise UsageError(
            f"{purpose} needs friendships that hold both ways, and as-written has none. "
            "Count one-way entries as mutual or reciprocal."
        )


def require_score_applies(score: Score, one_way: OneWay) -> None:
    if score != "mutual":
        require_friendships(one_way, f"The {score} score")


@dataclass(frozen=True, eq=False)
class Scorer:
    score: Score
    degrees: pl.Series

    def billionths(self, tally: Tally, pairs: pl.DataFrame, people: pl.Series) -> pl.Series:
        """The score of some rows of `tally.pairs`, which counted the paths from `people`."""
        if self.score in WEIGHTS:
            value = tally.sums(pairs, self._weights).cast(pl.Float64) / self._unit
        else:
            own = self.degrees.gather(people).gather(pairs["person"])
            union = own + self.degrees.gather(pairs["other"]) - pairs["count"]
            value = pairs["count"] / union.clip(1)
        return (value * BILLION + 0.5).cast(pl.Int64)

    @cached_property
    def _unit(self) -> int:
        return weight_unit(self.degrees.to_frame().select(pl.first().max().fill_null(0)).item())

    @cached_property
    def _weights(self) -> pl.Series:
        # Someone with one friend is nobody's mutual friend; the clip only avoids 1 / ln 1.
        weight = WEIGHTS[self.score](col("degree").clip(2).cast(pl.Float64)) * float(self._unit)
        return self.degrees.to_frame("degree").select(weight.cast(pl.UInt64)).to_series()
