"""A line as its names and numbers, and the gaps between them. No mark has a meaning of its own."""

import json
from dataclasses import dataclass
from functools import cached_property

import polars as pl
from polars import col

from fof_core.network import Network
from fof_core.network.id_lists import ID, all_ids

NEGATIVE = r"([\t(\[{,=] *|: +)-(\d)"
"""Elsewhere, a dash before a number only parts it from a name."""
_STAND_IN = "\ue000"
_MINUS = "\N{MINUS SIGN}"
_LETTER = rf"\p{{L}}\p{{N}}\p{{M}}{_STAND_IN}{_MINUS}"
_WORD, _GAP = f"[{_LETTER}]+", f"[^{_LETTER}]"
_COMMA = r"""['"]?, ?['"]?"""
KEY_AND_LIST = rf"^{_GAP}*{_WORD}[^,{_LETTER}]+{_WORD}({_COMMA}{_WORD})+{_GAP}*$"
_START, _END = "\x02", "\x03"
_FEWEST_LINES_FOR_A_HABIT = 3
_USUAL_WORDS = """
    set hashset treeset frozenset list arraylist array arraybuffer arrayseq wrappedarray
    compactbuffer listbuffer vector seq map row counter id key value user users userid
    person people pair friend friends mutual common count rank recommendation recommendations
    suggestion suggestions of for and with have has are is in tab
""".split()


@dataclass(frozen=True, eq=False)
class Tokenizer:
    network: Network

    def plain(self, lines: pl.Series, filler: list[str]) -> pl.Series:
        """Each name is now one word, and `filler` is gone."""
        awkward = self._spellings.filter(col("word") != col("spelling"))
        lines = lines.str.replace_all(f"[{_START}{_END}]", ",")  # Hive parts its lists so
        lines = lines.str.replace_all(r"""(^|[(\[{,\s])[ub](['"][^,\s)\]])""", "$1$2")  # u'Ann'
        lines = lines.str.replace_all(r"\bnp\.\w+\(([^()]*)\)", "$1")  # np.int64(8)
        fields = lines.str.replace_all(r"(Row\(|, )\w+=", "$1")  # Row(user_a=…)
        lines = fields.zip_with(lines.str.contains("Row(", literal=True), lines)
        for pattern, kept in self._asides:
            lines = lines.str.replace_all(pattern, kept)
        if awkward.height or filler:
            found = _bounded(pl.concat([awkward["spelling"], pl.Series(filler, dtype=pl.String)]))
            words = pl.concat([awkward["word"], pl.Series([""] * len(filler), dtype=pl.String)])
            lines = _bounded(lines).str.replace_many(
                found.to_list(), words.to_list(), leftmost=True
            )
            lines = lines.str.replace_many({_START: "", _END: ""})
        lines = lines.str.replace_all(NEGATIVE, f"${{1}}{_MINUS}$2")
        may_say_nothing = lines.str.contains(r"(?i)\bn(?:o|ull|an|/a)").any()  # the rest is slow
        for pattern, kept in self._nothings if may_say_nothing else ():
            lines = lines.str.replace(pattern, kept)
        return lines.str.replace_all(r"(\d)(?:\.0|L)\b", "$1")  # 2.0, and Python 2's 2L

    def names_somebody(self, text: str) -> bool:
        line = self.plain(pl.Series("text", [text]).str.normalize("NFC"), []).to_frame("text")
        return self.tokens(line.with_row_index("row"), with_gaps=False)["id"].count() > 0

    def filler(self, lines: pl.Series) -> list[str]:
        """Words around the data, such as Scala's `Set`, or a label that most lines have."""
        plain = self.plain(lines, [])
        words = self.tokens(plain.to_frame("text").with_row_index("row"), with_gaps=True)
        following = pl.when(col("place") + 1 < col("size")).then(col("gap").shift(-1))
        leads_on = following.str.contains(r"""^(?:[ (\[{=:_]|["']:)""").fill_null(False)
        is_habit = col("row").filter("leads_on").n_unique() * 2 > len(lines)
        strays = (
            words.with_columns(leads_on=leads_on)
            .filter(col("id").is_null(), col("number").is_null(), ~col("word").str.contains(_MINUS))
            .group_by("word")
            .agg(is_habit=is_habit & (len(lines) >= _FEWEST_LINES_FOR_A_HABIT))
        )
        is_usual = col("word").str.to_lowercase().is_in(_USUAL_WORDS)
        return sorted(strays.filter(col("is_habit") | is_usual)["word"])

    def tokens(self, lines: pl.DataFrame, *, with_gaps: bool) -> pl.DataFrame:
        """`row`, `word`, its `id` and `number`, its `place` among the line's `size`; and the
        `gap` before it, with the `lowest` nesting that this reaches."""
        pattern = f"{_GAP}*" * with_gaps + _WORD
        size = col("word").list.len()
        tokens = (
            lines.select("row", word=col("text").str.extract_all(pattern))
            .with_columns(size=size.cast(pl.Int32), place=pl.int_ranges(size, dtype=pl.Int32))
            .explode("word", "place")
        )
        if with_gaps:
            tokens = tokens.with_columns(
                gap=col("word").str.extract(f"^({_GAP}*)"),
                word=col("word").str.extract(f"({_WORD})"),
            )
            opened, closed = (
                col("gap").str.count_matches(marks).cast(pl.Int32)
                for marks in (r"[\[({]", r"[\])}]")
            )
            tokens = tokens.with_columns(lowest=(opened - closed).cum_sum().over("row") - opened)
        known = self._spellings
        return tokens.with_columns(
            id=col("word").replace_strict(known["word"], known["id"], default=None).cast(ID),
            number=col("word").cast(pl.UInt32, strict=False),
        )

    @cached_property
    def _asides(self) -> list[tuple[str, str]]:
        """Labels that hold a number, and what touches a name, unless a name could be so."""
        asides = {
            r"(?i)\btop\b|\btop[_\d]": (r"(?i)\btop[ _-]?\d+\b", ""),
            r"['’]s\b|^s\b": (r"(\S)['’]s( \pL|:)", "$1$2"),
            r"\p{Han}": (r"([[:alnum:]])\p{Han}+", "$1 "),
        }
        spellings = self._spellings["spelling"]
        return [aside for name, aside in asides.items() if not spellings.str.contains(name).any()]

    @cached_property
    def _nothings(self) -> list[tuple[str, str]]:
        """Ways to write no key or no answer. Within a list, such a word is a fault."""
        taken = self._spellings["spelling"].str.to_lowercase()
        ways = {"none": "none", "null": "null", "nan": "nan", "n": "n/a", "no": r"no(?: +\p{L}*)*"}
        nothing = "|".join(way for word, way in ways.items() if word not in taken) or r"\b\B"
        after_a_pair = rf"{_GAP}*[\t:=>()\[\]|]"
        key = rf"{_GAP}*{_WORD}(?:{_GAP}+{_WORD}{after_a_pair})?{_GAP}*"
        return [
            (rf"(?i)^(?:{nothing})\t|\t(?:{nothing})$", ""),
            (rf"(?i)^({key})\b(?:{nothing})({_GAP}*)$", "$1$2"),
        ]

    @cached_property
    def _spellings(self) -> pl.DataFrame:
        """Each `spelling` of a person's name or id, longest first, and the `word` for it."""
        network = self.network
        people = pl.DataFrame({"spelling": network.names, "id": all_ids(network.people)})
        known = [people]
        if network.people_table is not None:
            ids = people.join(network.people_table, left_on="spelling", right_on="name")
            known.append(ids.select(spelling="id_right", id="id"))
        escaped = pl.concat(known).filter(col("spelling").str.contains(r'[^ -~]|["\\]'))
        in_json = pl.Series(
            [json.dumps(name)[1:-1] for name in escaped["spelling"]], dtype=pl.String
        )
        spellings = pl.concat([*known, escaped.with_columns(spelling=in_json)])
        is_word = col("spelling").str.contains(f"^[{_LETTER}]+$") & ~col("spelling").str.contains(
            r"\dL$"
        )
        stand_in = _STAND_IN + pl.int_range(pl.len()).cast(pl.String)
        return (
            spellings.unique("spelling", keep="first", maintain_order=True)
            .with_columns(word=pl.when(is_word).then("spelling").otherwise(stand_in))
            .sort(col("spelling").str.len_bytes(), descending=True, maintain_order=True)
        )


def _bounded(texts: pl.Series) -> pl.Series:
    """With a sign wherever a name may start or end, so that none is found inside a word."""
    return _START + texts.str.replace_all(f"([^{_LETTER}])", f"{_END}${{1}}{_START}") + _END
