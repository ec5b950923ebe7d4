"""A workspace as saved work, and back."""

import base64
import json
from contextlib import suppress
from dataclasses import asdict, replace
from typing import Any

from fof_core import limits
from fof_core.errors import FofError
from fof_core.options import ONE_WAY_MODES, SuggestionQuery, require_choice
from fof_core.phrases import quoted
from fof_core.reading import Source
from fof_core.reading.sources import reading_as
from fof_core.saving.recipes import Copy, Recipe
from fof_core.saving.saved_work import SavedWork
from fof_core.saving.uploads import Upload
from fof_core.teaching import lessons
from fof_core.teaching.own_jobs import starts
from fof_core.ui.state import datasets
from fof_core.ui.state.workspace import Workspace, file_bytes

KEPT = "The work kept in this browser"


def new_workspace() -> Workspace:
    space = Workspace(datasets.first_dataset())
    take_choices(space, datasets.opening.choices)
    return space


def choices_of(space: Workspace) -> dict[str, Any]:
    return {
        "person": space.chosen,
        "partner": space.partner,
        "query": asdict(space.query),
        "lesson": lessons.to_file(replace(space.lesson, lists="")).decode(),
        "start": space.practice.start,
        "jobs": dict(space.practice.jobs),
        "assignment": dict(space.practice.assignment),
    }


def take_choices(space: Workspace, choices: dict[str, Any]) -> None:
    jobs = choices.get("jobs")
    names = {
        start: space.practice.add_job(start, code)
        for start, code in (sorted(jobs.items()) if isinstance(jobs, dict) else [])
        if isinstance(code, str)
    }
    start = str(choices.get("start", space.practice.start))
    space.practice.start = names.get(start) or starts.free_name({}, start, "")
    with suppress(FofError, ValueError, KeyError, TypeError, AttributeError):  # soon made again
        stated = choices.get("assignment", {})
        space.practice.assignment |= {name: str(own or "") for name, own in stated.items()}
        space.query = _query(choices["query"])
        space.queries |= {key: _query(own) for key, own in choices.get("queries", {}).items()}
        space.lesson = replace(lessons.from_file(choices["lesson"].encode()), lists=None)
        space.chosen, space.partner = (
            choices.get(role) and str(choices[role]) for role in ("person", "partner")
        )


def _query(stored: dict[str, Any]) -> SuggestionQuery:
    left_out = tuple((str(column), str(value)) for column, value in stored.get("leave_out", ()))
    return replace(SuggestionQuery(**stored), leave_out=left_out)


def for_browser(space: Workspace) -> SavedWork | None:
    """With as much of the history as fits. None if even the present step is too large."""
    first = datasets.first_dataset().recipe
    steps, present = [None if step == first else step for step in space.steps], len(space.past)
    while file_bytes([step for step in steps if step]) > limits.BROWSER_BYTES:
        if present:
            steps, present = steps[1:], present - 1
        elif len(steps) > 1:
            steps.pop()
        else:
            return None
    beside: dict[str, Recipe] = {}
    for use, own in _beside(space).items():
        if file_bytes([*filter(None, steps), *beside.values(), own]) <= limits.BROWSER_BYTES:
            beside[use] = own
    choices = choices_of(space) | {"queries": {k: asdict(q) for k, q in space.queries.items()}}
    choices |= {"was_pasted_last": space.practice.was_pasted_last}
    return SavedWork(steps, present, choices, beside.pop("waiting", None), beside)


def _beside(space: Workspace) -> dict[str, Recipe]:
    """All other files, those first that would be missed most."""
    practice = space.practice
    uploads = {
        "pasted": practice.pasted and Upload.of_text("Pasted output", practice.pasted),
        "output": practice.files and Upload(practice.files),
        "later": space.later,
        "class": practice.class_work and Upload((practice.class_work,)),
    }
    waiting = {"waiting": space.waiting} if space.waiting else {}
    return waiting | {use: Recipe(own) for use, own in uploads.items() if own}


def take_the_rest(space: Workspace, work: SavedWork) -> None:
    """All but its steps. Homework cannot be undone, so this tab's own stays."""
    take_choices(space, work.choices)
    space.reading = work.waiting  # and so its question is asked again
    practice, uploads = space.practice, {use: own.upload for use, own in work.beside.items()}
    files = {use: upload.sources for use, upload in uploads.items()}
    space.later = uploads.get("later")
    practice.class_work = practice.class_work or next(iter(files.get("class", ())), None)
    if not (practice.files or practice.pasted):
        practice.files = files.get("output", ())
        practice.pasted = "".join(file.data.decode() for file in files.get("pasted", ()))
        practice.was_pasted_last = bool(work.choices.get("was_pasted_last"))


def restore(space: Workspace, work: SavedWork) -> None:
    steps = [step or datasets.first_dataset().recipe for step in work.steps]
    space.dataset = datasets.made(steps[work.present])
    space.past, space.future = steps[: work.present], steps[: work.present : -1]
    take_the_rest(space, work)


def from_version_1(kept: str, choices: str | None) -> tuple[SavedWork, list[str]]:
    """The browser's storage of the first release, and what it had no room for."""
    with reading_as("saved work", KEPT, "Open your files again."):
        stored = json.loads(kept)["datasets"]
        steps = [_step_of_version_1(step) for step in stored if "lost" not in step]
        steps = steps or [datasets.first_dataset().recipe]
        lost = [
            f"{quoted(s['lost'])} was too large for this browser." for s in stored if "lost" in s
        ]
        return SavedWork(steps, len(steps) - 1, json.loads(choices or "{}")), lost


def _step_of_version_1(stored: dict[str, Any]) -> Recipe:
    if "sample" in stored:
        name = stored["sample"]
        dataset = datasets.from_sample(name) if name else datasets.first_dataset()
        return dataset.counting(stored["one_way"]).recipe
    require_choice("auto", stored["auto"], ONE_WAY_MODES)
    title = str(stored["title"])
    upload = Upload((Source(title, base64.b64decode(stored["lists"])),))
    copy = Copy(
        stored["auto"],
        ((title, "lists that this browser kept"),),
        ("They include your edits.",) * bool(stored["edited"]),
        stored["people"] and json.dumps(stored["people"]),
    )
    return Recipe(upload, one_way=upload.read(limits.APP_INPUT_BYTES)[0].one_way, copy=copy)
