"""Which lines at the start and the end are no data: they name nobody whom the rest names."""

import re
from collections.abc import Iterable
from functools import cached_property
from itertools import islice, takewhile

from polars import col

from fof_core.options import Reading
from fof_core.phrases import quoted
from fof_core.reading import title_words
from fof_core.reading.grid import NO_ANSWER, Grid, Row, is_number
from fof_core.reading.guess.profiles import folded, pieces_of
from fof_core.reading.guess.signs import CLEAR, is_so, weigh
from fof_core.reading.report import Choice

_HEADER_WITHIN = 20
_FOOTER_WITHIN = 4
_CELLS_JUDGED = 60
_NO_FRIENDS = rf"{NO_ANSWER}|^(\[ ?\]|\{{ ?\}}|set\(\))$"
_STYLES = (
    r"[^\W\d_]",
    r"\d",
    "[a-z]",
    "@|://",
    r"\S \S",
    r"\S+ \S+ \S+ \S",
    r"(^|\s)[a-zà-ÿ]+$",
    " [a-zà-ÿ]+$",
    r"\?$",
    r"^[A-Za-z]$",
)


def header_line(grid: Grid) -> int:
    """The last line above the data; 0 if there is none."""
    header = _titles_line(grid)
    title, below = grid.rows.get(header, {}).get(0, ""), grid.rows.get(header + 1, {})
    # A title that is merged over two rows stands in both.
    is_merged = title_words.names_people(title) and len(below) > 1 and below.get(0) == title
    return header + (is_merged and not _Line(grid, header + 1).recurs)


def _titles_line(grid: Grid) -> int:
    top = [_Line(grid, line) for line in list(grid.rows)[:_HEADER_WITHIN]]
    # Notes above a table may hold anything, so look past a few of them.
    sure = [n for n, line in enumerate(top) if line.is_titles and line.points >= CLEAR]
    sure = [
        n for n in sure if not (n and top[n].recurs and top[n - 1].row.keys() == top[n].row.keys())
    ]
    if sure and sum(line.is_a_tie for line in top[: sure[0]]) < 2:
        return top[sure[0]].number
    apart = enumerate(takewhile(lambda line: not (line.recurs and line.cells[1:]), top[:-1]))
    start = next((n for n, line in apart if (line.cells[1:] or n < 2) and line.could_be_titles), 0)
    header, fits = 0, False
    for line in top[start:]:
        # Below a line that has a title for each cell, only clear titles count.
        if (fits and line.points < CLEAR) or not is_so(
            line.points,
            f"Line {line.number} ({quoted(', '.join(line.cells))}) could be titles, or people.",
            Choice("Read it as titles", Reading(header=line.number)),
            Choice("Read it as people", Reading(header=header)),
        ):
            break
        header = line.number
        fits = len(line.cells) > 1 and line.row.keys() == line.rest[0].keys()
    return header


def footer_line(grid: Grid) -> int:
    """The first line below the data; 0 if there is none."""
    footer = 0
    for number in list(grid.rows)[:1:-1][:_FOOTER_WITHIN] if grid.header is None else ():
        line = _Line(grid, number, looks_up=True)
        is_sum = title_words.is_total(line.cells[0]) and not line.holds(line.cells[:1])
        is_remark = len(" ".join(line.cells).split()) > 2 or line.is_among_numbers
        is_a_row = len(line.cells) > 1 and line.row.keys() == line.rest[-1].keys()
        is_remark &= not (is_a_row or line.recurs) and line.points >= CLEAR
        if not (is_sum or is_remark):
            break
        footer = number
    return footer


class _Line:
    """One line, set against the `rest`: the lines below it, or those above."""

    def __init__(self, grid: Grid, number: int, *, looks_up: bool = False) -> None:
        self.grid, self.number, self.row = grid, number, grid.rows[number]
        self.cells, self._looks_up = list(self.row.values()), looks_up
        self._is_in_rest = col("line") < number if looks_up else col("line") > number

    @cached_property
    def rest(self) -> list[Row]:
        lines = (n for n in self.grid.rows if n != self.number)
        rows = [self.grid.rows[n] for n in lines if (n < self.number) == self._looks_up]
        # A header may come again, in any order.
        again = {*self.cells} if any(map(title_words.names_people, self.cells)) else None
        stems = {*map(title_words.stem, self.cells)}
        is_numbered = len(stems) == 1 and all(stems)  # as V1 and V2 are
        same = self.row if is_numbered or (self.cells[1:] and 0 not in self.row) else None
        others = [row for row in rows if {*row.values()} != again and row != same]
        return others or rows or [{}]

    @cached_property
    def points(self) -> float:
        """For titles, and against people."""
        strange = [self._strangeness(column) for column in list(self.row)[:_CELLS_JUDGED]]
        is_strange = sum(map(bool, strange)) * 3 >= len(strange)  # a long list has a few odd names
        return weigh(
            (0.5, sum(strange) * is_strange),
            (2.5, self.is_titles),
            (4, self._numbers_the_columns),
            (2, self._counts_the_rest),
            (-1, self._counts_the_rest and self._could_be_an_id),
            (-2, self.recurs),
            (-4, len(self.cells) == 2 and bool(re.match(_NO_FRIENDS, self.cells[1]))),
            (-1, not is_strange and self._is_like_the_rest),
        )

    @cached_property
    def is_titles(self) -> bool:
        """Whether it has usual titles for a person and a friend."""
        is_titled = title_words.are_person_and_friend(self.cells)
        return is_titled and any(map(self._is_usual_title, self.row))

    @property
    def could_be_titles(self) -> bool:
        return (len(self.cells) > 1 and self.points >= CLEAR) or self._counts_the_rest

    @property
    def is_a_tie(self) -> bool:
        """Unlike "Error count, 0", whose number is somebody's id only by chance."""
        is_a_figure = " " in self.cells[0] and all(map(is_number, self.cells[1:]))
        return len(self.cells) > 1 and (self.holds(self.cells[:1]) if is_a_figure else self.recurs)

    @property
    def is_among_numbers(self) -> bool:
        return all(map(is_number, self._column(0)))

    @cached_property
    def recurs(self) -> bool:
        return self.holds(self.cells) and not self._counts_the_rest

    def holds(self, cells: list[str]) -> bool:
        """Whether the rest, anywhere in the file, holds a name of these cells."""
        wanted = [piece for cell in cells for piece in pieces_of(cell)]
        if any(map(self._is_known, wanted)):
            return True
        found = self.grid.holding(wanted).filter(self._is_in_rest).group_by("line").len()
        return found.filter(col("len") < len(wanted)).height > 0

    @cached_property
    def _mentions(self) -> list[str]:
        return [piece for row in self.rest for cell in row.values() for piece in pieces_of(cell)]

    @cached_property
    def _names(self) -> set[str]:
        return {folded(name) for piece in {*self._mentions} for name in (piece, *piece.split())}

    def _is_known(self, text: str) -> bool:
        """As a name, or as a list of them with spaces between."""
        words = [folded(word) in self._names for word in text.split()]
        return folded(text) in self._names or sum(words) * 2 > len(words)

    def _column(self, column: int) -> list[str]:
        """Some of its cells, or of any if it has few; not from the ends, which may be titles."""
        rows = self.rest[len(self.rest) // 4 : len(self.rest) - (len(self.rest) > 3)]
        own = _answers(row[column] for row in rows if column in row)
        return own if len(own) > 2 else _answers(cell for row in rows for cell in row.values())

    def _is_usual_title(self, column: int) -> bool:
        """A known word, or one that is numbered; unless people here are called so, as user1 is."""
        cell, below = self.row[column], self._column(column)
        stem = title_words.stem(cell)
        is_numbered = stem and list(map(title_words.stem, self.cells)).count(stem) > 1
        alike = (not {*stem.split()}.isdisjoint(title_words.stem(c).split()) for c in below)
        return bool(title_words.hint(cell) or is_numbered) and sum(alike) * 2 < max(len(below), 1)

    def _strangeness(self, column: int) -> int:
        """In how many ways a cell that the rest lacks is unlike nearly all of its column."""
        cell = self.row[column]
        if self._is_known(cell) or re.match(NO_ANSWER, cell) or not self.rest[0]:
            return 0
        cell, *below = (next(iter(pieces_of(each)), each) for each in (cell, *self._column(column)))
        alike = [
            sum(bool(re.search(style, other)) == bool(re.search(style, cell)) for other in below)
            for style in _STYLES
        ]
        unlike = sum(count * 20 < len(below) - 2 for count in alike)
        return min(unlike, 2) * (len(self.rest) > 2) + self._is_usual_title(column)

    @property
    def _numbers_the_columns(self) -> bool:
        """With 0, 1, 2…, beside the index that pandas writes; or 1, 2… after a title."""
        start = int(0 in self.row and self._is_usual_title(0))
        places = [str(n - 1 + start) for n in self.row]
        return len(self.row) > 1 + start and self.cells[start:] == places[start:]

    @cached_property
    def _counts_the_rest(self) -> bool:
        """Whether it gives how many rows follow, or how many people, or both."""
        text = re.sub(r"^(\d+) \1 ", r"\1 ", " ".join(self.cells))  # a matrix's size comes twice
        is_counts = re.fullmatch(r"\d{1,12}( \d{1,12})?", text)
        if not is_counts or self._looks_up or len(self.rest) < 3:
            return False
        *first, last = map(int, is_counts[0].split())
        rest = self.grid.where(self._is_in_rest)
        rows = rest.widths.height
        if first and not rows / 2 < last <= rows:  # queries or an end mark may follow the pairs
            return False
        people = rest.in_columns([0, 1]).filter(col("line").is_duplicated())["text"].n_unique()
        if first:
            is_exact = (first[0], last) == (people, rows)
            is_free = not self.holds(self.cells[1:][-1:]) and first[0] >= people - (last < rows)
            return is_exact or is_free
        return last in (rows, people)

    @property
    def _could_be_an_id(self) -> bool:
        """Of two friends, or of somebody without any who fills a gap among the others."""
        later = (name for column in self.row for name in self._column(column))
        highest = max((int(name) for name in later if re.fullmatch(r"\d{1,12}", name)), default=0)
        is_among_them = min(map(int, " ".join(self.cells).split())) < highest
        if len(self.cells) == 1:
            return is_among_them and not self.holds(self.cells)
        counts_all = self.cells[-1] == str(self.grid.widths.filter(self._is_in_rest).height)
        is_named = self.holds(self.cells[-1:]) or (is_among_them and self.holds(self.cells))
        return is_named or not counts_all

    @property
    def _is_like_the_rest(self) -> bool:
        """It has no list, or is an id like the others, or the others too are named just once."""
        if len(self.cells) == 1:
            widths = {len(row) for row in self.rest}
            has_one_row_each = len({row.get(0) for row in self.rest}) > 0.85 * len(self.rest)
            return min(widths) < 2 or len(widths) > 2 or (widths == {2} and has_one_row_each)
        ids = (name for name in self._column(min(self.row)) if re.search(r"[\d@]", name))
        is_alike = _pattern(self.cells[0]) in map(_pattern, ids)
        return is_alike or len({*self._mentions}) == len(self._mentions)


def _answers(cells: Iterable[str]) -> list[str]:
    return list(islice((cell for cell in cells if not re.match(NO_ANSWER, cell)), _CELLS_JUDGED))


def _pattern(name: str) -> str:
    return re.sub(r"\d+", "9", re.sub(r"^.*@", "@", name))
