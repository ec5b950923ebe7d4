"""What stands around the data in a text: comments, bullets, and programs' brackets."""

import re

import polars as pl
from polars import col

from fof_core.reading.grid import Row
from fof_core.reading.title_words import names_people
from fof_core.reading.weights import WEIGHT_KEYS, weights_of

# Also fences, the rules of a printed table, and Qualtrics's line of ids and its trial answers.
_COMMENT = (
    r"^\s*(?:[#%]|//|```|sep=.\s*$|\|[-:| ]+\|\s*$|[-+=]{4,}\s*$|.\{..ImportId"
    r"|(?:[\d/ :-]+[,\t]){2}Survey (?:Preview|Test)[,\t])"
)
_ENDS_A_CELL = r'^[#%][^"]*(""[^"]*)*"([,;\t]|$)'  # the last line of a quoted one
_MARKED_NAME = r"[#%][^\s,;|:]+"
_EDGE_ATTRIBUTES = r"""([\s,])(\{(?:['"][^'"]*['"]:.*)?\})\s*$"""
_LINK = r"^([^\s,{]+[ \t][^\s,{]+[ \t]|[^,\t{]+[,\t][^,\t{]+[,\t])(\{.*\})\s*$"
_WORD_ATTRIBUTE = r"""['"]({})['"]: ?['"]([^'"]*)['"]"""
_MOST_ATTRIBUTES = 20
_BRACKETED_LINE = r"^\s*[(\[](.*)[)\]],?\s*$"
_ITEM_MARK = r"^\s*(?:\d+[.)]|[-*•])\s+"
_BULLET = re.compile(r"\n[ \t]*[-*•][ \t]+")
_WRAPPED = re.compile(r"(?m)^[^\s:][^:\n]*:[^:\n]*+(?:(?<=,)\n[ \t][^:\n]*+$)+")
_OUTLINE = re.compile(rf"(?m)^([^\s*•#%-].*?):?[ \t]*((?:{_BULLET.pattern}.*)*)$")


def comment_test(text: str) -> pl.Expr:
    """A line that starts with # or % is a comment, unless it starts with somebody's friend."""
    if not any(
        mark in text for mark in ("#", "%", "//", "```", "sep=", "|", "---", "===", "ImportId")
    ):
        return pl.lit(False)
    friends = pl.Series([text]).str.extract_all(rf"[^\n#%] *[ \t,;|:>]{_MARKED_NAME}").explode()
    names = friends.str.extract(f"({_MARKED_NAME})$").unique()
    first_word = col("text").str.extract(rf"^\s*({_MARKED_NAME})")
    is_data = first_word.is_in(names.implode()) | col("text").str.contains(_ENDS_A_CELL)
    return col("text").str.contains(_COMMENT) & ~is_data.fill_null(False)


def unwrapping(sample: pl.Series) -> pl.Expr:
    """Takes off what every line has: "1. " or "- " before, "(…)" around, or "{…}" behind."""
    text = col("text")

    def is_usual(pattern: str) -> bool:  # a title may stand above
        found = sample.str.contains(pattern)
        return found.slice(len(found) > 2).all()

    if is_usual(_ITEM_MARK + r"[^\d\s]"):
        return text.str.replace(_ITEM_MARK, "")
    if is_usual(_BRACKETED_LINE):
        inner = text.str.replace(_BRACKETED_LINE, "$1")
        return inner.str.replace_all(r"""u?'([^']*)'|"([^"]*)\"""", '"$1$2"')
    if is_usual(_EDGE_ATTRIBUTES):
        between, attributes = (text.str.extract(_EDGE_ATTRIBUTES, group) for group in (1, 2))
        weight = attributes.map_batches(weights_of, pl.Float64).cast(pl.String)
        weight = weight.str.replace(r"\.0$", "e0")  # so that it cannot pass for a friend
        return text.str.replace(_EDGE_ATTRIBUTES, "") + (between + weight).fill_null("")
    return text


def attributes_as_columns(text: str) -> tuple[str, Row]:
    """NetworkX prints them behind each pair. Words may give the kind of a tie, so each key that has
    words gets a column. Also the titles, for which the text has no line."""
    first = re.search(r"(?m)^[^#\n].*", text[:10_000])
    found = re.findall(_WORD_ATTRIBUTE.format(r"[\w ]+"), text[:10_000])
    keys = [*dict.fromkeys(key for key, _ in found)]
    keys = [key for key in keys if key.lower() not in WEIGHT_KEYS and not names_people(key)]
    if not (keys and first and (link := re.match(_LINK, first[0]))):
        return text, {}
    lines = pl.Series([text]).str.split("\n").explode()
    if not lines.str.contains(rf"{_LINK}|^#|^\s*$").all():
        return text, {}
    printed, between = lines.str.extract(_LINK, 2), link[1][-1]
    columns = {"weight": weights_of(printed).cast(pl.String)} | {
        key: printed.str.extract(_WORD_ATTRIBUTE.format(key), 2) for key in keys[:_MOST_ATTRIBUTES]
    }
    columns = {title: cells for title, cells in columns.items() if cells.count()}
    cells = pl.concat_str(
        ['"' + own.fill_null("") + '"' for own in columns.values()], separator=between
    )
    rows = pl.select(pl.coalesce(pl.lit(lines.str.extract(_LINK, 1)) + cells, lines)).to_series()
    return rows.str.join("\n").item(), dict(enumerate(["source", "target", *columns]))


def with_wrapped_lists_joined(text: str) -> str:
    """A list that breaks after a comma goes on in the indented lines below it."""
    if ":" not in text[:10_000] or not (",\n " in text or ",\n\t" in text):
        return text
    return _WRAPPED.sub(lambda own: own[0].replace("\n", "") + "\n" * own[0].count("\n"), text)


def outline_as_lists(text: str) -> str:
    """A name with bullets below it becomes one line. Blank lines keep the numbers of the rest."""
    start = text[:10_000]
    if not any(
        block[2] and not re.search(r"[:,;\t]", block[1]) for block in _OUTLINE.finditer(start)
    ):
        return text
    if any(re.search(r"[:,;\t]", item) for item in re.findall(f"{_BULLET.pattern}(.*)", start)):
        return text  # the bullets are whole lists, under a title
    return _OUTLINE.sub(
        lambda block: block[1] + "\t" + _BULLET.sub("\t", block[2]) + "\n" * block[2].count("\n"),
        text,
    )
