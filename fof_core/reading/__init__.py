"""Bytes → a network and a report. docs/input.md has the rules in words.

sources → (delimited | json_forms | workbooks) → a grid → tables → a listing → assembly
sources → graph_files → a listing
"""

from fof_core.reading.loading import read_frame, read_graph, read_sources
from fof_core.reading.report import Doubt, Report
from fof_core.reading.sources import Source, open_path

__all__ = [
    "Doubt",
    "Report",
    "Source",
    "open_path",
    "read_frame",
    "read_graph",
    "read_sources",
]
