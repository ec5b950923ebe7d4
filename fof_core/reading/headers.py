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
    free_text = report.reading.separator in ("space", "mixed")
    known = [_known_titles(cells, n) for n in range(min(len(lines), _HEADER_WITHIN))]
    first_wide = next((n for n, row in enumerate(cells) if len(row) > 1), 0)
    best = max(range(len(known)), key=known.__getitem__, default=0)
    if known and known[best] > 1 and not _mentioned(cells[:best], cells[best + 1 :]):
        return lines[best]
    for n in range(first_wide, min(len(lines), _HEADER_WITHIN)):
        if _stands_out(rows[lines[n]], [rows[line] for line in lines[n + 1 :]]):
            return lines[n]
        if not free_text or any(re.match(NUMBER, cell) for cell in cells[n][:1]):
            break
    if first_wide >= len(known):
        return 0
    first = quoted(", ".join(cells[first_wide]))
    if known[first_wide] and not _mentioned(cells[:first_wide], cells[first_wide:]):
        reason = f"Line {lines[first_wide]} ({first}) was taken for a header, by its words."
        report.doubts.append(Doubt(reason, "Read it as names", Reading(header=0)))
        return lines[first_wide]
    rest = cells[1:]
    is_words = not re.match(NUMBER, cells[0][0])
    if is_words and len(rest) > 1 and not _mentioned(cells[:1], rest) and _hang_together(rest):
        first = quoted(", ".join(cells[0]))
        reason = f"Line {lines[0]} ({first}) was read as names, though none of them comes again."
        report.doubts.append(Doubt(reason, "Read it as a header", Reading(header=lines[0])))
    return 0


def _known_titles(cells: list[list[str]], number: int) -> int:
    """How many cells of a row are usual titles for people. None, if the row reads like the rest."""
    row = cells[number]
    known = [cell for cell in row if titles.names_people(cell)]
    if not known:
        return 0
    others = _names([other for other in cells[number + 1 :] + cells[:number] if other != row])
    stems = {titles.stem(name) for name in others if titles.names_people(name)}
    fresh = [cell for cell in known if titles.stem(cell) not in stems]
    unknown_recur = any(cell in others for cell in row if cell not in known and not cell.isdigit())
    return 0 if unknown_recur or len(fresh) * 2 < len(known) else len(known)


def _stands_out(row: Row, below: list[Row]) -> bool:
    """Whether a row differs in kind from the rest: words over numbers, letters over words, or V1 and V2."""
    cells = list(row.values())
    if not below:
        return False
    names = _names([list(other.values()) for other in below])
    if cells == [str(n) for n in range(len(cells))] and len(cells) > 1:
        starts_later = min(row) > min(min(other) for other in below)
        return starts_later or not any(
            re.match(NUMBER, name) for name in list(below[0].values())[:2]
        )
    if any(cell in names or re.match(NUMBER, cell) for cell in cells):
        return False
    for column in row:
        values = [other[column] for other in below if column in other]
        if len(values) * 2 > len(below) and all(re.match(NUMBER, value) for value in values):
            return True
    if all(map(_is_letter, cells)) and len(below) > 1 and not any(map(_is_letter, names)):
        return True
    numbered = [titles.stem(cell) for cell in cells if re.search(r"\d$", cell)]
    names_are_numbered = any(re.search(r"\D\d+$", name) for name in names)
    return len(numbered) > 1 and len(set(numbered)) == 1 and not names_are_numbered


def _is_letter(cell: str) -> bool:
    return bool(re.fullmatch("[A-Za-z]", cell))


def _names(rows: list[list[str]]) -> set[str]:
    return {piece.strip() for row in rows for cell in row for piece in [cell, *_PIECES.split(cell)]}


def _mentioned(rows: list[list[str]], others: list[list[str]]) -> bool:
    words = {word for name in _names(others) for word in name.split()}
    return not _names(rows).isdisjoint(_names(others) | words)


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
