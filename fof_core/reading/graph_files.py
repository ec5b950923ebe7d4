"""GraphML, GEXF, GML, Pajek and Matrix Market, by way of NetworkX and SciPy."""

import io
import re
import warnings
from collections import Counter
from collections.abc import Callable
from typing import TYPE_CHECKING

import polars as pl
from polars import col

from fof_core.errors import InputError, LimitError
from fof_core.network import TRIMMED
from fof_core.phrases import counted
from fof_core.reading.grid import TEXT
from fof_core.reading.listing import ROWS, Listing, without_zero_ties
from fof_core.reading.report import FileReport
from fof_core.reading.sources import reading_as

if TYPE_CHECKING:
    import networkx as nx

_SIGNATURES = {
    "GraphML": r"(?s)\A\s*(<[?!].*)?<graphml\b",
    "GEXF": r"(?s)\A\s*(<[?!].*)?<gexf\b",
    "GML": r"(?m)^\s*graph\s*\[",
    "Pajek": r"(?mi)^\*vertices\s+\d",
    "multiline adjacency list": r"\A(#.*\n)*(\S+ 0\r?\n)*\S+ [1-9]\d*\r?\n\S+ \{",
    "Matrix Market": r"(?i)\A%+MatrixMarket",
}
_MOST_UNLISTED_PEOPLE = 1_000_000


def graph_form(text: str) -> str | None:
    return next((form for form, sign in _SIGNATURES.items() if re.search(sign, text[:4_000])), None)


def read_graph_file(form: str, text: str, report: FileReport) -> Listing:
    report.form = f"a {form} graph"
    with reading_as(form, report.name), warnings.catch_warnings(action="ignore"):
        if form == "Matrix Market":
            return _matrix_market(text, report)
        return graph_listing(_parse(form, text), report, use_labels=True)


def graph_listing(
    graph: "nx.Graph[object]", report: FileReport, *, use_labels: bool = False
) -> Listing:
    names = {node: str(node) for node in graph}
    if use_labels:
        labels = {
            n: str(d.get("label", d.get("name", ""))).strip() or str(n)
            for n, d in graph.nodes(data=True)
        }
        uses = Counter(labels.values())
        names = {n: label if uses[label] == 1 else f"{label} ({n})" for n, label in labels.items()}
        if len(uses) < len(labels):
            report.note("Where people share a label, their id was added to it")
    edges = [edge for edge in graph.edges(data=True) if edge[2].get("kind") != "suggestion"]
    if suggested := graph.number_of_edges() - len(edges):
        report.note(f"Skipped {counted(suggested, 'link')} marked as suggestions")
    ties = [(names[a], names[b], details.get("weight") == 0) for a, b, details in edges]
    if any(details.get("weight", 1) != 1 for _, _, details in edges):
        report.note("The weights were ignored, except that 0 means not friends")
    if not graph.is_directed():
        ties += [(b, a, is_zero) for a, b, is_zero in ties if a != b]
    everybody = [(name, None, False) for name in names.values()]
    rows = pl.DataFrame(
        [*everybody, *ties],
        {"person": pl.String, "friend": pl.String, "zero": pl.Boolean},
        orient="row",
    )
    return _listing(rows, report)


def _parse(form: str, text: str) -> "nx.Graph[object]":
    import networkx as nx  # slow to import, and most files do without it

    # The text is decoded already, so the XML declaration's encoding no longer holds.
    xml = io.BytesIO(re.sub(r"\A\s*<\?xml[^>]*\?>", "", text).encode())
    parsers: dict[str, Callable[[], nx.Graph[object]]] = {
        "GraphML": lambda: nx.read_graphml(xml),
        "GEXF": lambda: nx.read_gexf(xml),
        "GML": lambda: nx.parse_gml(_lenient_gml(text), label="id"),
        "multiline adjacency list": lambda: nx.parse_multiline_adjlist(iter(text.splitlines())),
        "Pajek": lambda: nx.parse_pajek(_plain_pajek(text)),
    }
    return parsers[form]()


def _lenient_gml(text: str) -> str:
    """NetworkX wants ASCII, and refuses a repeated edge unless the graph allows them."""
    text = text.encode("ascii", "xmlcharrefreplace").decode()
    return (
        text
        if "multigraph" in text
        else re.sub(r"graph\s*\[", "graph [ multigraph 1 ", text, count=1)
    )


def _plain_pajek(text: str) -> list[str]:
    """NetworkX silently takes lists for weighted pairs, and merges people who share a label."""
    if re.search(r"(?mi)^\*(arcs|edges)list", text):
        raise InputError(
            "Pajek's *Arcslist and *Edgeslist are not supported. Save it with *Arcs or *Edges."
        )
    labels = Counter(re.findall(r'(?m)^\s*\d+\s+"([^"]*)"', text))
    text = re.sub(
        r'(?m)^\s*(\d+)\s+"([^"]*)"',
        lambda m: f'{m[1]} "{m[2]} ({m[1]})"' if labels[m[2]] > 1 else m[0],
        text,
    )
    return [line for line in text.splitlines() if line.strip() and not line.startswith("%")]


def _matrix_market(text: str, report: FileReport) -> Listing:
    from scipy.io import mminfo, mmread
    from scipy.sparse import coo_array

    data = ("%%" + text.lstrip("%")).encode()
    people, columns, ties, *_ = mminfo(io.BytesIO(data))
    if people != columns:
        raise InputError(
            f"{report.name} has {people:,} rows and {columns:,} columns; "
            "a network's matrix is square."
        )
    if ties > len(data) or people > len(data) + _MOST_UNLISTED_PEOPLE:
        raise LimitError(f"{report.name} announces far more than it holds. Mend its size line.")
    matrix = coo_array(mmread(io.BytesIO(data), spmatrix=False))
    everybody = pl.select(person=pl.int_range(people), friend=pl.lit(None, pl.Int64), zero=False)
    entries = pl.DataFrame([matrix.row, matrix.col, matrix.data == 0], everybody.schema)
    rows = pl.concat([everybody, entries]).with_columns(
        (col("person", "friend") + 1).cast(pl.String)
    )
    return _listing(rows, report)


def _listing(rows: pl.DataFrame, report: FileReport) -> Listing:
    rows = rows.with_columns(
        col("person", "friend").str.strip_chars(TRIMMED).cast(TEXT), line=pl.lit(None, ROWS["line"])
    )
    return Listing(without_zero_ties(rows, col("zero"), report))
