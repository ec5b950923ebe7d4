"""Which cells of a matrix are marks, and whether it is clear what they mean."""

from functools import cached_property

import polars as pl
from polars import col

from fof_core.options import Reading
from fof_core.phrases import quoted
from fof_core.reading import title_words
from fof_core.reading.grid import NO_ANSWER, NUMBER, Row, distinct, matching
from fof_core.reading.matrix import Matrix
from fof_core.reading.report import Choice, UnclearError
from fof_core.reading.weights import codes_among, weights_of

_CELLS_JUDGED = 50_000


class Marks:
    def __init__(self, matrix: Matrix, blanks: tuple[str, ...]) -> None:
        self.matrix, self.facts = matrix, _facts(matrix)
        others = [*matrix.side, *self.facts, *(matrix.titles.keys() - matrix.labels.keys())]
        others += range(min(matrix.labels, default=0) * bool(matrix.side))
        self.other_columns = others
        cells = matrix.table.body.cells.filter(
            ~col("column").is_in(others), ~matrix.is_no_mark(blanks)
        )
        self.texts = distinct(cells["text"]).sort()
        self._weights = weights_of(self.texts)

    @cached_property
    def words(self) -> pl.Series:
        """Those that are neither a weight nor a way to give no answer."""
        return self.texts.filter(self._weights.is_null() & ~self.texts.str.contains(NO_ANSWER))

    def require_plain(self, found: Reading) -> None:
        codes, has_ties = codes_among(self.texts), bool((self._weights > 0).any())
        titles, labels = self.matrix.titles, self.matrix.labels
        question = next((titles[c].lower().replace(n.lower(), "") for c, n in labels.items()), "")
        if len(self.words):
            word = self.words[0]
            cause = f"In this matrix, {quoted(word)} may or may not mark a friend. If so, put 1."
            raise UnclearError(cause, *[Choice("It does not", found)] * has_ties)
        if len(codes):
            code = codes[0]
            cause = f"In this matrix, {quoted(code)} could be a code for no answer. If so, put 0."
            as_code = [Choice("It is that", Reading(blanks=(*codes,)))] * (
                code not in self.matrix.top
            )
            raise UnclearError(cause, *as_code, Choice("It is a weight", found))
        if title_words.is_against(question):
            cause = f"{quoted(question)} may not be about friends."
            raise UnclearError(cause, Choice("It is", found))


def _facts(matrix: Matrix) -> Row:
    """The titles of columns that stand for nobody: a total, an age, or a form's own."""
    table, left, labels = matrix.table, set(matrix.left), matrix.labels
    with_rows = matrix.columns_with_rows
    rows = matrix.rows.filter(col("text").cast(pl.String).is_in(matrix.top))
    marks = table.body.in_columns(with_rows).join(rows, "line", "semi")["text"].unique()
    rest = table.body.cells.filter(~col("column").is_in(with_rows))
    rest = rest.head(_CELLS_JUDGED * bool(with_rows))
    # A fact has words of its own or, beside flags, counts.
    is_usual = rest["text"].is_in(marks.implode())
    is_weight = is_usual | matching(rest["text"], NUMBER)
    with_own_words = {*rest["column"].unique()} - {*rest["column"].filter(is_weight).unique()}
    is_count = ~is_usual & matching(rest["text"], r"^[2-9]$|^[1-8]\d$") & ({*marks} <= {"0", "1"})
    with_own_words |= {*rest["column"].filter(is_count).unique()}

    def is_fact(column: int, title: str) -> bool:
        is_titled_so = title_words.hint(title) in ("detail", "time") or title == "ID"
        return is_titled_so or column in with_own_words

    return {
        column: title
        for column, title in labels.items()
        if title in matrix.totals or (left and title not in left and is_fact(column, title))
    }
