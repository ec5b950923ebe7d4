"""The ways in which jobs print their output, and reading each back."""

from dataclasses import dataclass
from typing import Literal

import polars as pl
from polars import col

from fof_core.id_lists import ID, all_ids
from fof_core.network import Network
from fof_core.options import Question

Content = Literal["counts", "rankings", "listed by", "shared"]

_LINES_JUDGED = 500
_GAP = r"(?:\s*\t\s*| +)"


@dataclass(frozen=True)
class Spelling:
    title: str
    content: Content
    pattern: str
    """With the groups `pair` or `a`, and `b`, `count` or `names`."""
    joint: str = ""
    """What stands between the names of `pair`."""

    @property
    def question(self) -> Question:
        return "suggestions" if self.content in ("counts", "rankings") else "common friends"

    def parse(self, lines: pl.DataFrame, network: Network) -> pl.DataFrame:
        """Of each line that fits: `row`, `part`, ids `a` and `b`, and `count` or ids `names`."""

        def ids(names: pl.Expr) -> pl.Expr:
            return (
                names.str.strip_chars()
                .replace_strict(
                    network.names, all_ids(network.people), default=None, return_dtype=ID
                )
                .cast(ID)
            )

        # Where there are tabs, spaces belong to names.
        pattern = (
            self.pattern.replace(_GAP, r"\s*\t\s*")
            if lines["text"].str.contains("\t").any()
            else self.pattern
        )
        claims = lines.select("row", "part", col("text").str.extract_groups(f"^{pattern}$")).unnest(
            "text"
        )
        if self.joint:  # names may hold the joint too, so try every cut
            parts = col("pair").str.split(self.joint)
            claims = (
                claims.with_columns(cut=pl.int_ranges(1, parts.list.len()))
                .explode("cut")
                .drop_nulls("cut")
            )
            claims = claims.with_columns(
                a=parts.list.head("cut").list.join(self.joint),
                b=parts.list.slice(col("cut")).list.join(self.joint),
            )
        people = [side for side in ("a", "b") if side in claims]
        claims = claims.with_columns(ids(col(side)) for side in people).drop_nulls(people)
        claims = claims.unique("row", keep="first", maintain_order=True)
        if "count" in claims:
            return claims.select("row", "part", *people, col("count").cast(pl.Int64))
        names = (
            col("names").fill_null("").str.extract_all(r"[^,\s][^,]*").list.eval(ids(pl.element()))
        )
        claims = claims.select("row", "part", *people, names=names)
        return claims.filter(col("names").list.drop_nulls().list.len() == col("names").list.len())


_COUNT = r"(?<count>\d{1,15}),?"
_NAMES = rf"(?:{_GAP}(?<names>.*))?"
SPELLINGS = (
    Spelling("job 1 of tags (a_b⇥count)", "counts", rf"(?<pair>.+?){_GAP}{_COUNT}", "_"),
    Spelling("job 1 of secondary-sort (a-b-count)", "counts", rf"(?<pair>.+)-{_COUNT}", "-"),
    Spelling("job 1 of secondary-sort (a-b⇥count)", "counts", rf"(?<pair>.+?){_GAP}{_COUNT}", "-"),
    Spelling(
        "job 2 of secondary-sort (person-other:count)", "rankings", rf"(?<pair>.+):{_COUNT}", "-"
    ),
    Spelling(
        "job 2 of tags (person⇥other,count)", "rankings", rf"(?<a>.+?){_GAP}(?<b>.+),\s*{_COUNT}"
    ),
    Spelling("suggestion lists (person⇥a,b,c)", "rankings", rf"(?<a>[^\t]+?){_NAMES}"),
    Spelling("job 1 of common-friends (friend⇥a,b,c)", "listed by", rf"(?<a>[^\t]+?){_NAMES}"),
    Spelling("job 2 of common-friends (a&b⇥c,d)", "shared", rf"(?<pair>[^\t]+?){_NAMES}", "&"),
)


def likely_spellings(lines: pl.DataFrame, network: Network) -> list[Spelling]:
    """Those that fit the most lines. With numbers for names, several may."""
    if lines.is_empty():
        return [SPELLINGS[0], SPELLINGS[-1]]
    sample = lines.gather_every(max(lines.height // _LINES_JUDGED, 1))
    fits = {spelling: spelling.parse(sample, network).height for spelling in SPELLINGS}
    return [spelling for spelling, fit in fits.items() if fit and fit * 2 > max(fits.values())]
