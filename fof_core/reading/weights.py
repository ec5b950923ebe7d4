"""The weight that a cell stands for. Zero makes no friendship, and less is distrust."""

import polars as pl
from polars import col

WORDS_AGAINST = {
    **dict.fromkeys(["pending", "requested", "rejected", "declined", "denied"], 0.0),
    **dict.fromkeys(["negative", "enemy", "enemies", "foe", "rival", "distrust"], -1.0),
    **dict.fromkeys(["dislike", "dislikes", "hate", "hates", "blocked", "blocks"], -1.0),
}
"""These speak against a friendship in whatever column they stand."""
WORDS_FOR_WEIGHTS = {
    **dict.fromkeys(["true", "yes", "y", "x", "✓", "+", "positive"], 1.0),
    **dict.fromkeys(["accept", "accepted", "approved", "confirmed"], 1.0),
    **dict.fromkeys(["false", "no", "n"], 0.0),
    **WORDS_AGAINST,
}


def weights_of(cells: pl.Series) -> pl.Series:
    text = col("text").cast(pl.String)
    number = text.str.replace(",", ".").str.replace("−", "-").cast(pl.Float64, strict=False)
    weight = text.str.to_lowercase().replace_strict(
        WORDS_FOR_WEIGHTS, default=number.fill_nan(None)
    )
    # A dash is a sign beside pluses, and otherwise a missing weight.
    weight = pl.when((text == "-") & (text == "+").any()).then(-1.0).otherwise(weight)
    return cells.to_frame("text").select(weight).to_series()
