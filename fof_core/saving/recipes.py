"""All that gives a network again: the files, how they were read, and the edits since."""

import io
import json
from contextlib import suppress
from dataclasses import dataclass, replace

import polars as pl

from fof_core import limits
from fof_core.errors import FofError, UsageError
from fof_core.export.lists import write_lists
from fof_core.network import Network
from fof_core.options import OneWay, Reading
from fof_core.phrases import counted, listed
from fof_core.reading import loading
from fof_core.reading.report import FileReport, Report, UnclearError
from fof_core.reading.sources import Source
from fof_core.saving.edits import Edit, Past
from fof_core.saving.uploads import Upload


@dataclass(frozen=True)
class Copy:
    """What exported lists lack, where they stand in for files that are not at hand."""

    auto: OneWay
    forms: tuple[tuple[str, str], ...]
    """Each file's name, and what it was read as."""
    notes: tuple[str, ...] = ()
    people_table: str | None = None
    """Its columns, as JSON."""
    stated: str = "{}"
    """The options for a later file, as JSON."""

    @classmethod
    def of(cls, network: Network, report: Report) -> "Copy":
        table = network.people_table
        return cls(
            report.auto,
            tuple((file.name, file.form) for file in report.files),
            tuple(report.notes),
            None if table is None else json.dumps(table.to_dict(as_series=False)),
            json.dumps(report.for_a_later_file.given()),
        )

    @property
    def report(self) -> Report:
        files = tuple(FileReport(name, Reading(), form) for name, form in self.forms)
        return Report(files, self.notes, self.auto, stated=Reading(**json.loads(self.stated)))

    def restored(self, network: Network) -> tuple[Network, Report]:
        if self.people_table:
            columns = json.loads(self.people_table)
            table = pl.DataFrame({"is_added": [False] * len(columns["name"])} | columns)
            table = table.select(pl.exclude("is_added").cast(pl.String), "is_added")
            is_present = pl.col("name").is_in(network.names.implode())
            network = replace(network, people_table=table.filter(is_present))
        return network, self.report


@dataclass(frozen=True)
class Recipe:
    upload: Upload
    edits: tuple[Edit, ...] = ()
    one_way: OneWay = "auto"
    """`auto` is whatever reading settles on."""
    sample: str | None = None
    copy: Copy | None = None
    decided: Upload | None = None
    """The upload with every guess stated, in case a later release guesses otherwise."""

    @classmethod
    def copying(cls, network: Network, report: Report) -> "Recipe":
        """Holds no more of the files than the network does."""
        write_lists(network, lists := io.BytesIO(), "parquet")
        upload = Upload((Source(report.files[0].name, lists.getvalue()),))
        return cls(upload, one_way=network.one_way, copy=Copy.of(network, report))

    @property
    def fingerprint(self) -> object:
        decided = self.decided and self.decided.fingerprint
        return self.upload.fingerprint, self.edits, self.one_way, self.sample, self.copy, decided

    def reading(self, upload: Upload) -> "Recipe":
        """The same edits, on the files as they are now to be read."""
        return replace(self, upload=upload, decided=None)

    def made(self, limit: int = limits.APP_INPUT_BYTES) -> tuple[Network, Report]:
        return self.finished(*self._read(limit))

    def made_ready(self) -> tuple[Network, Report]:
        """With all that a first page would have to work out, for a caller in another process."""
        network, report = self.made()
        _ = network.fingerprint, network.friendships, network.routes("suggestions").paths()
        return network, report

    def finished(self, network: Network, report: Report) -> tuple[Network, Report]:
        """From what the upload gave. An edit that does not fit is told of, and stays on record."""
        waiting: list[int] = []
        for number, edit in enumerate(self.edits):
            try:
                network = edit.applied(network, Past(self.edits[:number], waiting))
            except UsageError:
                waiting.append(number)
        if waiting:
            note = (
                f"This reading has no place for {counted(len(waiting), 'edit')}: "
                f"{listed([str(self.edits[n]) for n in waiting])}. A reading that has will bring "
                "them back."
            )
            report = replace(report, findings=(*report.findings, note), waiting_edits=(*waiting,))
        return network.counting(report.auto if self.one_way == "auto" else self.one_way), report

    def renamed_alike(self, later: Network, network: Network) -> Network:
        """So that it still has those who were renamed in `network`. A table keeps their ids, and a
        name that is in use again means whoever has it now."""
        for edit in self.edits if network.people_table is None else ():
            if edit.new_name and network.find(edit.person.name) is None:
                with suppress(UsageError):
                    later = edit.applied(later, Past())
        return later

    def _read(self, limit: int) -> tuple[Network, Report]:
        upload = self.upload
        if self.copy:
            network, report = self.copy.restored(Upload(upload.sources).read(limit)[0])
            encoding = upload.stated(upload.people.name).encoding if upload.people else None
            return loading.with_people(
                network, report, upload.people, upload.people_columns, limit, encoding
            )
        if not self.decided:
            return upload.read(limit)
        with suppress(FofError):
            network, report = upload.read(limit)
            if upload.as_read(report) == self.decided:
                return network, report
        network, report = _as_saved(self.decided, limit)
        return network, replace(report, stated=upload.stated(report.files[0].name))


def _as_saved(decided: Upload, limit: int) -> tuple[Network, Report]:
    """A later release may ask what an earlier one did not. With all else stated, a question's last
    choice leaves things as they were, unless it picks a sheet."""
    causes: list[str] = []
    while True:
        try:
            network, report = decided.read(limit)
        except UnclearError as error:
            can_stay = error.choices and not error.choices[-1].reading.sheet
            if not (can_stay and error.preview) or error.cause in causes:
                raise
            causes.append(error.cause)
            file = error.preview.file
            answered = {file: error.choices[-1].reading.over(decided.stated(file))}
            decided = replace(decided, by_file=(*(dict(decided.by_file) | answered).items(),))
        else:
            told = (f"Read as it was saved, though a check failed: {cause}" for cause in causes)
            return network, replace(report, findings=(*report.findings, *told))
