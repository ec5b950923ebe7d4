"""Bytes → a network and a report, or a question. docs/input.md has the rules in words.

`formats` makes cells of bytes. `guess` proposes a `Reading` for them, `parse` applies it, and
`guess.checks` holds the result against the whole file. `assembly` makes one network of all files.
"""

from fof_core.reading.loading import read_sources, read_structure
from fof_core.reading.report import Choice, Report, UnclearError
from fof_core.reading.sources import Source, open_path

__all__ = [
    "Choice",
    "Report",
    "Source",
    "UnclearError",
    "open_path",
    "read_sources",
    "read_structure",
]
