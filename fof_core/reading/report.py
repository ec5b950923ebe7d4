"""How the input was understood, and all that was left out of it."""

from dataclasses import dataclass, field

import polars as pl

from fof_core import limits
from fof_core.errors import LimitError
from fof_core.options import OneWay, Reading
from fof_core.phrases import listed


@dataclass(frozen=True)
class Doubt:
    """Another plausible reading: why it was not taken, and the options that take it."""

    reason: str
    action: str
    """For a button. It holds no text of the user's."""
    reading: Reading


@dataclass(frozen=True)
class Columns:
    """By number, from 0."""

    person: int
    friends: list[int]
    weight: int | None = None


@dataclass(eq=False)
class FileReport:
    """Filled in by each step that reads the file."""

    name: str
    reading: Reading
    """The options given, then each decision as it is taken."""
    form: str = ""
    """As in "friend lists, space-separated"."""
    notes: list[str] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)
    columns: list[str] = field(default_factory=list)
    """The labels of the columns that there are to choose from."""
    chosen: Columns | None = None
    sheets: list[str] = field(default_factory=list)

    def note(self, text: str, lines: pl.Series | None = None) -> None:
        self.notes.append(f"{text}{at_lines(lines)}.")


@dataclass(frozen=True, eq=False)
class Report:
    files: tuple[FileReport, ...]
    findings: tuple[str, ...]
    """What holds for the network as a whole."""
    auto: OneWay
    """What `auto` settled on for this input."""
    case_twins: int = 0
    """How many names differ from another only in letter case."""

    @property
    def summary(self) -> str:
        return " ".join(f"{file.name} was read as {file.form}." for file in self.files)

    @property
    def notes(self) -> list[str]:
        several = len(self.files) > 1
        own = [f"{f.name}: {note}" if several else note for f in self.files for note in f.notes]
        return [*own, *self.findings]

    @property
    def doubts(self) -> list[Doubt]:
        return [doubt for file in self.files for doubt in file.doubts]


def at_lines(lines: pl.Series | None) -> str:
    """As in " (lines 3 and 7)"."""
    numbers = pl.Series() if lines is None else lines.drop_nulls().unique().sort()
    if numbers.is_empty():
        return ""
    word = "line" if len(numbers) == 1 else "lines"
    return f" ({word} {listed(numbers.head(5).to_list(), total=len(numbers))})"


def name_too_long(report: FileReport, lines: pl.Series) -> LimitError:
    return LimitError(
        f"{report.name} has a name longer than {limits.NAME_CHARACTERS:,} characters"
        f"{at_lines(lines)}. Shorten it or, if it is a list, choose its separator."
    )
