"""What tools print around a result, and the marks that they leave where they cut it short."""

import polars as pl
from polars import col

_AROUND = "|".join(
    [
        r"^[\d/:,. -]*(INFO|WARN) [\w.$]+: ",  # Hadoop and Spark
        r"^(Setting default log level|To adjust logging level|\[Stage \d+:[=> ]+\(.*\]$)",  # Spark
        r"^(No configs (found|specified)|Using configs in|(Creating|Removing) temp directory"
        r"|Running step \d|job output is in|Streaming final output)",  # mrjob
        r"^(Name: .*, )?(Length: \d+, )?dtype: \S+$|^\[\d+ rows x \d+ columns\]$",  # pandas
        r"^shape: \([\d_, ]+\)$|^│( +(str|cat|[iuf]\d+|list\[.*?\]) +[┆│])+$",  # Polars
        r"^\(\d+ rows?\)$|^\d+ rows? (in set|selected)\b|^Time taken: \d",  # SQL shells
        r"^```\w*$|^Process finished with exit code 0$",
    ]
)
_TEXT = col("text").str.strip_chars()
_DOTS = r"(\.\.\.|…)"
IS_END_OF_PREVIEW = _TEXT.str.contains(r"^only showing top \d+ rows?$")
HAS_A_GAP = _TEXT.str.contains(
    rf"^[\s.…]*{_DOTS}$|{_DOTS}\]?\s*[|│┆]|, {_DOTS}[ ,]"
    rf"|(\[[^\]]*|([\t\d:]|  ).*,.*,.*){_DOTS}\]?$"
)
"""Dots stand for rows, or for a part of a list."""


def without_surroundings(lines: pl.DataFrame) -> pl.DataFrame:
    """A log alone is kept, since it is no empty output."""
    has_no_tab_first = ~col("text").str.starts_with("\t")
    heading = pl.when(has_no_tab_first).then(_TEXT).forward_fill()
    are_counters = heading.str.contains(r"(^|: )Counters: \d+$").fill_null(False)
    is_hives = (_TEXT == "OK") & _TEXT.str.starts_with("Time taken: ").any()
    is_around = lines.select(_TEXT.str.contains(_AROUND) | are_counters | is_hives).to_series()
    return lines if is_around.all() else lines.filter(~is_around)
