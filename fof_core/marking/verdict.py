"""What a check found."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

import polars as pl
from polars import col

from fof_core.marking.causes import Cause
from fof_core.marking.problems import FOUND, PROBLEMS
from fof_core.options import OneWay, Task
from fof_core.phrases import quoted

_SHOWN_OF_EACH = 10
_FAULT = col("problem").cast(pl.String).replace({name: f for name, (f, _) in PROBLEMS.items()})


@dataclass(frozen=True, eq=False, kw_only=True)
class Verdict:
    task: Task | None = None
    """What the output was taken for; None if it could not be read."""
    form: str | None = None
    """The same in words, with how many it lists."""
    cause: Cause | None = None
    notes: tuple[str, ...] = ()
    mode: OneWay | None = None
    """How it counted one-way entries, if there are any."""
    cut: int | None = None
    doubt: str = ""
    """Why it is not called right, though no answer in it is at fault."""
    share_right: float = 0.0
    """Of the people or pairs that it has or should have."""
    found: pl.DataFrame = field(default_factory=FOUND.to_frame)
    describe: Callable[[pl.DataFrame], dict[str, pl.Series]]
    """`where` and `detail` for rows of `found`, of which there may be millions."""

    @property
    def merit(self) -> tuple[bool, bool, bool, float]:
        """To pick the best of several by."""
        return self.is_right, bool(self.doubt), bool(self.task), self.share_right

    @property
    def status(self) -> Literal["right", "wrong", "unreadable"]:
        if self.task is None or self.doubt:
            return "unreadable"
        return "wrong" if self.found.height else "right"

    @property
    def is_right(self) -> bool:
        return self.status == "right"

    @property
    def claims_what_is_wrong(self) -> bool:
        """And is not just short, or the input, or the answer to another task."""
        is_false = _FAULT.is_in(["extra", "wrong"]) & ~col("problem").is_in(["input", "other task"])
        return bool(self.found.select(is_false.any()).item())

    @property
    def mistakes(self) -> tuple[str, ...]:
        return (self.cause.mistake,) if self.cause and self.cause.mistake else ()

    @property
    def diagnosis(self) -> tuple[str, ...]:
        return (self.cause.sentence, *self.notes) if self.cause else self.notes

    @cached_property
    def faults(self) -> pl.DataFrame:
        """`fault` (missing, extra, wrong or unreadable), `where` in the output, and `detail`."""
        return self.first_faults(self.found.height)

    def first_faults(self, most: int) -> pl.DataFrame:
        """So many of each kind."""
        rows = self.found.with_columns(fault=_FAULT)
        rows = rows.filter(pl.int_range(pl.len()).over("fault") < most)
        return rows.select("fault", **self.describe(rows))

    @property
    def counts(self) -> dict[str, int]:
        kinds = self.found.select(fault=_FAULT).group_by("fault", maintain_order=True).len()
        return dict(kinds.iter_rows())

    @property
    def summary(self) -> str:
        if self.task is None:
            return "This output could not be read, so it was not checked."
        counts = ", ".join(f"{count:,} {fault}" for fault, count in self.counts.items())
        mode = f", with one-way entries counted as {str(self.mode).removeprefix('as-')}"
        result = "Right." if self.is_right else f"Not right: {counts}."
        return f"{self.doubt or result} Read as {self.form}{mode * bool(self.mode)}."

    def __str__(self) -> str:
        lines, first = [self.summary, *self.diagnosis], self.first_faults(_SHOWN_OF_EACH)
        for fault, count in self.counts.items():
            lines += [f"  {fault_line(*row)}" for row in first.filter(fault=fault).iter_rows()]
            if count > _SHOWN_OF_EACH:
                lines.append(f"  and {count - _SHOWN_OF_EACH:,} more {fault}")
        return "\n".join(lines)


def fault_line(fault: str, where: str | None, detail: str) -> str:
    place = f" ({quoted(where, most=200)[1:-1]})" if where else ""
    return f"{fault}: {quoted(detail, most=200)[1:-1]}{place}"
