"""Spreadsheets → a grid for each sheet."""

import io
import re
import zipfile
from collections import Counter
from collections.abc import Collection
from xml.etree import ElementTree

import polars as pl
from polars import col

from fof_core.errors import InputError, LimitError
from fof_core.phrases import counted, listed
from fof_core.reading.formats.frames import BYTES_PER_CELL
from fof_core.reading.grid import TEXT, Grid, cells_of_frame
from fof_core.reading.report import note
from fof_core.reading.sources import Allowance, Source, reading_as

_LAST_CELL = re.compile(rb'dimension ref="\w+:([A-Z]+)(\d+)"')
_SHARED_TEXT = re.compile(rb"""t=["']s["'][^>]*>\s*<(?:\w+:)?v>(\d+)""")
_USUAL_TEXT_BYTES = 200
_MERGED = re.compile(rb'mergeCell ref="([A-Z]+)(\d+):[A-Z]+(\d+)"')
_FAULTY_CELLS = {
    "an error": re.compile(rb'<c r="(\w+)"[^>]* t="e"'),
    "a formula that was never computed": re.compile(
        rb'<c r="(\w+)"(?![^>]* t="str")[^>]*><f[^>]*(?:/>|>[^<]*</f>)(?:<v ?/>|<v></v>)?</c>'
    ),
}
_RESULT_OTHER_THAN_0 = re.compile(rb"</f><v>(?!0?<)")
_HIDDEN_ROW = re.compile(rb'<row r="(\d+)"[^>]* hidden="(?:1|true)"')


def sheets_of(source: Source, allowance: Allowance, wanted: str | None) -> dict[str, Grid]:
    """The visible sheets and the one that is wanted, where they have cells."""
    import fastexcel

    with reading_as("as a workbook", source.name):
        markup = _markup_by_sheet(source)
        for xml in markup.values():
            _require_modest(xml, source.name, allowance)
        allowance.spend(_repeated_text(source, markup.values()), source.name)
        book = fastexcel.read_excel(source.data)
        sheets = (
            book.load_sheet(name, header_row=None, skip_rows=0, dtypes="string")
            for name in book.sheet_names
        )
        grids = {
            sheet.name: _grid(sheet.to_polars(), markup.get(sheet.name, b""))
            for sheet in sheets
            if sheet.name == wanted or sheet.visible == "visible"
        }
    if not any(grid.cells.height for grid in grids.values()):
        raise InputError(
            " ".join([f"{source.name} is empty.", *(n for g in grids.values() for n in g.notes)])
        )
    return {name: grid for name, grid in grids.items() if grid.cells.height or name == wanted}


def _markup_by_sheet(source: Source) -> dict[str, bytes]:
    """The reader gives values only. Merges, errors and formulas are in the XML of an xlsx."""
    if not zipfile.is_zipfile(io.BytesIO(source.data)):
        return {}
    with zipfile.ZipFile(io.BytesIO(source.data)) as archive:
        if "xl/workbook.xml" not in archive.namelist():
            return {}
        book = ElementTree.fromstring(archive.read("xl/workbook.xml"))
        links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
        paths = {link.get("Id"): link.attrib["Target"].removeprefix("/xl/") for link in links}
        sheets = {
            sheet.attrib["name"]: archive.read(f"xl/{paths[link]}")
            for sheet in book.iterfind(".//{*}sheet")
            for key, link in sheet.items()
            if key.endswith("}id")
        }
    # XlsxWriter stores 0 for every formula, and asks that they be computed on opening.
    is_asked = book.find("{*}calcPr[@fullCalcOnLoad='1']") is not None
    if is_asked and not any(map(_RESULT_OTHER_THAN_0.search, sheets.values())):
        return {name: xml.replace(b"</f><v>0</v>", b"</f>") for name, xml in sheets.items()}
    return sheets


def _repeated_text(source: Source, sheets: Collection[bytes]) -> int:
    """An xlsx stores a long text once, but each use of it is about to be copied."""
    if not sheets:
        return 0
    with zipfile.ZipFile(io.BytesIO(source.data)) as archive:
        stored = [name for name in archive.namelist() if name.lower().endswith("sharedstrings.xml")]
        texts = re.split(rb"<(?:\w+:)?si\b", archive.read(stored[0]))[1:] if stored else []
    long = {number: len(text) for number, text in enumerate(texts) if len(text) > _USUAL_TEXT_BYTES}
    uses = (int(found[1]) for xml in sheets if long for found in _SHARED_TEXT.finditer(xml))
    return sum(long.get(number, 0) * (count - 1) for number, count in Counter(uses).items())


def _grid(frame: pl.DataFrame, xml: bytes) -> Grid:
    cells, notes = cells_of_frame(frame), []
    merges = [(int(top), _number(letters), int(end)) for letters, top, end in _MERGED.findall(xml)]
    faults = {
        fault: [place.decode() for place in places]
        for fault, pattern in _FAULTY_CELLS.items()
        if (places := pattern.findall(xml))
    }
    first = _first_column(xml) if merges or faults else 1
    if merges and cells.height:
        spans = pl.DataFrame(merges, ["line", "column", "end"], orient="row").select(
            col("line").cast(pl.UInt32),
            (col("column") - first).cast(pl.UInt32, strict=False),
            below=pl.int_ranges(
                col("line") + 1, col("end").clip(0, frame.height) + 1, dtype=pl.UInt32
            ),
        )
        copies = cells.join(spans, ["line", "column"]).explode("below").drop_nulls()
        cells = pl.concat([cells, copies.select(col("below").alias("line"), "column", "text")])
        cells = cells.unique(["line", "column"], keep="first").sort("line", "column")
    for fault, places in faults.items():
        cells = _without_zeros(cells, places, first)
        notes.append(
            f"Read {counted(len(places), 'cell')} with {fault} as empty ({listed(places)})."
        )
    hidden = pl.Series([*map(int, _HIDDEN_ROW.findall(xml))], dtype=pl.UInt32)
    hidden = hidden.filter(hidden.is_in(cells["line"].implode()))
    notes += note(f"Read {counted(len(hidden), 'hidden row')} like the others", hidden)
    return Grid(cells, notes=tuple(notes))


def _first_column(xml: bytes) -> int:
    """The reader starts at the first that holds a value."""
    filled = re.findall(rb'<c r="([A-Z]+)\d+"[^>/]*>(?!</c>)', xml)
    return min(map(_number, set(filled)), default=1)


def _without_zeros(cells: pl.DataFrame, places: list[str], first: int) -> pl.DataFrame:
    parts = re.findall(rb"([A-Z]+)(\d+)", " ".join(places).encode())
    rows = [(int(line), _number(letters) - first) for letters, line in parts]
    gone = pl.DataFrame(rows, ["line", "column"], orient="row").cast(pl.UInt32, strict=False)
    gone = gone.with_columns(text=pl.lit("0", TEXT))
    return cells.join(gone, gone.columns, "anti", maintain_order="left")


def _require_modest(xml: bytes, name: str, allowance: Allowance) -> None:
    """A sheet is read as a full rectangle, so one stray cell far away would fill the memory."""
    last = _LAST_CELL.search(xml[:2_000])
    if last and _number(last[1]) * int(last[2]) * BYTES_PER_CELL * 4 > allowance.limit:
        raise LimitError(
            f"A sheet of {name} reaches to cell {(last[1] + last[2]).decode()}. "
            "Delete its unused rows and columns."
        )


def _number(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters)))
