"""All the claims of an output against the right answer: a judge for each kind of task."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import polars as pl
from polars import col

from fof_core.marking.forms import Claims, Form
from fof_core.marking.problems import (
    IS_SOUND,
    called,
    checked,
    flagged,
    gathered,
    without_repeats,
)
from fof_core.marking.truth import Truth
from fof_core.network.id_lists import ID, all_ids, packed
from fof_core.options import Assignment, Pairs, Task

_USUAL_TOP = 10
_IN_ORDER = {"a": pl.min_horizontal("a", "b"), "b": pl.max_horizontal("a", "b")}
_SCOPES: dict[Pairs, pl.Expr] = {
    "all": col("a").is_not_null(),
    "friends": col("are_friends"),
    "strangers": ~col("are_friends"),
}


@dataclass(frozen=True, eq=False)
class Case:
    """One reading of an output, and what it is held against."""

    form: Form
    claims: Claims
    truth: Truth
    assignment: Assignment
    people: list[int]
    named_pairs: list[tuple[int, int]]
    """Those of the assignment, as ids in order."""

    def judged(self) -> "Judgement":
        return _JUDGES[self.form.task](self)

    def with_items(self, items: pl.DataFrame) -> "Case":
        return replace(self, claims=replace(self.claims, items=items))

    def asked_for(self, due: pl.DataFrame) -> pl.Series:
        if not self.people and not self.named_pairs:
            return pl.repeat(True, due.height, eager=True)
        is_asked = due["a"].is_in(self.people)
        if self.form.task in ("common", "pair-counts"):
            named = pl.Series([a * 2**32 + b for a, b in self.named_pairs], dtype=pl.UInt64)
            is_named = packed(due["a"], due["b"]).is_in(named.implode())
            is_asked |= due["b"].is_in(self.people) | is_named
        return is_asked


@dataclass(frozen=True, eq=False)
class Judgement:
    found: pl.DataFrame
    """As `problems.FOUND`."""
    answered: int
    """People or pairs who have an answer in the output."""
    top: int | None = None
    pairs: Pairs = "all"
    weakest: int = 0
    """The least count among the pairs in the output."""
    is_misread: bool = False


def says_nothing(items: pl.DataFrame, form: Form) -> pl.Series:
    """Unless it is a suggestion, a claim of nothing is as good as no line."""
    sizes = [col("count")] * ("count" in items) + [col("names").list.len()] * ("names" in items)
    is_empty = col("stray").is_null() & (form.task != "suggestions")
    return items.select(pl.all_horizontal(is_empty, *(size == 0 for size in sizes))).to_series()


def _answers(case: Case) -> pl.DataFrame:
    return case.claims.items.filter(~says_nothing(case.claims.items, case.form))


def _rankings(case: Case) -> Judgement:
    items, truth = _with_plain_ranks(case.claims), case.truth
    by_name = case.assignment.ties == "name"
    stated = case.assignment.top
    top = None if stated == "all" else stated or _apparent_top(items, truth)
    due = truth.top(top)
    due = due.with_columns(merit=truth.merit(due["right"]))
    lists = due.group_by("a").agg(length=pl.len(), floor=col("merit").min())
    rows = _without_strays_of_a_list(checked(items, truth, "strangers", due), case.form)
    rows = without_repeats(rows, packed(rows["a"], rows["b"]))
    rows = rows.with_columns(merit=truth.merit(rows["right"]))
    rows = rows.join(lists, "a", "left", maintain_order="left")
    rows = flagged(
        rows, "outranked", col("place").is_null() if by_name else col("merit") < col("floor")
    )
    if "rank" in rows:
        ranks = rows.join(
            due.select("a", "rank", due="merit"), ["a", "rank"], "left", maintain_order="left"
        )
        rows = flagged(rows, "rank", ranks["due"].ne_missing(rows["merit"]))

    sound = rows.filter(IS_SOUND).sort("a", maintain_order=True)
    goes_on = col("a") == col("a").shift()
    sound = flagged(sound, "order", goes_on, col("merit") > col("merit").shift())
    if by_name:
        is_level = col("merit") == col("merit").shift()
        sound = flagged(sound, "tie", goes_on, is_level, col("b") < col("b").shift())
    sound = flagged(sound, "too long", _turn() >= col("length"))

    # Of those who tie with the last, any will do: they are missed only where a list is short.
    given = rows.group_by("a").agg(given=pl.len())
    absent = due.filter(~_is_claimed(due, rows) & case.asked_for(due))
    absent = absent.join(lists, "a").join(given, "a", "left").sort("a", "rank")
    is_short = _turn() < col("length").cast(pl.Int64) - col("given")
    left_out = absent.filter(
        col("given").is_not_null(), is_short | (col("merit") > col("floor")) | by_name
    )
    own_lines = case.claims.owners.filter(col("a").is_unique()) if _has_lists(items) else None
    no_line = absent.filter(col("given").is_null(), _turn() == 0).select("a")
    if own_lines is not None:
        left_out = left_out.join(own_lines, "a", "left", maintain_order="left")
    found = gathered(rows, sound, called(left_out, "left out"), called(no_line, "no line"))
    return Judgement(found, given.height, top=top)


def _with_plain_ranks(claims: Claims) -> pl.DataFrame:
    """Ranks may start at 0. Numbers that only count each person's suggestions are no counts."""
    items = claims.items
    if "rank" in items:
        is_from_zero = (items["rank"] == 0).sum() * 2 > items["a"].n_unique()
        return items.with_columns(col("rank") + int(is_from_zero))
    if "count" not in items or claims.speaks_of_counts:
        return items
    start = col("count").cast(pl.Int64) - _turn()
    are_ranks = ((start == 0).all() | (start == 1).all()) & (_turn() > 0).any()
    return items.drop("count") if items.select(are_ranks).item() else items


def _apparent_top(items: pl.DataFrame, truth: Truth) -> int | None:
    """The length at which lists are cut, if that leaves fewer at fault than no cut does."""
    lengths = items.group_by("a").agg(length=col("b").n_unique())
    if lengths.is_empty():
        return _USUAL_TOP
    possible = truth.top(max(lengths["length"]) + 1).group_by("a").agg(possible=pl.len())
    cut = lengths.join(possible, "a").filter(col("length") < col("possible"))
    if cut.is_empty():
        return None
    top: int = max(cut["length"].mode())
    as_cut, longer = (cut["length"] == top).sum(), (lengths["length"] > top).sum()
    # One short list among several is more likely a slip than a cut, unless it is the usual one.
    is_believable = as_cut > 1 or top == _USUAL_TOP or lengths.height == 1
    return top if is_believable and as_cut > longer else None


def _has_lists(items: pl.DataFrame) -> bool:
    return bool(items["row"].is_duplicated().any())


def _without_strays_of_a_list(rows: pl.DataFrame, form: Form) -> pl.DataFrame:
    """A ranking is on one line or, a suggestion a line, in one file. The best piece counts."""
    piece, problem = ("row", "second line") if _has_lists(rows) else ("part", "scattered")
    if "r" in form.item or rows.select("a", piece).n_unique() == rows["a"].n_unique():
        return rows
    pieces = rows.group_by("a", piece).agg(sound=IS_SOUND.sum(), faults=(~IS_SOUND).sum())
    best = pieces.sort("faults", "sound", piece, descending=[False, True, False])
    best = best.unique("a", keep="first").select("a", best=piece)
    rows = rows.join(best, "a", "left", maintain_order="left")
    return flagged(rows, problem, col(piece) != col("best"))


def _pairs(case: Case) -> Judgement:
    truth, stated = case.truth, case.assignment
    items = _answers(case).with_columns(is_turned=col("a") > col("b"))
    items = items.with_columns(
        pl.when(col("b").is_not_null()).then(end).otherwise(side).alias(side)
        for side, end in _IN_ORDER.items()
    )
    scope = stated.pairs or _apparent_scope(case, items)
    rows, key = checked(items, truth, scope, truth.pairs), packed(items["a"], items["b"])
    sides = [rows.filter(is_turned=True), rows.filter(~col("is_turned").fill_null(False))]
    # Without a stated task, "a⇥b,3" both ways round is a ranking, and is judged as one.
    may_mirror = stated.task or case.form.has_pair_as_key or case.form.task == "common"
    mirrored = sides[0]["place"].is_in(sides[1]["place"].implode()).sum() * 3 > rows.height
    due = truth.pairs
    is_due = due.select(_SCOPES[scope]).to_series() & case.asked_for(due)
    if scope == "friends":
        is_due &= _is_answerable(due, rows, truth)
    if mirrored and may_mirror:
        sides = [without_repeats(side, packed(side["a"], side["b"])) for side in sides]
    else:
        sides = [without_repeats(rows, key)]
    absent = pl.concat([due.filter(is_due & ~_is_claimed(due, side)) for side in sides])
    problem = "no list" if case.form.task == "common" else "no pair"
    weakest = rows.select(col("right").min().fill_null(0)).item()
    found = gathered(*sides, called(absent, problem))
    return Judgement(
        found, key.n_unique(), pairs=scope, weakest=weakest, is_misread=mirrored and not may_mirror
    )


def _apparent_scope(case: Case, items: pl.DataFrame) -> Pairs:
    if case.named_pairs:
        return "all"
    if items.is_empty():  # it has only empty lists, which tell as much
        items = case.claims.items
    friends = int(case.truth.are_friends(items["a"], items["b"]).sum())
    strangers = items.height - friends
    due = case.truth.pairs.filter(case.asked_for(case.truth.pairs))["are_friends"]
    few = max(items.height // 10, 1)
    # A kind of pair was not asked for if the output has few of them, and lacks most.
    if strangers <= few and friends > strangers and strangers * 2 < (~due).sum():
        return "friends"
    is_filtered = friends <= few and strangers > friends and friends * 2 < due.sum()
    return "strangers" if is_filtered or case.form.task == "pair-counts" else "all"


def _is_answerable(due: pl.DataFrame, rows: pl.DataFrame, truth: Truth) -> pl.Series:
    """A job that intersects lists has no line for two of whom one does not list the other."""
    places = due["are_friends"].arg_true()
    a, b = due["a"].gather(places), due["b"].gather(places)
    one_way = places.filter(~(truth.has_in_common(a, b) & truth.has_in_common(b, a)))
    everybody = pl.repeat(True, due.height, eager=True)
    has_them = one_way.is_in(rows["place"].implode()).sum() * 2 > len(one_way)
    return everybody if has_them else everybody.scatter(one_way, False)


def _inverted_lists(case: Case) -> Judgement:
    truth = case.truth
    rows = checked(_answers(case), truth, "all")
    people = all_ids(len(truth.routes.onward)) if truth.people is None else truth.people
    due = people.filter(truth.routes.degrees.gather(people) > 0).to_frame("a")
    absent = due.filter(case.asked_for(due), ~col("a").is_in(rows["a"].implode()))
    found = gathered(without_repeats(rows, rows["a"]), called(absent, "no list"))
    return Judgement(found, rows["a"].n_unique())


def _is_claimed(due: pl.DataFrame, rows: pl.DataFrame) -> pl.Series:
    places = rows["place"].drop_nulls().unique()
    return pl.repeat(False, due.height, eager=True).scatter(places.sort(), True)


def _turn() -> pl.Expr:
    """A row's place among those of its person, who are together."""
    place = pl.int_range(pl.len(), dtype=ID)
    return place - (place * col("a").ne_missing(col("a").shift())).cum_max()


_JUDGES: dict[Task, Callable[[Case], Judgement]] = {
    "suggestions": _rankings,
    "common": _pairs,
    "pair-counts": _pairs,
    "inverted-lists": _inverted_lists,
}
