"""Checking the output of students' own jobs. It is only ever read as text.

`outputs` and `layouts` make lines of files, and `answers` sets titles and prose aside. `tokens`
makes names and numbers of lines, and `forms` claims of those. `judging` holds the claims against
`truth`, `causes` explains the faults, `doubts` holds a verdict back, and `marker` joins it all.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import polars as pl

from fof_core import limits
from fof_core.errors import FofError, UsageError
from fof_core.marking.marker import HOW_TO_WRITE, Marker
from fof_core.marking.outputs import open_outputs, plain_files
from fof_core.marking.submissions import NO_OUTPUT, Submission, open_class, submissions_in
from fof_core.marking.verdict import Verdict, fault_line
from fof_core.network import Network
from fof_core.options import Assignment
from fof_core.pacing import Progress
from fof_core.reading import Source

__all__ = ["Marks", "Verdict", "check", "mark", "open_class", "open_outputs"]

_ANYTHING = Assignment()
_MARKS = pl.Schema(
    {"student": pl.String, "verdict": pl.String, "share_right": pl.Float64, "diagnosis": pl.String}
)


@dataclass(frozen=True, eq=False)
class Marks:
    students: pl.DataFrame
    mistakes: list[tuple[str, int]]
    """Each with the number of students who made it, the commonest first."""

    @property
    def summary(self) -> str:
        counts = Counter(self.students["verdict"])
        return ", ".join(f"{counts[v]:,} {v}" for v in ("right", "wrong", "unreadable")) + "."


def check(
    network: Network,
    outputs: Sequence[Source],
    assignment: Assignment = _ANYTHING,
    limit: int = limits.INPUT_BYTES,
) -> Verdict:
    """The files are the parts of one output. An archive may hold code and reports beside them."""
    files, given = plain_files(outputs, limit), {file.name for file in outputs}
    wanted = [file for file in files if file.name in given or not NO_OUTPUT.search(file.name)]
    return Marker(network, assignment).check(wanted or files)


def mark(
    network: Network,
    work: Source | Path,
    assignment: Assignment,
    limit: int = limits.INPUT_BYTES,
    progress: Progress | None = None,
) -> Marks:
    """`work` is a zip or a folder, and `limit` is for each student."""
    if assignment.task is None:
        raise UsageError("Marking needs the task that was set. Add --task.")
    marker, submissions = Marker(network, assignment), submissions_in(work)
    rows, mistakes = [], Counter[str]()
    for done, submission in enumerate(submissions, 1):
        row, mistake = _marked(marker, submission, limit)
        rows.append((submission.student, *row))
        mistakes.update(filter(None, [mistake]))
        if progress:
            progress(done / len(submissions))
    return Marks(pl.DataFrame(rows, _MARKS, orient="row"), mistakes.most_common())


def _marked(
    marker: Marker, submission: Submission, limit: int
) -> tuple[tuple[str, float | None, str], str | None]:
    """By the best of a student's outputs, since a first job's is often handed in too."""
    first_jobs: list[str] = []
    verdicts, refusal = {}, "It holds no output. Code is never run."
    try:
        outputs = submission.outputs(limit)
    except FofError as error:
        outputs, refusal = [], str(error)
    for files in outputs:
        try:
            verdicts[files[0].name] = own = marker.check(files)
            if outputs[1:] and own.claims_what_is_wrong and marker.is_of_a_first_job(files):
                first_jobs.append(files[0].name)
        except FofError as error:
            refusal = str(error)
    if not verdicts:
        return ("unreadable", None, refusal), None
    answers = {name: own for name, own in verdicts.items() if own.task and name not in first_jobs}
    verdicts = answers or verdicts
    name, verdict = max(verdicts.items(), key=lambda own: own[1].merit)
    rivals = [file for file, own in verdicts.items() if own.claims_what_is_wrong]
    if verdict.is_right and rivals:
        doubt = f"It has answers that differ: {name} is right, and {rivals[0]} is not. Ask for one."
        return ("unreadable", None, doubt), None
    # Beside the form that would fit, that advice is for the student, and overfills the cell.
    told = [verdict.summary, *(line for line in verdict.diagnosis if line != HOW_TO_WRITE)]
    if verdict.task and verdict.found.height and not verdict.cause:
        told.append(f"First, {fault_line(*verdict.first_faults(1).row(0))}.")
    if len(outputs) > 1:
        told.append(f"Of {len(outputs)} outputs, this is that of {name}.")
    share = None if verdict.status == "unreadable" else verdict.share_right
    mistake = verdict.cause.title if verdict.cause else "Other faults" * (verdict.status == "wrong")
    return (verdict.status, share, " ".join(told)), mistake
