"""An answer that is written unlike the names may mean nobody."""

import polars as pl
from polars import col

from fof_core.options import Reading
from fof_core.phrases import listed, quoted
from fof_core.reading.grid import NO_ANSWER, NUMBER
from fof_core.reading.guess.blanks import ENDS_SMALL
from fof_core.reading.guess.checks.result import Result, as_it_is
from fof_core.reading.report import Choice, UnclearError
from fof_core.reading.twins import lacking

_NO_NAME = rf"{ENDS_SMALL}|^\d*\W+$"


def are_written_as_names(result: Result) -> None:
    odd = _whole_answers(result) if result.table.body.is_exact else _uncapitalised(result)
    if len(odd := pl.concat([odd, _words_among_numbers(result)])):
        raise UnclearError(
            f"{result.where(odd[0])} is written unlike the names. It could mean "
            f"nobody{f', and so could {listed([*map(quoted, odd[1:])])}' * (len(odd) > 1)}.",
            Choice("It means no answer", Reading(blanks=(*(result.reading.blanks or ()), *odd))),
            as_it_is("It is a person"),
        )


def _uncapitalised(result: Result) -> pl.Series:
    """Such as "idk" or "was ill", in a class whose names have capitals."""
    people, small = result.people, rf"{_NO_NAME}|^\p{{Ll}}"
    if not result.is_a_class or people.str.contains(small).sum() * 10 >= len(people):
        return people.clear()
    is_odd = result.outsiders.str.contains(_NO_NAME)
    return lacking(result.outsiders.filter(is_odd), result.outsiders.filter(~is_odd))


def _words_among_numbers(result: Result) -> pl.Series:
    """A few that each stand once, in the person's column. A word with many ties is an ego."""
    words = result.names.filter(~result.names.str.contains(NUMBER))
    are_few = 0 < len(words) < min(len(result.names) / 5, 10) and not result.table.body.is_exact
    if not are_few or result.mentions(words) > len(words):
        return words.clear()
    listing = result.rows.drop_nulls("friend")["person"].unique().cast(pl.String)
    return words.filter(words.is_in(listing.implode()))


def _whole_answers(result: Result) -> pl.Series:
    """In a mapping any item may be a name, but hardly a "none" that is all of its lists."""
    words = result.rowless.filter(result.rowless.str.contains(NO_ANSWER))
    if words.is_empty():
        return words
    in_company = result.rows.filter(col("line").is_duplicated())["friend"].unique()
    return words.filter(~words.is_in(in_company.cast(pl.String).implode()))
