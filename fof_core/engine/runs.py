"""Suggestions and common friends for everybody, or for some people, as a stream of frames."""

import polars as pl
from polars import col

from fof_core.engine import ranking
from fof_core.engine.partitions import Batches, partitions, run_in_order
from fof_core.engine.paths import PathCounter
from fof_core.engine.scoring import Scorer, require_score_applies
from fof_core.errors import UsageError
from fof_core.network import Network, Routes
from fof_core.network.eligibility import eligibility
from fof_core.network.id_lists import ID, all_ids, looked_up
from fof_core.network.people_table import PEOPLE_COLUMNS, annotated
from fof_core.options import CommonQuery, SuggestionQuery
from fof_core.pacing import Progress
from fof_core.scores import BILLION

_NAME_LIST_COLUMNS = ("via", "common_friends", "gained", "lost")
_PAIR_FILTERS = {
    "all": pl.lit(True),
    "friends": col("are_friends"),
    "strangers": ~col("are_friends"),
}


def suggestions(
    network: Network,
    query: SuggestionQuery,
    people: pl.Series | None = None,
    progress: Progress | None = None,
) -> Batches:
    """Ids: `person`, `rank`, `suggestion`, `mutual_friends` and, if asked, `score` and `via`."""
    score = query.scoring
    require_score_applies(score, network.one_way)
    routes = network.routes("suggestions")
    scorer = Scorer(score, routes.degrees)
    counter = PathCounter(
        routes,
        keep_via=query.explain or bool(score.weight),
        max_degree=query.max_degree,
        barred=network.distrusted if network.distrust.height else None,
    )
    top = query.top and min(query.top, network.people + 1)
    wanted = ~col("are_friends")
    if query.min_mutual > 1:
        wanted &= col("count") >= min(query.min_mutual, network.people)
    eligible = eligibility(network, query)
    needed = ["person", "other", "count", *["end"] * counter.keep_via]

    def suggest(part: pl.Series) -> pl.DataFrame:
        tally = counter.tally(part)
        pairs = tally.pairs.select(needed).filter(tally.pairs.select(wanted).to_series())
        if eligible:
            pairs = pairs.filter(eligible.allows(part.gather(pairs["person"]), pairs["other"]))
        if score.is_count:
            pairs = ranking.count_contenders(pairs, top) if top else pairs
            pairs = ranking.ranked(pairs, pairs["count"], top)
        else:
            pairs = pairs.with_columns(score=scorer.billionths(tally, pairs, part))
            pairs = ranking.score_contenders(pairs, top) if top else pairs
            pairs = ranking.ranked(pairs, pairs["score"].rank("dense"), top)
        result = pairs.select(
            part.gather(pairs["person"]).alias("person"),
            "rank",
            suggestion="other",
            mutual_friends="count",
        )
        if not score.is_count:
            result = result.with_columns(score=(pairs["score"] / BILLION).round(9))
        return result.with_columns(via=tally.go_betweens(pairs)) if query.explain else result

    return run_in_order(suggest, _partitions(network, counter, people), progress)


def common_friends(
    network: Network,
    query: CommonQuery,
    people: pl.Series | None = None,
    progress: Progress | None = None,
) -> Batches:
    """Frames of `person_a` (one of `people`), a later `person_b`, `count` and `common_friends`."""
    routes = network.routes("common friends")
    counter = PathCounter(routes, keep_via=True, max_degree=query.max_degree, each_pair_once=True)

    def list_shared(part: pl.Series) -> pl.DataFrame:
        tally = counter.tally(part)
        pairs = tally.pairs.filter(col("count") > 0, _PAIR_FILTERS[query.pairs])
        return pl.DataFrame(
            {
                "person_a": part.gather(pairs["person"]),
                "person_b": pairs["other"],
                "count": pairs["count"],
                "common_friends": tally.go_betweens(pairs),
            }
        )

    return run_in_order(list_shared, _partitions(network, counter, people), progress)


def suggestions_for(network: Network, query: SuggestionQuery, person: int) -> pl.DataFrame:
    return pl.concat(suggestions(network, query, pl.Series([person], dtype=ID)))


def common_friends_of(
    network: Network, a: int, b: int, max_degree: int | None = None
) -> pl.DataFrame:
    """The row of one pair, even if they share nobody."""
    if a == b:
        raise UsageError("Common friends need two different people.")
    common = shared(network.routes("common friends"), a, b, max_degree)
    row = {"person_a": [min(a, b)], "person_b": [max(a, b)], "count": [len(common)]}
    return pl.DataFrame(row).cast(ID).with_columns(common_friends=common.implode())


def shared(routes: Routes, a: int, b: int, max_degree: int | None = None) -> pl.Series:
    """The go-betweens of two people."""
    own: pl.Series = routes.go_betweens[a]
    common = own.filter(own.is_in(routes.go_betweens[b].implode()))
    return (
        common if max_degree is None else common.filter(routes.degrees.gather(common) <= max_degree)
    )


def for_users(network: Network, ids: pl.DataFrame) -> pl.DataFrame:
    """With names, and with what a table of people says of them."""
    return annotated(network, with_names(network, ids))


def with_names(network: Network, ids: pl.DataFrame) -> pl.DataFrame:
    return ids.with_columns(
        *(network.names.gather(ids[c]).alias(c) for c in PEOPLE_COLUMNS if c in ids),
        *(looked_up(ids[c], network.names) for c in _NAME_LIST_COLUMNS if c in ids),
    )


def _partitions(
    network: Network, counter: PathCounter, people: pl.Series | None
) -> list[pl.Series]:
    people = all_ids(network.people) if people is None else people
    return partitions(counter, people)
