"""A list or mapping that holds the whole result, as from `collect()`: a line for each member."""

import re
from collections.abc import Callable

import polars as pl
from polars import col

_OPENING = re.compile(r"[\[{]|(?<=Array)\(|(?<=List)\(|(?<=Map)\(")
_PIECE = r'"(?:[^"\\\n]|\\.)*"|[\[\](){},\n]|[^\[\](){},"\n]+|"'
_STRING = re.compile(r"""(?<!\\)[ub]?("(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+')""")
_NO_DATA = r"^(Out\[\d+\]:|(val )?\w+: [\w.]+\[.*?\] =)|\bdefaultdict(\()<[^,]*>,"
"""What a notebook or Scala's shell puts before a value, and the factory of a `defaultdict`."""
_LINES_ABOVE = 10
_LONGEST_LABEL = 1_000


def with_printed_lines_as_records(text: str) -> str:
    """Python shows an output's lines in quotes, with the tab escaped. A lone path is none."""

    def record(string: re.Match[str]) -> str:
        line = string[1][1:-1].removesuffix("\\n").replace("\\t", "\t")
        return f"({line})" if "\\t" in string[1] else string[0]

    are_most = sum(len(own) for own in _STRING.findall(text) if "\\t" in own) * 2 > len(
        text.strip()
    )
    return _STRING.sub(record, text) if are_most else text


def with_members_as_lines(
    lines: pl.DataFrame, names_somebody: Callable[[str], bool]
) -> pl.DataFrame:
    """`line` and `text`. What stands before the collection, or around it, must name nobody."""
    texts = lines["text"].str.replace_all(_NO_DATA, "$3")
    lines, top = lines.with_columns(texts), "\n".join(texts.head(_LINES_ABOVE))
    found = None
    for opening in _OPENING.finditer(top, 0, _LONGEST_LABEL):
        if names_somebody(top[: opening.start()]):
            break
        first = top.count("\n", 0, opening.start())
        members, rest = _members(texts.str.join("\n")[0][opening.start() :])
        if members is None or "(" in rest.partition("\n")[0] or _OPENING.search(rest):
            break
        members = members.with_columns(line=lines["line"].gather(members["line"] + first))
        found = pl.concat([lines.head(first), members, _last(lines, rest)])
        if members.height > 1:  # or its only member may be a label, and hold the rest
            break
    return lines if found is None else found


def _last(lines: pl.DataFrame, text: str) -> pl.DataFrame:
    """Those that `text` has, the first of them perhaps in part."""
    texts = pl.Series("text", text.split("\n"))
    return lines.tail(len(texts)).with_columns(texts)


def _members(text: str) -> tuple[pl.DataFrame | None, str]:
    """Of the collection that `text` starts with, each with its `line` from 0; and what follows."""
    piece = col("piece")
    steps = piece.is_in(list("[({")).cast(int) - piece.is_in(list("])}")).cast(int)
    pieces = pl.Series("piece", [text]).str.extract_all(_PIECE).explode().to_frame()
    pieces = pieces.with_columns(depth=steps.cum_sum(), line=(piece == "\n").cum_sum())
    end = next(iter((pieces["depth"] == 0).arg_true()), pieces.height)
    is_cut = (piece == ",") & (col("depth") == 1)
    members = (
        pieces[1:end]
        .with_columns(member=is_cut.cum_sum())
        .filter(~is_cut, piece.str.contains(r"\S"))
        .group_by("member", maintain_order=True)
        .agg(col("line").first(), text=piece.str.join(""), depth=col("depth").max())
    )
    # [["A", "B"], ["C"]] is one record, with its key and its value.
    is_one_record = members.height <= 2 and text[0] == "[" and (members["depth"] < 3).any()
    if is_one_record or (members["depth"] < 2).any():
        return None, ""
    return members.select("line", "text"), pieces["piece"][end + 1 :].str.join("")[0]
