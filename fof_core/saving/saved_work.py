"""The one saved form of a visitor's work, for the browser's storage and for a file.

It is a JSON manifest, and the uploaded files by their SHA-256. docs/reference.md describes it.
"""

import io
import json
import zipfile
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, field, replace
from functools import cache
from typing import Any, TypeVar, get_args

from fof_core.errors import InputError
from fof_core.options import ONE_WAY_MODES, PeopleColumns, Reading, require_choice
from fof_core.reading.sources import Allowance, Source, reading_as
from fof_core.saving.edits import Edit, Kind, Who
from fof_core.saving.recipes import Copy, Recipe
from fof_core.saving.uploads import Upload

VERSION = 2
EXTENSION = "fof"
_MANIFEST = "fof-work.json"
_FORM = "saved work"
T = TypeVar("T")


@dataclass(frozen=True)
class SavedWork:
    steps: Sequence[Recipe | None]
    """What Undo and Redo move through. None is the data that the server starts with."""
    present: int = 0
    choices: dict[str, Any] = field(default_factory=dict)
    waiting: Recipe | None = None
    """What is not read yet, as it raised a question."""
    beside: dict[str, Recipe] = field(default_factory=dict)
    """Files that give no network to work on, such as homework, by what they are for."""

    @property
    def files(self) -> dict[str, bytes]:
        steps = (*self.steps, self.waiting, *self.beside.values())
        sources = (file for step in steps if step for file in step.upload.files)
        return {file.fingerprint[1]: file.data for file in sources}


def to_manifest(work: SavedWork) -> str:
    """A step holds only what differs from the one before, so a long history stays small."""
    steps: list[dict[str, Any] | None] = []
    last: Recipe | None = None
    for step in work.steps:
        steps.append(_stored_step(step, last) if step else None)
        last = step or last
    stored = {"fof_work": VERSION, "steps": steps, "present": work.present, "choices": work.choices}
    waiting = work.waiting and _stored_step(work.waiting, None)
    beside = {use: _stored_step(own, None) for use, own in work.beside.items()}
    return json.dumps(stored | {"waiting": waiting, "beside": beside})


def from_manifest(manifest: str | bytes, content: Callable[[str], bytes], name: str) -> SavedWork:
    source = cache(lambda file, digest: Source(file, content(digest)))
    with reading_as(_FORM, name):
        stored = json.loads(manifest)
        if stored["fof_work"] != VERSION:
            raise InputError(
                f"{name} is from a newer version of Friends of Friends. Update to open it."
            )
        steps: list[Recipe | None] = []
        last: Recipe | None = None
        for step in stored["steps"]:
            steps.append(step and _step(step, last, source))
            last = steps[-1] or last
        present = range(len(steps))[stored["present"]]
        waiting = _step(stored["waiting"], None, source) if stored.get("waiting") else None
        beside = {use: _step(own, None, source) for use, own in stored.get("beside", {}).items()}
        return SavedWork(steps, present, dict(stored["choices"]), waiting, beside)


def to_file(recipe: Recipe, choices: dict[str, Any]) -> bytes:
    """Without the history, which may hold other people's data."""
    work, file = SavedWork([recipe], choices=choices), io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(_MANIFEST, to_manifest(work))
        for digest, data in work.files.items():
            archive.writestr(digest, data)
    return file.getvalue()


def is_saved_work(source: Source) -> bool:
    """The manifest comes first, so a file that is cut short is still known."""
    return source.data.startswith(b"PK") and source.data.startswith(_MANIFEST.encode(), 30)


def among(sources: Sequence[Source], limit: int) -> tuple[Recipe, dict[str, Any]] | None:
    """The recipe and the choices, if the sources are a file of saved work."""
    if not (saved := next(filter(is_saved_work, sources), None)):
        return None
    if len(sources) > 1:
        raise InputError(f"{saved.name} is saved work. Open it without other files.")
    with reading_as(_FORM, saved.name), zipfile.ZipFile(io.BytesIO(saved.data)) as archive:
        declared = sum(member.file_size for member in archive.infolist())
        Allowance(2 * limit).require(declared, saved.name)  # the lists, and a table of people
        work = from_manifest(archive.read(_MANIFEST), archive.read, saved.name)
        return _typed(work.steps[work.present], Recipe), work.choices


def _stored_step(step: Recipe, last: Recipe | None) -> dict[str, Any]:
    shared = min(len(step.edits), len(last.edits)) if last else 0
    if last and step.edits[:shared] != last.edits[:shared]:
        shared = 0
    stored: dict[str, Any] = {
        "one_way": step.one_way,
        "edits_before": shared,
        "edits": [[edit.kind, edit.person, *edit.others] for edit in step.edits[shared:]],
    }
    if not last or _origin(last) != _origin(step):
        stored["origin"] = {
            "files": [source.fingerprint for source in step.upload.sources],
            "people": step.upload.people and step.upload.people.fingerprint,
            "is_text": step.upload.is_text,
            "stated": _stored_options(step.upload),
            "decided": step.decided and _stored_options(step.decided),
            "sample": step.sample,
            "copy": step.copy and asdict(step.copy),
        }
    return stored


def _origin(step: Recipe) -> Recipe:
    return replace(step, edits=(), one_way="auto")


def _stored_options(upload: Upload) -> dict[str, Any]:
    return {
        "reading": upload.reading.given(),
        "by_file": {name: reading.given() for name, reading in upload.by_file},
        "people_columns": asdict(upload.people_columns),
    }


def _step(stored: dict[str, Any], last: Recipe | None, source: Callable[..., Source]) -> Recipe:
    edits = last.edits[: stored["edits_before"]] if last else ()
    edits += tuple(_edit(*edit) for edit in stored["edits"])
    if origin := stored.get("origin"):
        files = Upload(
            tuple(source(_typed(name, str), digest) for name, digest in origin["files"]),
            people=origin["people"] and source(*origin["people"]),
            is_text=bool(origin["is_text"]),
        )
        last = Recipe(
            _with_options(files, origin["stated"]),
            sample=_typed(origin["sample"] or "", str) or None,
            copy=origin["copy"] and Copy(**_frozen(origin["copy"])),
            decided=origin["decided"] and _with_options(files, origin["decided"]),
        )
    require_choice("one_way", stored["one_way"], ONE_WAY_MODES)
    return replace(_typed(last, Recipe), edits=edits, one_way=stored["one_way"])


def _edit(kind: Kind, *people: list[Any]) -> Edit:
    require_choice("edit", kind, get_args(Kind))
    person, *others = (Who(_typed(name, str), id and str(id), *rest) for name, id, *rest in people)
    return Edit(kind, person, tuple(others))


def _with_options(upload: Upload, stored: dict[str, Any]) -> Upload:
    return replace(
        upload,
        reading=Reading(**_frozen(stored["reading"])),
        by_file=tuple((name, Reading(**_frozen(own))) for name, own in stored["by_file"].items()),
        people_columns=PeopleColumns(**_frozen(stored["people_columns"])),
    )


def _frozen(value: Any) -> Any:
    """With tuples where JSON has lists."""
    if isinstance(value, dict):
        return {key: _frozen(inner) for key, inner in value.items()}
    return tuple(map(_frozen, value)) if isinstance(value, list) else value


def _typed(value: object, kind: type[T]) -> T:
    if not isinstance(value, kind):
        raise TypeError(f"a {kind.__name__} is missing")
    return value
