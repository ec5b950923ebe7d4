"""People write "none" for no friend, and programs pad a short row with NA or a code."""

import re

import polars as pl
from polars import col

from fof_core.options import Reading
from fof_core.phrases import listed, quoted
from fof_core.reading.grid import MISSING, NO_ANSWER, NUMBER, TEXT, distinct
from fof_core.reading.guess.profiles import CODE_FOR_NOBODY
from fof_core.reading.parse import as_whole_numbers
from fof_core.reading.report import Choice, UnclearError
from fof_core.reading.twins import lacking, twin_key

NOBODY = f"{NO_ANSWER}|^(and|&)$"
_SHAPES_OF_CODES = (r"^\d+$", r"^-\d+$", r"^[A-Za-z]$")
ENDS_SMALL = r"(^| )[\p{Ll}'’]+[.!?]*$"
TWO_CAPITALS = "^[A-Z]{2}$"
_ALSO_NAMES = ("Na", "Nil")
_MISSING_VALUES = (*MISSING, "NA", "N/A", "#N/A", "NULL", "null", "\\N")
_FEWEST_NAMES = 20
_NAMES_JUDGED = 500


def blanks_among(
    friends: pl.DataFrame, people: pl.Series, stated: Reading, *, is_form: bool, is_padded: bool
) -> tuple[str, ...]:
    """Once any are stated, nothing is asked."""
    names = distinct(friends["text"])
    everybody = pl.concat([people, names]).unique()
    words = everybody.filter(~everybody.str.contains(NUMBER))
    is_numbered = len(words) < len(everybody) and words.str.contains(NO_ANSWER).all()
    blanks = set(words) if is_numbered else set()
    are_few = not is_numbered and 0 < len(words) < min(len(everybody) / 5, 10)
    strays = set(words) if are_few and not words.is_in(people.implode()).any() else set()
    strays = strays if len(strays) < len(names) else set()  # or they are one of two sides
    doubted = set(strays)
    if stated.layout != "lists":
        doubted.update(name for name in lone_missing_value(words) if name in people)

    has_row = names.is_in(people.implode()) | as_whole_numbers(names).is_in(people.implode())
    rowless = names.filter(~has_row)
    blanks.update(_joined_of_blanks(rowless))
    # Where nearly all who are listed have a row, any other name that fills many rows is suspect.
    is_closed = is_padded and len(rowless) * 4 <= len(names)
    shapes = [shape for shape in _SHAPES_OF_CODES if not people.str.contains(shape).any()]
    longest = max(people.str.len_chars().unique(), default=0)
    suspects = rowless.filter(rowless.str.contains(f"{NOBODY}|{CODE_FOR_NOBODY}"))
    suspects = pl.concat([suspects, rowless.head(_NAMES_JUDGED * is_closed)]).cast(TEXT)
    friends = friends.with_columns(ends_line=col("line").ne_missing(col("line").shift(-1)))
    uses = friends.filter(col("text").is_in(suspects.implode())).group_by("text")
    counts = uses.agg(pl.len(), col("line").n_unique(), col("ends_line").sum())
    for name, count, lines, ends in counts.iter_rows():
        is_code, is_twice_on_a_line = bool(re.match(CODE_FOR_NOBODY, name)), count > lines
        is_in_most_rows = max(ends * 2, lines * 1.1) > len(people) > 4
        is_unlike = any(re.match(shape, name) for shape in shapes)
        is_frequent = count > 1 and (is_code or count > lines + 1 or is_in_most_rows)
        is_plain_code = is_code and (is_unlike or (count > 1 and len(name) > longest))
        is_both = may_be_a_name_too(name, count, is_form=is_form)
        if name == "NA" and count > 1 and not is_padded and people.str.contains(TWO_CAPITALS).all():
            doubted.add(name)
        elif means_no_answer(name, count, is_form=is_form, is_padded=is_padded) or (
            (is_code or is_both) and is_twice_on_a_line
        ):
            blanks.add(name)
        elif is_plain_code or is_both or (is_closed and (is_unlike or is_frequent)):
            doubted.add(name)
    phrases = _phrases(friends, people, rowless) if is_padded else {}
    for phrase in blanks_in(pl.Series([*phrases], dtype=pl.String), stated):
        blanks.update(phrases[phrase])
    if stated.blanks is None and (odd := sorted(doubted - blanks)):
        raise question(odd, sorted(blanks), is_among_numbers=odd[0] in strays)
    return (
        *dict.fromkeys(
            [*stated.blanks_with(sorted(blanks)), *spellings_of_stated(stated, rowless)]
        ),
    )


def _joined_of_blanks(names: pl.Series) -> pl.Series:
    """As "NULL NULL" is, of the columns for a first and a last name."""
    half = names.str.extract(r"^(\S+) ")
    is_blank = half.str.contains(f"{NOBODY}|{CODE_FOR_NOBODY}") & ~half.is_in(_ALSO_NAMES)
    return names.filter(is_blank & (names == half + " " + half))


def lone_missing_value(names: pl.Series) -> set[str]:
    """Where pairs are written both ways, even a program's NA has rows. Among other capitals, or
    other such words, it is a name."""
    alike = names.filter(names.is_in(_MISSING_VALUES) | names.str.contains(TWO_CAPITALS))
    is_alone = len(alike) == 1 and len(names) > _FEWEST_NAMES
    return {*alike} & {*_MISSING_VALUES} if is_alone else set()


def question(odd: list[str], sure: list[str], *, is_among_numbers: bool = False) -> UnclearError:
    first, *more = map(quoted, odd)
    why = "is how programs write a missing value" if odd[0] in _MISSING_VALUES else "has no row"
    return UnclearError(
        f"{first} {'is a word among numbers, and ' * is_among_numbers}{why}. It could "
        f"mean nobody{f', and so could {listed(more)}' * bool(more)}."
        + " If it belongs to a heading, delete that whole line."
        * is_among_numbers,
        Choice("It means no answer", Reading(blanks=(*sure, *odd))),
        Choice("It is a person", Reading(blanks=(*sure,))),
    )


def _phrases(friends: pl.DataFrame, people: pl.Series, rowless: pl.Series) -> dict[str, list[str]]:
    """Whole answers of several words, such as "no one", and the pieces that they were cut into."""
    last_pieces = rowless.filter(rowless.str.contains(ENDS_SMALL)).cast(TEXT)
    if last_pieces.is_empty():
        return {}
    lines = friends.filter("ends_line", col("text").is_in(last_pieces.implode()))["line"]
    pieces = friends.filter(col("line").is_in(lines.implode()))
    strangers = lacking(distinct(pieces["text"]), people)
    text = col("text").cast(pl.String)
    answers = pieces.filter(text.is_in(strangers.implode()).all().over("line")).group_by("line")
    found = answers.agg(text)["text"].sort().to_list()
    return {" ".join(own): own for own in found if " " in " ".join(own)}


def blanks_in(cells: pl.Series, stated: Reading) -> tuple[str, ...]:
    """Those that name nobody as a whole, whatever marks they hold."""
    texts = distinct(cells)
    own = stated.blanks_with(texts.filter(texts.str.contains(NO_ANSWER)))
    return (*(blank for blank in own if blank in texts), *spellings_of_stated(stated, texts))


def spellings_of_stated(stated: Reading, names: pl.Series) -> pl.Series:
    """The blank "sick" covers "Sick.", and 99 covers 99.0. But NA does not cover Na."""
    unusual = [blank for blank in stated.blanks or () if blank and not re.match(NOBODY, blank)]
    if not unusual:
        return names.clear()
    own, theirs = (
        pl.select(twin_key(pl.lit(as_whole_numbers(each)))).to_series()
        for each in (names, pl.Series(unusual))
    )
    return names.filter(own.is_in(theirs.implode())).sort()


def means_no_answer(name: str, uses: int, *, is_form: bool, is_padded: bool = False) -> bool:
    """For a name that has no row. A word that comes just once in a plain list may be a name."""
    is_expected = is_form and (name != "NA" or is_padded)
    is_word = bool(re.match(NOBODY, name)) and name not in _ALSO_NAMES
    return is_word and (is_expected or uses > 1 or not name.isalpha())


def may_be_a_name_too(name: str, uses: int, *, is_form: bool) -> bool:
    """It would mean no answer, if people were not called so."""
    return name in _ALSO_NAMES and (is_form or uses > 1)
