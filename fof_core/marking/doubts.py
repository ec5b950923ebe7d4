"""When faults may be those of the reading and not of the job, so that no verdict is given."""

from dataclasses import replace

import polars as pl
from polars import col

from fof_core.marking.answers import Answers
from fof_core.marking.forms import Form
from fof_core.marking.tokens import KEY_AND_LIST
from fof_core.marking.verdict import Verdict
from fof_core.network.id_lists import packed
from fof_core.phrases import counted, quoted

LACKS_ITS_KEY = col("problem").is_in(["no line", "no list", "no pair"])
_FRACTION = r"\d+(\.\d+)? ?%|\d+\.\d+([eE]-\d+)?"
_FALSE_NAMES = "themselves,friends,nothing shared,repeated,too long,stray,list".split(",")
_NEARLY_ALL = 0.9
_VALUES_SHOWN = 10


def about_remarks(unread: pl.DataFrame, answered: int) -> str:
    """For an output whose answers all hold. A line with a tab, or of numbers, is a record."""
    is_remark = col("stray").str.contains(r"^[^\t]*\p{L}[^\t]*$")
    are_remarks = 0 < unread.height <= answered and unread.select(is_remark.all()).item()
    lines = counted(unread.height, "line")
    return f"Its answers are right, but it also has {lines} that could not be read." * are_remarks


def about_the_form(answers: Answers, form: Form, verdict: Verdict) -> str:
    """By the first of the longest lines, with a word for each of its values."""
    tokens = answers.tokenizer.tokens(answers.sample().lines, with_gaps=False)
    sizes = tokens.select("row", "size").unique(maintain_order=True).iter_rows()
    row, roles = max(
        ((row, form.roles(size) or "") for row, size in sizes), key=lambda o: len(o[1])
    )
    other = "suggestion" if form.task == "suggestions" else "person"
    words = [{"a": "person", "b": other, "n": "count", "*": "name"}.get(r, "?") for r in roles]
    shown = ", ".join(words if len(words) <= _VALUES_SHOWN else [*words[:6], "…", *words[-2:]])
    return (
        f"Its form is unknown. {'Most' if verdict.found.height else 'All'} of it is right if "
        f"{quoted(answers.output.lines['text'][row])} stands for “{shown}”"
        + ", where ? goes unchecked" * ("?" in words)
        + "."
    )


def worth_a_loose_reading(answers: Answers, verdict: Verdict, *, miscounts: bool) -> Answers | None:
    """With each score as one value. None if the lines are plain lists, or if the faults lie in what
    is said of the right people, which must not go unchecked. In a top 1, a 1 may be the rank."""
    lines = answers.lines.with_columns(col("text").str.replace_all(_FRACTION, "0"))
    found = verdict.found
    could_be_ranks = verdict.cut == 1 and {*found["count"].drop_nulls().unique()} == {1}
    has_lists = (
        verdict.task == "suggestions" and found.filter(problem="list").height * 2 > found.height
    )
    is_understood = has_lists or (miscounts and not could_be_ranks)
    is_understood |= lines["text"].str.contains(KEY_AND_LIST).sum() * 2 > lines.height
    return None if is_understood and lines.equals(answers.lines) else replace(answers, lines=lines)


def is_not_understood(answers: Answers, verdict: Verdict) -> bool:
    has_no_claim = not (verdict.share_right or verdict.claims_what_is_wrong)
    is_unread = has_no_claim and "unreadable" in verdict.counts
    return is_unread or _has_the_keys_that_it_lacks(answers, verdict)


def _has_the_keys_that_it_lacks(answers: Answers, verdict: Verdict) -> bool:
    """As where a whole result was taken for a few lines, which are full of false names."""
    lacked = verdict.found.filter(LACKS_ITS_KEY)
    are_pairs = bool(lacked["b"].count())
    false = verdict.found.filter(col("problem").is_in(_FALSE_NAMES))
    names = false["names"].list.len().fill_null(1).sum()
    if not 2 * false["row"].n_unique() < lacked.height <= 2 * names:
        return False
    ids = answers.tokenizer.tokens(answers.lines, with_gaps=False)["id"].drop_nulls()
    keys = packed(lacked["a"], lacked["b"]) if are_pairs else lacked["a"]
    if are_pairs:
        ids = pl.concat([packed(ids[1:], ids[:-1]), packed(ids[:-1], ids[1:])])
    return keys.is_in(ids.implode()).sum() >= _NEARLY_ALL * len(keys)
