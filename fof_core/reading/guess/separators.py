"""Which mark sets a person off from their friends."""

import re
from collections.abc import Iterator, Sequence

import polars as pl
from polars import col

from fof_core.options import Reading
from fof_core.phrases import quoted
from fof_core.reading.formats.delimited import PATTERNS, Text
from fof_core.reading.grid import Grid, distinct
from fof_core.reading.guess.profiles import DATE
from fof_core.reading.guess.signs import is_so, share, weigh
from fof_core.reading.report import Choice, at_lines

_BEFORE_LISTS = {
    "tab": r"\t",
    "arrow": rf"^([^,;|]|, )*({PATTERNS['arrow']})",
    "colon": r"^([^,;|:：]|, )*[:：][^:：]*$",
    "spaced-dash": rf"^([^,;|]|, )*{PATTERNS['spaced-dash']}",
}
_COLUMN_MARKS = ("semicolon", "comma", "bar")
_WITHIN_CELLS = ("tab", "arrow", "colon", *_COLUMN_MARKS, "dash", "space")
_UNUSUAL = {name: PATTERNS[name] for name in _WITHIN_CELLS[:-1]} | {
    mark: re.escape(mark) for mark in "~/\\>=^#*+&"
}
_IN_NAMES = ("colon", "dash", "space")
_NUMBERS = r"^[\d\W]+$"
_QUOTED = re.compile(r'"([^"]*)("|$)')
_TIME_OR_ADDRESS = re.compile(
    r"\d[-/.]\d+[ T]\d+:\d\d(:\d\d)?([.,]\d+(?=[+Z]))?([+-]\d\d:\d\d)?|\d:\d\d:\d\d|\b\d{4}-\d\d-\d\d\b|://"
)


def candidates(text: Text) -> Iterator[str]:
    """The likeliest; then any other mark that most lines hold."""
    first = _checked(text, _likeliest(text))
    yield first
    if _most([len(row) > 2 for row in text.grid(first).rows.values()]):
        return  # a table of several columns is no accident
    lines = [_masked(line) for line in text.sample]
    for name, pattern in _UNUSUAL.items():
        if name != first and _most([bool(re.search(pattern, line)) for line in lines]):
            yield name


def _likeliest(text: Text) -> str:
    """The first mark, in order of how seldom names hold it, that the lines agree on."""
    lines = [line for line in map(_masked, text.sample) if re.search(r"[\s,;|:：>，；、]", line)]
    for name, pattern in _BEFORE_LISTS.items():
        if _most([bool(re.search(pattern, line)) for line in lines]):
            return name

    def merit(name: str) -> tuple[int, int, int]:
        """On more lines; less often followed by a space, as in "Lee, Ann"; earlier on the line."""
        marks = [*filter(None, (re.search(PATTERNS[name] + " ?", line) for line in lines))]
        return len(marks), -sum(len(m[0]) for m in marks), -sum(m.start() for m in marks)

    between = [cell for line in lines if re.search("[;|]", line) for cell in re.split("[;|]", line)]
    is_surname_first = _most([bool(re.fullmatch(r"([^,]+, [^,]+)?", cell)) for cell in between])
    best = max(("semicolon", "bar") if is_surname_first else _COLUMN_MARKS, key=merit)
    return best if merit(best)[0] else "space"


def _checked(text: Text, separator: str) -> str:
    """A first cell that falls apart into people shows the separator: of the whole file if it has
    cells after it, or else of its own line, as where files were joined."""
    for _ in range(2):
        if not (better := _within_first_cells(text.grid(separator), separator, alone=False)):
            break
        separator = better[0]
    found = [separator, *_within_first_cells(text.grid(separator), separator, alone=True)]
    return _joined(found[text.grid(separator).columns == [0] and len(found) > 1 :])


def _within_first_cells(grid: Grid, separator: str, *, alone: bool) -> list[str]:
    is_alone = col("line").is_in(grid.widths.filter(width=1)["line"].implode())
    firsts = grid.in_columns([0])
    own = firsts.filter(is_alone == alone)
    cells = distinct(own["text"])
    marked = cells.filter(
        cells.str.contains(r"\W") & ~cells.str.contains(rf"{DATE}|://|^-?[\d.]+$")
    )
    if len(marked) * 2 <= len(cells) * (not alone):
        return []
    later = distinct(grid.cells.filter(col("column") > 0)["text"])
    listed = pl.concat([later, later.str.extract_all(r"[^,;|\t]+").explode().str.strip_chars()])
    marked = marked.filter(~marked.is_in(listed.implode())).sort()
    usual = distinct(firsts.filter(~is_alone)["text"]) if alone else later
    usual = usual.filter(usual.str.contains(r"\pL") & ~usual.str.contains(DATE))
    found = []
    for name in (name for name in _WITHIN_CELLS if name != separator):
        pattern = PATTERNS[name]
        holders = marked.filter(marked.str.contains(pattern))
        if len(holders) * 2 <= len(cells) * (not alone):
            continue
        last = holders.str.replace(f"(?s)^.*({pattern})", "").str.strip_chars()
        after = f"(?s)\\s*({pattern}).*"
        first = distinct(firsts["text"]).str.replace(after, "")
        known = pl.concat([later, first]).implode()
        is_known = last.is_in(known) | (last.str.contains(_NUMBERS) & _are_numbers(later))
        head = holders.str.replace(after, "")
        is_head_known = head.is_in(
            pl.concat([listed, last, first.filter(first.is_duplicated())]).implode()
        )
        ends = pl.concat([is_known, is_head_known]) if alone else is_known
        is_in_names = share(len(usual.filter(usual.str.contains(pattern))[1:]), len(usual))
        points = weigh(
            (-1, 1),
            (4, share(ends.sum(), len(ends))),
            (1.5, alone and name not in _IN_NAMES),
            (1, len(holders) == own.height > 1 and not (alone or is_in_names)),
            (-1.5, name in _IN_NAMES and len(holders) == 1 and alone),
            (-6, is_in_names**0.5),
        )
        whole = _joined([separator, name]) if alone else name
        lines = own.filter(col("text") == holders[0])["line"]
        if is_so(
            points,
            f"{quoted(holders[0])}{at_lines(lines)} could be one name, or a person and their "
            "friends.",
            Choice("One name", Reading(separator=separator)),
            Choice("A person and their friends", Reading(separator=whole)),
        ):
            found.append(name)
            marked = marked.filter(~marked.str.contains(pattern))
    return found


def _are_numbers(cells: pl.Series) -> bool:
    return cells.str.contains(_NUMBERS).sum() * 2 > len(cells)


def _joined(separators: list[str]) -> str:
    return "+".join(name for name in PATTERNS if name in separators)


def _masked(line: str) -> str:
    """Without the marks that are part of a cell: those in quotes, times and addresses."""
    line = _QUOTED.sub(lambda cell: re.sub(r"\W", "_", cell[1]), line)
    return _TIME_OR_ADDRESS.sub("_", line).strip()


def _most(votes: Sequence[bool]) -> bool:
    return sum(votes) * 2 > len(votes)
