"""Why an output is wrong. A cause is named only if the output is right once it is allowed for."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

import polars as pl
from polars import col

from fof_core.marking.judging import Case, Judgement
from fof_core.marking.problems import PROBLEMS, checked
from fof_core.marking.truth import Truth
from fof_core.network import Routes
from fof_core.network.id_lists import all_ids
from fof_core.phrases import counted
from fof_core.pipelines import all_mistakes

_PEOPLE_TRIED = 100
_MISSING = [problem for problem, (fault, _) in PROBLEMS.items() if fault == "missing"]
_PAIRS = {"all": "all pairs", "friends": "pairs of friends", "strangers": "pairs of strangers"}


@dataclass(frozen=True)
class Cause:
    title: str
    sentence: str
    mistake: str | None = None
    """Its name, if a pipeline can be broken in this way."""

    @classmethod
    def known(cls, name: str, how: str = "Likely") -> "Cause":
        mistake = all_mistakes()[name][1]
        return cls(mistake.title, f"{how} mistake: {mistake.title.lower()}. {mistake.cause}", name)


def cause_of(
    case: Case,
    judgement: Judgement,
    without_last: Callable[[], list[Routes]],
    one_sided: Callable[[], Routes] | None,
) -> Cause | None:
    """`without_last` gives the routes that an off-by-one loop may follow, and `one_sided` those of
    a job that does not turn pairs round."""
    found = judgement.found
    if found.is_empty():
        return None
    part = _some_people(case, judgement)
    faults = part.judged().found.height
    for cause, allowed_for in _guesses(part, judgement, without_last, one_sided):
        if faults and allowed_for.judged().found.height * 10 <= faults:
            return cause
    return _from_the_pattern(part, judgement) or _from_what_is_missing(case, judgement)


def _some_people(case: Case, judgement: Judgement) -> Case:
    """On a large network, causes are tried on some people at fault and some others."""
    items, is_paired = case.claims.items, case.form.task in ("common", "pair-counts")
    everybody = all_ids(len(case.truth.routes.friends))
    people = (
        pl.concat(
            some.gather_every(len(some) // _PEOPLE_TRIED + 1).alias("a")
            for some in (judgement.found["a"].drop_nulls().unique().sort(), everybody)
        )
        .unique()
        .sort()
    )
    owner = pl.min_horizontal("a", "b") if is_paired else col("a")
    assignment = replace(case.assignment, pairs=judgement.pairs) if is_paired else case.assignment
    part = replace(case, truth=Truth(case.truth.routes, people), assignment=assignment)
    return part.with_items(items.filter(owner.is_in(people.implode())))


def _guesses(
    case: Case,
    judgement: Judgement,
    without_last: Callable[[], list[Routes]],
    one_sided: Callable[[], Routes] | None,
) -> Iterator[tuple[Cause, Case]]:
    items, truth, stated = case.claims.items, case.truth, case.assignment
    problems = set(judgement.found["problem"].unique())

    def following(routes: Routes) -> Case:
        return replace(case, truth=Truth(routes, truth.people))

    if one_sided and items.height:
        sentence = (
            "The input has each friendship once, and this follows it in that direction only. Emit "
            "each both ways. If one way was meant, count them as written, with --one-way or on the "
            "Data page."
        )
        yield Cause("One direction only", sentence), following(one_sided())
    if stated.ties == "name":
        sentence = "It is right but for the ties, which should go by name, and numbers by value."
        yield (
            Cause("Ties in another order", sentence),
            replace(case, assignment=replace(stated, ties="any")),
        )
    if stated.top:
        loosened = replace(case, assignment=replace(stated, top=None))
        top = loosened.judged().top
        what = f"the top {top} of each ranking" if top else "each whole ranking"
        asked = "all suggestions were" if stated.top == "all" else f"the top {stated.top} was"
        if (top or "all") != stated.top:
            yield Cause("Cut at another length", f"It is {what}, but {asked} asked for."), loosened
    if "friends" in problems and case.form.task != "common":
        nobody = truth.routes.friends.list.head(0)
        yield Cause.known("no-filter"), following(replace(truth.routes, friends=nobody))
    for pairs in ("all", "friends", "strangers") if stated.pairs else ():
        if pairs != stated.pairs and items.height:
            sentence = f"It is right for {_PAIRS[pairs]}, not for {_PAIRS[judgement.pairs]}."
            yield (
                Cause("Other pairs", sentence),
                replace(case, assignment=replace(stated, pairs=pairs)),
            )
    if "count" in problems and (items["count"] % 2 == 0).all():
        sentence = "Every count is double: each pair is probably emitted in both orders."
        yield (
            Cause("Counts doubled", sentence),
            case.with_items(items.with_columns(col("count") // 2)),
        )
    if problems & {"order", "outranked"}:
        yield Cause.known("text-sort"), replace(case, truth=replace(truth, ranks_as_text=True))
        sentence = "The lists are in ascending order; most mutual friends should come first."
        yield Cause("Ascending order", sentence), case.with_items(items.reverse())
    if judgement.found["a"].n_unique() > 1 and items.height:
        for routes in without_last():
            yield Cause.known("off-by-one"), following(routes)


def _from_the_pattern(case: Case, judgement: Judgement) -> Cause | None:
    """For mistakes whose effect depends on the order of the input, or on its splits."""
    found, items = judgement.found, case.claims.items
    if "b" not in items:
        return None
    if (found["problem"] == "scattered").all() and found["a"].n_unique() > 1:
        return Cause.known("whole-key-hashed")
    is_slipped_through = (col("problem") == "friends") & (col("right") >= col("count").fill_null(1))
    are_several = found.n_unique(["a", "b"]) > 1 and case.form.task != "common"
    if are_several and found.select(is_slipped_through.all()).item():
        return Cause.known("reducer-as-combiner", "Possible")
    rows = checked(items, case.truth, "all").with_columns(is_turned=col("a") > col("b"))
    ends = col("a", "b")
    if case.form.task != "suggestions":
        rows = rows.with_columns(a=pl.min_horizontal(ends), b=pl.max_horizontal(ends))
    if "count" not in rows and "names" not in rows:
        pairs = rows.group_by(ends).agg(pl.len(), col("right").first())
        is_split = pairs.select(((col("len") <= 2) & (col("len") <= col("right"))).all()).item()
        return Cause.known("unordered-key") if is_split and (pairs["len"] > 1).sum() > 1 else None
    size = col("count") if "count" in rows else col("names").list.len()
    pairs = rows.group_by(ends).agg(pl.len(), col("right").first(), size=size.sum())
    is_split = (pairs["len"] > 1).any() and (pairs["size"] == pairs["right"]).all()
    if is_split and rows["is_turned"].n_unique() == 1:
        sentence = "A pair has several lines, which together are right: they were never grouped."
        return Cause("Not grouped", sentence)
    return Cause.known("unordered-key") if is_split else None


def _from_what_is_missing(case: Case, judgement: Judgement) -> Cause | None:
    found = judgement.found
    if not found["problem"].is_in(_MISSING).all():
        return None
    if not judgement.answered:
        return Cause("Nothing written", "The output holds no answer at all.")
    is_paired = case.form.task in ("common", "pair-counts")
    if (
        is_paired
        and found.height > judgement.answered
        and (found["right"] <= judgement.weakest).all()
    ):
        return Cause(
            "Only the strongest pairs",
            f"It is the top of a ranking: the {counted(judgement.answered, 'pair')} with most in "
            "common. The other pairs are missing.",
        )
    is_open = not case.people and not case.named_pairs and found.height > judgement.answered
    option = "--pair" if is_paired else "--person"
    mend = f" If only these were set, name them ({option}, or “Only for” in the dashboard)."
    return Cause("Incomplete", "It is right as far as it goes." + mend * is_open)
