"""Which lines at the start and the end are no data: they name nobody whom the rest names."""

import re
from collections import Counter
from functools import cached_property
from itertools import takewhile

from polars import col

from fof_core.options import Reading
from fof_core.phrases import quoted
from fof_core.reading import title_words
from fof_core.reading.grid import Grid, is_number
from fof_core.reading.guess.profiles import NO_ANSWER, folded, pieces_of
from fof_core.reading.guess.signs import CLEAR, is_so, weigh
from fof_core.reading.report import Choice

_HEADER_WITHIN = 20
_FOOTER_WITHIN = 4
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
    top = [_Line(grid, line) for line in list(grid.rows)[:_HEADER_WITHIN]]
    # Notes above a table may hold anything, so look past a few of them.
    sure = [n for n, line in enumerate(top) if line.is_titles and line.points >= CLEAR]
    if sure and sum(line.recurs and len(line.cells) > 1 for line in top[: sure[0]]) < 2:
        return top[sure[0]].number
    apart = enumerate(takewhile(lambda line: not line.recurs, top[:-1]))
    start = next((n for n, line in apart if line.cells[1:] and line.points >= CLEAR), 0)
    header = 0
    for line in top[start:]:
        if not is_so(
            line.points,
            f"Line {line.number} ({quoted(', '.join(line.cells))}) could be titles, or people.",
            Choice("Read it as titles", Reading(header=line.number)),
            Choice("Read it as people", Reading(header=header)),
        ):
            break
        header = line.number
        if line.row.keys() == line.rest[0].keys() and len(line.cells) > 1:
            break  # it has a title for each cell below
    return header


def footer_line(grid: Grid) -> int:
    """The first line below the data; 0 if there is none."""
    footer = 0
    for number in list(grid.rows)[:1:-1][:_FOOTER_WITHIN] if grid.header is None else ():
        line = _Line(grid, number, looks_up=True)
        is_sum = title_words.is_total(line.cells[0]) and not line.holds(line.cells[:1])
        is_remark = len(" ".join(line.cells).split()) > 2 or line.is_among_numbers
        is_remark &= not line.recurs and line.points >= CLEAR
        if not (is_sum or is_remark):
            break
        footer = number
    return footer


class _Line:
    """One line, set against the `rest`: the lines below it, or those above."""

    def __init__(self, grid: Grid, number: int, *, looks_up: bool = False) -> None:
        self.grid, self.number, self.row = grid, number, grid.rows[number]
        self.cells, self._looks_up = list(self.row.values()), looks_up
        self._stems = Counter(map(title_words.stem, self.cells))
        self._is_in_rest = col("line") < number if looks_up else col("line") > number
        rest = [row for n, row in grid.rows.items() if n != number and (n < number) == looks_up]
        # A header may come again, in any order.
        again = {*self.cells} if any(map(title_words.names_people, self.cells)) else None
        self.rest = [row for row in rest if {*row.values()} != again] or rest or [{}]

    @cached_property
    def points(self) -> float:
        """For titles, and against people."""
        strange = sum(map(self._strangeness, self.row))
        return weigh(
            (0.5, strange),
            (2.5, self.is_titles),
            (4, self._has_no_corner),
            (2, self._counts_the_rest),
            (-2, self.recurs),
            (-1, not strange and self._is_like_the_rest),
        )

    @cached_property
    def is_titles(self) -> bool:
        is_usual = any(map(self._is_usual_title, self.row))
        return is_usual and title_words.are_person_and_friend(self.cells)

    @property
    def is_among_numbers(self) -> bool:
        return all(map(is_number, self._column(0)))

    @cached_property
    def recurs(self) -> bool:
        return self.holds(self.cells) and not self._counts_the_rest

    def holds(self, cells: list[str]) -> bool:
        """Whether the rest, anywhere in the file, holds a name of these cells."""
        wanted = [piece for cell in cells for piece in pieces_of(cell)]
        if not self._mentions.keys().isdisjoint(map(folded, wanted)):
            return True
        found = self.grid.holding(wanted).filter(self._is_in_rest).group_by("line").len()
        return found.filter(col("len") < len(wanted)).height > 0

    def _column(self, column: int) -> list[str]:
        """Its cells in the rest, or all if it has few; not at the ends, which may be titles."""
        rows = self.rest[len(self.rest) // 4 : len(self.rest) - (len(self.rest) > 3)]
        for cells in (
            [row.get(column, "-") for row in rows],
            [c for r in rows for c in r.values()],
        ):
            if len(found := [cell for cell in cells if not re.match(NO_ANSWER, cell)]) > 2:
                break
        return found

    @cached_property
    def _mentions(self) -> dict[str, int]:
        pieces = [p for row in self.rest for cell in row.values() for p in pieces_of(cell)]
        return dict.fromkeys((folded(n) for p in pieces for n in (p, *p.split())), len(pieces))

    def _is_usual_title(self, column: int) -> bool:
        """Unless people here are called so, as user1 is."""
        cell, below = self.row[column], self._column(column)[:30]
        stem = title_words.stem(cell)
        alike = sum(not {*stem.split()}.isdisjoint(title_words.stem(c).split()) for c in below)
        is_numbered = stem and self._stems[stem] > 1
        return bool(title_words.hint(cell) or is_numbered) and alike * 2 < max(len(below), 1)

    def _strangeness(self, column: int) -> int:
        """In how many ways a cell that the rest lacks is unlike nearly all of its column."""
        cell, below = self.row[column], self._column(column)
        if folded(cell) in self._mentions or re.match(NO_ANSWER, cell):
            return 0
        alike = [
            sum(bool(re.search(style, other)) == bool(re.search(style, cell)) for other in below)
            for style in _STYLES
        ]
        unlike = sum(count * 20 < len(below) - 2 for count in alike)
        return min(unlike, 2) + self._is_usual_title(column)

    @property
    def _has_no_corner(self) -> bool:
        """As over the index that R and pandas write."""
        return len(self.cells) > 1 and all(min(row, default=0) < min(self.row) for row in self.rest)

    @cached_property
    def _counts_the_rest(self) -> bool:
        """Whether it gives how many rows follow, or how many people, or both."""
        is_counts = re.fullmatch(r"\d{1,12}( \d{1,12})?", " ".join(self.cells))
        if not is_counts or self._looks_up or len(self.rest) < 3:
            return False
        rest, counts = self.grid.where(self._is_in_rest), [*map(int, is_counts[0].split())]
        rows, people = rest.widths.height, rest.in_columns([0, 1])["text"].n_unique()
        if len(counts) == 1:
            return counts[0] in (rows, people)
        return counts[0] >= people and counts[1] == rows and not self.holds(self.cells[1:])

    @property
    def _is_like_the_rest(self) -> bool:
        """It is an id like the others, or has no list, or the others too are named just once."""
        patterns = {
            _pattern(name)
            for c in self.row
            for name in self._column(c)
            if re.search(r"[\d@]", name)
        }
        if len(self.cells) == 1:
            widths = {len(row) for row in self.rest}
            return min(widths) < 2 or len(widths) > 2 or self.grid.lists_are_marked
        is_alike = any(_pattern(cell) in patterns for cell in self.cells)
        return is_alike or len(self._mentions) >= max(self._mentions.values(), default=0)


def _pattern(name: str) -> str:
    return re.sub(r"\d+", "9", re.sub(r"^.*@", "@", name))
