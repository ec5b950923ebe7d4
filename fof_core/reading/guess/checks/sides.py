"""Those who have rows and those who are listed are the same sort of people."""

import polars as pl
from polars import col

from fof_core.phrases import quoted
from fof_core.reading import title_words
from fof_core.reading.grid import NUMBER
from fof_core.reading.guess.checks.result import ENTRIES_JUDGED, Result
from fof_core.reading.report import NoNetworkError
from fof_core.reading.twins import twin_key

_STYLES = (NUMBER, r"\d", r"\p{Ll}", r"\s", r"[@(]")
_FEWEST = 3
_AS_FRIENDS = "Read them as friends all the same"


def are_spelt_alike(result: Result) -> None:
    """Those who are listed but have no row are not just short for somebody who has one."""
    full = result.people.filter(result.people.str.contains(r"\pL\S*\s+\pL"))
    if len(full) < 2:
        return
    words = full.str.extract_all(r"[^\s,]+")
    spellings = pl.concat(
        full.to_frame("full").with_columns(key=twin_key(pl.lit(spelling)))
        for spelling in (words.list.first(), words.list.reverse().list.join(" "))
    )
    rowless = _lacking(result.friends, result.people).to_frame("name")
    short = rowless.with_columns(key=twin_key(col("name"))).join(
        spellings.unique("key", keep="first"), "key", maintain_order="left"
    )
    if short.height > max(rowless.height / 2, 1):
        raise NoNetworkError(
            f"{result.where(short['name'][0])} has no row, and may mean "
            f"{quoted(short['full'][0])}. Write each person the same way everywhere.",
            result.as_it_is("They are different people"),
        )


def are_one_population(result: Result) -> None:
    """Names that are written in a way of their own, and keep to one side, are no people."""
    if result.is_called_ties:
        return
    ties = result.rows.drop_nulls("friend")
    ties = ties.gather_every(ties.height // ENTRIES_JUDGED + 1)
    people, friends = (ties[side].cast(pl.String) for side in ("person", "friend"))
    found = _unlike(people, result.friends) or _unlike(friends, result.people)[::-1]
    if found:
        raise NoNetworkError(
            f"Names such as {quoted(found[0])} have rows, and names such as {quoted(found[1])} "
            "are listed. They seem to be different sorts of things, not friends.",
            result.as_it_is(_AS_FRIENDS),
        )


def _unlike(mentions: pl.Series, others: pl.Series) -> tuple[str, ...]:
    """A name of each, if a fifth of the `mentions` are written as hardly any `others` are."""
    judged = others.gather_every(len(others) // ENTRIES_JUDGED + 1)
    least = max(len(mentions) / 5, _FEWEST)
    for style in _STYLES:
        has_it = judged.str.contains(style)
        is_usual = has_it.sum() * 2 > len(judged)
        usual = judged.filter(has_it == is_usual)
        odd = mentions.filter(mentions.str.contains(style) != is_usual)
        if len(usual) >= max(0.9 * len(judged), _FEWEST) and len(odd) >= least:
            odd = _lacking(odd, others)
            if len(odd) >= least and odd.n_unique() > 1:
                return odd[0], usual[0]
    return ()


def _lacking(names: pl.Series, others: pl.Series) -> pl.Series:
    """Those that are not among the others, in any spelling."""
    is_there = twin_key(pl.lit(names)).is_in(twin_key(pl.lit(others)).implode())
    return names.filter(~pl.select(is_there).to_series())


def are_no_facts(result: Result) -> None:
    """A column of flags, classes or surnames gives each person one value, which has no row."""
    people, friends = result.people, result.friends
    if len(people) < _FEWEST or result.table.body.lists_are_marked or result.is_called_ties:
        return
    titles = list(result.table.titles.values())
    is_flag = friends.head(3).to_list() == ["0", "1"] and len(people) > 5
    is_one_each = len(people) == result.rows.height == result.rows["friend"].count()
    is_one_each = is_one_each and len(friends) > 1 and result.is_two_sided
    if is_flag or (is_one_each and len(friends) < len(people)):
        cause = f"Beside the people stand facts such as {quoted(friends[0])}, not friends."
    elif is_one_each and result.reading.separator == "space" and result.like(NUMBER).is_empty():
        cause = "No name comes twice, so each line could be one full name."
    elif is_one_each and len(people) > 5 and not title_words.are_person_and_friend(titles):
        cause = f"No name comes twice, so {quoted(friends[0])} could be a fact about a person."
    else:
        return
    raise NoNetworkError(cause, result.as_it_is(_AS_FRIENDS))
