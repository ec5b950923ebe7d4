"""Telling the forms apart, by content alone, and reading each."""

from collections.abc import Iterable
from dataclasses import replace
from typing import TYPE_CHECKING

import polars as pl

from fof_core import limits
from fof_core.errors import InputError
from fof_core.network import Network
from fof_core.options import OneWay, Reading
from fof_core.phrases import quoted
from fof_core.reading import graph_files, json_forms, workbooks
from fof_core.reading.assembly import assemble
from fof_core.reading.delimited import text_grid
from fof_core.reading.exported import exported_csv, read_exported
from fof_core.reading.grid import Grid
from fof_core.reading.listing import Listing
from fof_core.reading.report import FileReport, Report
from fof_core.reading.sources import Allowance, Source, decode, unpack
from fof_core.reading.tables import read_grid

if TYPE_CHECKING:
    import networkx as nx

_WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_AS_IT_IS = Reading()


def read_sources(
    sources: Iterable[Source],
    reading: Reading = _AS_IT_IS,
    *,
    one_way: OneWay = "auto",
    ignore_case: bool = False,
    limit: int = limits.INPUT_BYTES,
) -> tuple[Network, Report]:
    """All the sources as one network."""
    allowance = Allowance(limit)
    files = []
    for source in (inner for outer in sources for inner in unpack(outer, allowance)):
        report = FileReport(source.name, reading)
        files.append((_read_file(source, allowance, report), report))
    if not files:
        raise InputError("There is no file to read, or the archive is empty.")
    return assemble(files, one_way=one_way, ignore_case=ignore_case)


def read_frame(
    frame: pl.DataFrame,
    reading: Reading = _AS_IT_IS,
    *,
    one_way: OneWay = "auto",
    ignore_case: bool = False,
) -> tuple[Network, Report]:
    report = FileReport("The frame", reading)
    listing = _read_table(workbooks.frame_grid(frame), report, "")
    return assemble([(listing, report)], one_way=one_way, ignore_case=ignore_case)


def read_graph(
    graph: "nx.Graph[object]", *, one_way: OneWay = "auto", ignore_case: bool = False
) -> tuple[Network, Report]:
    report = FileReport("The graph", _AS_IT_IS, "a NetworkX graph")
    listing = graph_files.graph_listing(graph, report)
    return assemble([(listing, report)], one_way=one_way, ignore_case=ignore_case)


def table_of(source: Source, limit: int) -> Grid:
    """The cells of a table that is no network, such as a list of people."""
    allowance = Allowance(limit)
    for inner in unpack(source, allowance):
        found = _open(inner, allowance, FileReport(inner.name, _AS_IT_IS))
        if not isinstance(found, Listing):
            return found[0]
    raise InputError(f"{source.name} holds no table.")


def _read_file(source: Source, allowance: Allowance, report: FileReport) -> Listing:
    found = _open(source, allowance, report)
    return found if isinstance(found, Listing) else _read_table(found[0], report, found[1])


def _open(source: Source, allowance: Allowance, report: FileReport) -> Listing | tuple[Grid, str]:
    """A graph file's listing; or any other file's cells, with words on where they came from."""
    if source.data.startswith(_WORKBOOK_SIGNATURES):
        grid = workbooks.workbook_grid(source, allowance, report)
        return grid, f", from sheet {quoted(report.reading.sheet or '')}"
    if source.data.startswith(b"PAR1\x15"):
        return workbooks.frame_grid(workbooks.parquet_frame(source, allowance)), ", in Parquet"
    text, encoding = decode(source, report.reading.encoding)
    report.reading = replace(report.reading, encoding=encoding)
    if form := graph_files.graph_form(text):
        return graph_files.read_graph_file(form, text, report)
    if (table := exported_csv(text, report)) is not None:
        return workbooks.frame_grid(table), ""
    if not report.reading.separator:
        as_json = json_forms.python_as_json(text, report)
        if json_forms.is_json(as_json):
            return json_forms.json_grid(
                as_json, report
            ), ", in JSON" if as_json is text else ", in Python's notation"
    if text[:200].lstrip().lower().startswith(("<!doctype", "<html", "<?xml", "{\\rtf")):
        raise InputError(
            f"{source.name} is a web page or a document, not friend lists. "
            "Save the data as CSV or text."
        )
    grid = text_grid(text, report)
    separator = (report.reading.separator or "").replace("-", " ")
    origin = ", with mixed separators" if separator == "mixed" else f", {separator}-separated"
    return grid, origin + ("" if text.isascii() else f", in {encoding}")


def _read_table(grid: Grid, report: FileReport, origin: str) -> Listing:
    listing = read_exported(grid, report) or read_grid(grid, report)
    report.form += origin
    return listing
