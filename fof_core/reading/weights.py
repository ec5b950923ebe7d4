"""The weight that a cell stands for. Zero makes no friendship, and less is distrust."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

import polars as pl
from polars import col

from fof_core.reading.grid import is_number
from fof_core.reading.title_words import asks_if_friends, is_ending, is_status

WORDS_AGAINST = {
    **dict.fromkeys(["pending", "requested", "rejected", "declined", "denied"], 0.0),
    **dict.fromkeys(["decline", "pendiente", "pendente", "rechazada", "rechazado"], 0.0),
    **dict.fromkeys(["removed", "deleted", "ex-friend", "former friend"], 0.0),
    **dict.fromkeys(["unfriend", "unfriended", "unfollow", "unfollowed"], -1.0),
    **dict.fromkeys(["not friend", "not friends", "stranger"], 0.0),
    **dict.fromkeys(["not accepted", "notaccepted", "unconfirmed"], 0.0),
    **dict.fromkeys(["disliked", "least", "liked least", "least liked", "like least"], -1.0),
    **dict.fromkeys(["conflict", "hostile", "feind", "ennemi", "enemigo"], -1.0),
    **dict.fromkeys(["enmity", "feindschaft", "inimitié", "enemistad", "inimizade"], -1.0),
    **dict.fromkeys(["negative", "neg", "enemy", "enemies", "foe", "rival", "distrust"], -1.0),
    **dict.fromkeys(["dislike", "dislikes", "hate", "hates", "blocked", "blocks"], -1.0),
}
"""These speak against a friendship in whatever column they stand."""
_IN_NAMES = *WORDS_AGAINST, "avoid", "bullies", "block list", "black list", "keep apart"
NAMED_AGAINST = re.compile(
    rf"(?i)(?<![^\W_])({'|'.join(_IN_NAMES).replace(' ', '[ _-]?')}|(sign|weight)=-\d+)"
    r"s?(?![^\W\d_])"
)
"""Finds them in the name of a file or a sheet."""
WORDS_OF_DISTRUST = [word for word, weight in WORDS_AGAINST.items() if weight < 0]
WORDS_FOR = (
    *("friend", "friends", "friendship", "close friend", "best friend", "good friend"),
    *("like", "likes", "friend_of", "friends_with"),
    *("accept", "accepted", "approved", "confirmed", "active", "add", "positive", "pos"),
)
_YES = "true yes y x ✓ wahr vrai verdadero verdadeiro vero waar истина ja oui sí si sim tak да 是"
_NO = "false no n falsch faux falso onwaar ложь nein nee non não nie нет 否"
"""A spreadsheet writes true and false in its user's language."""
WORDS_FOR_WEIGHTS = {
    **dict.fromkeys([*_YES.split(), *"+✔✅*●•", "checked", "selected", *WORDS_FOR], 1.0),
    **dict.fromkeys([*_NO.split(), "unchecked", "not selected"], 0.0),
    **WORDS_AGAINST,
}
OTHER_NEGATIVE = r"^\(([\d.]+)\)$|^([\d.]+)-$|^'?[-−–－] ?(.+)$"
"""As accounts, typesetters and typists write it: (3), 3-, −3 or - 3."""
OTHER_FIGURES, PLAIN_FIGURES = "０１２３４５６７８９＋．,", "0123456789+.."
PER_CENT = r" ?%$"
WEIGHT_KEYS = ("weight", "sign", "rating", "trust", "value")
NEGATIVE_CODE = r"-9+[78]?(?:\.0)?"
_CODE = rf"(?i)^((1[01]|9+[78]?|77+|88+|inf)(\.0)?|{NEGATIVE_CODE})$"
"""Surveys write these for no answer. In SIENA's files, 10 and 11 are ties that were never free."""
_ONLY_A_WEIGHT = r"^\{.weight.: ([-+.\de]+)\}$"  # the usual, which needs no loop in Python
PRINTED_KEY = r"""['"]([^'"\n]+)['"]: ?"""
PRINTED_VALUE = r"""(?:np\.(?:\w+\()?)?('[^']*'|"[^"]*"|\[[^\]]*\]|[^,{})_]*)"""
_ATTRIBUTE = re.compile(PRINTED_KEY + PRINTED_VALUE)


def weight_among(details: Mapping[Any, Any]) -> float | None:
    """Of a link in a graph, from its attributes. Whatever speaks against it goes first."""
    if not details:
        return None
    texts = {str(key).lower(): str(own).strip(" '\"").lower() for key, own in details.items()}
    against = [WORDS_AGAINST[text] for text in texts.values() if text in WORDS_AGAINST]
    against += [-1.0] * (texts.get("sign") == "-")
    against += [0.0 for key, text in texts.items() if text in _void_flags(key)]
    weights = [
        float(text.replace(",", ".")) if is_number(text) else WORDS_FOR_WEIGHTS.get(text)
        for key in WEIGHT_KEYS
        if (text := texts.get(key))
    ]
    known = [weight for weight in weights if weight is not None]
    return min([*against, *(w for w in known if w < 0)] or known[:1], default=None)


@lru_cache(100)
def _void_flags(key: str) -> tuple[str, ...]:
    """What an attribute of this name says of a link that is no friendship."""
    unaccepted = ("false", "sent", "waiting", "invited", "ignored", "expired", "cancelled")
    noes = (*_NO.split(), "0")
    return ("true",) * is_ending(key) + unaccepted * is_status(key) + noes * asks_if_friends(key)


def _attributes_in(printed: str) -> dict[str, str]:
    """Without those of an inner object, such as a drawing's settings."""
    return dict(_ATTRIBUTE.findall(re.sub(r"(?<!^)\{[^{}]*\}", "", printed)))


def weights_of(cells: pl.Series) -> pl.Series:
    """Each is a number, a word, or a link's attributes as Python or JSON print them."""
    cells = cells.cast(pl.String).str.replace(_ONLY_A_WEIGHT, "$1")
    text = col("text")
    plain = text.str.replace_many([*OTHER_FIGURES], [*PLAIN_FIGURES]).str.replace(PER_CENT, "")
    number = plain.str.replace(OTHER_NEGATIVE, "-$1$2$3").cast(pl.Float64, strict=False)
    printed = cells.filter(cells.str.starts_with("{")).unique()
    meanings = {each.lower(): weight_among(_attributes_in(each)) for each in printed}
    weight = text.str.to_lowercase().replace_strict(
        WORDS_FOR_WEIGHTS | meanings, default=number.fill_nan(None)
    )
    # A dash is a sign beside pluses, and otherwise a missing weight.
    weight = pl.when((text == "-") & (text == "+").any()).then(-1.0).otherwise(weight)
    return cells.to_frame("text").select(weight).to_series()


def codes_among(values: pl.Series) -> pl.Series:
    """Those that stand far off the scale of the others, as 99 does beside 0 and 1."""
    weights, is_code = weights_of(values), values.str.contains(_CODE)
    scale = weights.filter(~is_code).drop_nulls()
    highest = max(scale.abs(), default=0)
    is_far = (weights.abs() > 8 * highest) | ((weights < -highest) & (scale >= 0).all())
    return values.filter(is_code & is_far & (highest > 0))
