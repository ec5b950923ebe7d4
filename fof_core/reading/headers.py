"""Which line, if any, names the columns."""

import re
from dataclasses import replace

import polars as pl
from polars import col

from fof_core.options import Reading
from fof_core.phrases import counted, quoted
from fof_core.reading import titles
from fof_core.reading.grid import NUMBER, Grid, Row
from fof_core.reading.report import Doubt, FileReport

_HEADER_WITHIN = 20
_ROWS_COMPARED = 300
_PIECES = re.compile(r"[,;，、；]")


def split_header(grid: Grid, report: FileReport) -> tuple[Row, Grid]:
    """The titles by column (none without a header), and the cells below them."""
    line = report.reading.header if grid.header is None else grid.header
    if line is None:
        line = _find_header(dict(list(grid.rows.items())[:_ROWS_COMPARED]), report)
    report.reading = replace(report.reading, header=line)
    if not line:
        return {}, grid
    above = grid.cells.filter(col("line") < line)["line"].unique()
    if len(above):
        report.note(f"Skipped {counted(len(above), 'title line')} above the header", above)
    header = grid.cells.filter(col("line") == line)
    row: Row = dict(header.select("column", "text").iter_rows())
    body = _without_repeats_of(header, grid.where(col("line") > line), report)
    if _lacks_a_title_for_row_numbers(row, body):
        row = {column + 1: title for column, title in row.items()}
    return row, body


def counts_rows(values: pl.Series) -> bool:
    """Whether a column just numbers the rows, as pandas and R add one."""
    numbers = values.cast(pl.Int64, strict=False)
    return not numbers.has_nulls() and numbers.n_unique() == len(numbers)


def _find_header(rows: dict[int, Row], report: FileReport) -> int:
    lines = list(rows)
    cells = [list(rows[line].values()) for line in lines]
    known = [_known_titles(cells, n) for n in range(min(len(lines), _HEADER_WITHIN))]
    best = max(range(len(known)), key=known.__getitem__)
    is_plain = {"person", "friend"} <= set(map(titles.role, cells[best]))
    if known[best] > 1 and (is_plain or not _mentioned(cells[:best], cells[best + 1 :])):
        return lines[best]

    if report.reading.separator in ("space", "mixed"):  # the words of a title look like cells
        start = next((n for n, row in enumerate(cells[:_HEADER_WITHIN]) if _is_number(row[0])), 0)
        if (
            start
            and all(map(_is_number, _names(cells[start:])))
            and not _mentioned(cells[:start], cells[start:])
        ):
            return lines[start - 1]

    wide = next((n for n, row in enumerate(cells[:_HEADER_WITHIN]) if len(row) > 1), 0)
    if not _mentioned(cells[:wide], cells[wide:]):
        if _stands_out(rows[lines[wide]], [rows[line] for line in lines[wide + 1 :]]):
            return lines[wide]
        if known[wide]:
            reason = f"Line {lines[wide]} ({_shown(cells[wide])}) was taken for a header."
            report.doubts.append(Doubt(reason, "Read it as names", Reading(header=0)))
            return lines[wide]

    first, *rest = cells
    if (
        len(rest) > 1
        and not (_is_number(first[0]) or _mentioned([first], rest))
        and _hang_together(rest)
    ):
        reason = f"Line {lines[0]} ({_shown(first)}) was read as names, though none comes again."
        report.doubts.append(Doubt(reason, "Read it as a header", Reading(header=lines[0])))
    return 0


def _known_titles(cells: list[list[str]], number: int) -> int:
    """How many cells of a row are usual titles for people; 0 if the row reads like the rest."""
    row = cells[number]
    known = [cell for cell in row if titles.names_people(cell)]
    if not known:
        return 0
    others = _words([other for other in cells if other != row])
    stems = {titles.stem(name) for name in others if titles.names_people(name)}
    # People may be called user1 and user2, and then those are no titles.
    fresh = [cell for cell in known if stems.isdisjoint(map(titles.stem, _like_names(cell)))]
    unknown_recur = any(cell in others for cell in row if cell not in known and not cell.isdigit())
    return 0 if unknown_recur or len(fresh) * 2 < len(known) else len(known)


def _like_names(cell: str) -> list[str]:
    return [*_names([[cell]]), *re.findall(r"[^\W\d]+\d+", cell)]


def _stands_out(row: Row, below: list[Row]) -> bool:
    """Whether a row differs in kind: words over numbers, letters over words, or V1 and V2."""
    cells = list(row.values())
    rest = [list(other.values()) for other in below]
    if not rest:
        return False
    if len(cells) > 1 and cells == [str(n) for n in range(len(cells))]:  # as pandas numbers them
        return min(row) > min(map(min, below)) or not any(map(_is_number, rest[0][:2]))
    if any(map(_is_number, cells)) or not _words([cells]).isdisjoint(_words(rest) - _digits(rest)):
        return False
    for column in row:
        values = [other[column] for other in below if column in other]
        is_all_numbers = len(values) * 2 > len(below) and all(map(_is_number, values))
        if is_all_numbers and (len(values) > 2 or all(map(_is_number, _names(rest)))):
            return True
    names = _names(rest)
    if all(map(_is_letter, cells)) and len(below) > 1 and not any(map(_is_letter, names)):
        return True
    numbered = [titles.stem(cell) for cell in cells if re.search(r"\d$", cell)]
    names_are_numbered = any(re.search(r"\D\d+$", name) for name in names)
    return len(numbered) > 1 and len(set(numbered)) == 1 and not names_are_numbered


def _is_number(cell: str) -> bool:
    return bool(re.match(NUMBER, cell))


def _is_letter(cell: str) -> bool:
    return bool(re.fullmatch("[A-Za-z]", cell))


def _shown(row: list[str]) -> str:
    return quoted(", ".join(row))


def _names(rows: list[list[str]]) -> set[str]:
    """Each cell, and each piece of it if it is a list."""
    return {piece.strip() for row in rows for cell in row for piece in [cell, *_PIECES.split(cell)]}


def _words(rows: list[list[str]]) -> set[str]:
    names = _names(rows)
    return names | {word for name in names for word in name.split()}


def _digits(rows: list[list[str]]) -> set[str]:
    return set(filter(str.isdigit, _words(rows)))


def _mentioned(rows: list[list[str]], others: list[list[str]]) -> bool:
    return not _names(rows).isdisjoint(_words(others))


def _hang_together(rows: list[list[str]]) -> bool:
    """Whether most names stand on more than one row."""
    mentions = [name for row in rows for name in _names([row])]
    return len(mentions) >= 1.5 * len(set(mentions))


def _without_repeats_of(header: pl.DataFrame, body: Grid, report: FileReport) -> Grid:
    """Files that were joined end to end have their header more than once."""
    if header.height < 2:
        return body
    alike = body.cells.join(header, ["column", "text"], "semi").group_by("line").len()
    again = alike.filter(col("len") == header.height)["line"]
    if again.is_empty():
        return body
    report.note("Skipped the header where it came again", again)
    return body.where(~col("line").is_in(again.implode()))


def _lacks_a_title_for_row_numbers(header: Row, body: Grid) -> bool:
    """R's write.table numbers the rows from 1 and leaves that column out of the header."""
    numbers = [str(n) for n in range(1, len(body.rows) + 1)]
    wider = bool(header) and bool(body.columns) and body.columns[-1] == max(header) + 1
    full = len(body.values(body.columns[-1])) >= len(numbers) - 1 if wider else False
    is_list = any(titles.is_plural(title) for title in header.values())
    return full and not is_list and 0 in header and body.values(0).to_list() == numbers
