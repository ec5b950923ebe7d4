"""Runs a job file, and writes down what each call yields.

Brython runs this very file in the browser, so it imports nothing. The server never calls it.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    Record = tuple[int, Any, Any]
    """The call that yielded it, its key and its value."""

_MODULE = "job"
_LONGEST_ARGUMENT = 200


class JobError(Exception):
    def __init__(self, message: str, line: int | None = None, call: str | None = None) -> None:
        super().__init__(message)
        self.message, self.line, self.call = message, line, call


class Runner:
    def __init__(
        self,
        code: str,
        most_records: int,
        most_characters: int,
        on_call: Callable[[str], None],
        execute: Callable[[str, dict[str, Any]], None],
    ) -> None:
        """`execute` is the caller's `exec`: one here would pass on this file's `__future__`."""
        self._most_records, self._characters_left = most_records, most_characters
        self._most_characters, self._on_call = most_characters, on_call
        self._code, self._execute = code, execute

    def run(self, lines: list[Any], reducers: int, is_numbered: bool) -> list[dict[str, Any]]:
        """`lines` have a task, a person and their friends. `replay` describes the result."""
        self._reducers, self._is_numbered = reducers, is_numbered
        self._characters_left = self._most_characters
        self._start_task()
        has_second = "mapper2" in self._names or "reducer2" in self._names
        jobs = []
        for suffix in ("", "2") if has_second else ("",):
            for name in (f"mapper{suffix}", f"reducer{suffix}"):
                if not callable(self._names.get(name)):
                    raise JobError(f"The file has no function called {name}.")
            job, lines = self._job(lines, suffix)
            jobs.append(job)
        return jobs

    def _job(self, lines: list[Any], suffix: str) -> tuple[dict[str, Any], list[Any]]:
        """Also the lines that it writes, each with its reducer."""
        records: list[Record] = []
        for number, (task, key, value) in enumerate(lines):
            if (number and task != lines[number - 1][0]) or (suffix and not number):
                self._start_task()
            self._yield_into(records, number, f"mapper{suffix}", key, _copy(value))
        job: dict[str, Any] = {"combine": None}
        stage = "map"
        if f"combiner{suffix}" in self._names:
            if suffix:
                raise JobError("Only the first job can have a combiner. Remove combiner2.")
            tasks = [lines[source][0] for source, _, _ in records]
            job[stage], records, _ = self._reduced(records, tasks, "combiner", suffix)
            stage = "combine"
        job[stage], records, parts = self._reduced(records, [0] * len(records), "reducer", suffix)
        job["reduce"] = [[source, _printed(key), _printed(value)] for source, key, value in records]
        return job, [(parts[source], key, value) for source, key, value in records]

    def _reduced(
        self, records: list[Record], tasks: list[int], name: str, suffix: str
    ) -> tuple[list[Any], list[Record], list[int]]:
        """Each record with the call that gets it, what those calls yield, and their reducers."""
        self._start_task()
        group_by, sort_by, partition_by = (
            part + suffix if part + suffix in self._names else None
            for part in ("group_by", "sort_by", "partition_by")
        )
        groups: dict[tuple[int, int, str, str], list[Any]] = {}
        for number, (_, key, value) in enumerate(records):
            group = self._result(group_by, key) if group_by else key
            hashed = _printed(self._result(partition_by, key) if partition_by else group)
            reducer = _text_hash(hashed) % self._reducers
            order = self._result(sort_by, key) if sort_by else key if group_by else None
            member = (self._order((order, value)), number, group, hashed)
            place = tasks[number], reducer, _printed(group), repr(_as_tuples(group))
            groups.setdefault(place, []).append(member)
        rows: list[Any] = [None] * len(records)
        yielded: list[Record] = []
        places = sorted(groups)
        if sort_by and not group_by:  # each call has one key, so it is the calls that it orders
            places.sort(key=lambda place: (place[:2], groups[place][0][0][1][0]))
        task_ends = 1 if name == "combiner" else 2  # a combiner runs within its map task
        for call, place in enumerate(places):
            if not call or place[:task_ends] != places[call - 1][:task_ends]:
                self._start_task()
            members, values = groups[place], []
            for turn, (_, number, group, hashed) in enumerate(sorted(members, key=lambda m: m[0])):
                source, key, value = records[number]
                texts = _printed(key), _printed(group), hashed, _printed(value)
                rows[number] = [source, call, turn, *texts]
                values.append((key, value) if group_by else value)
            self._yield_into(yielded, call, name + suffix, members[0][2], values)
        return rows, yielded, [place[1] for place in places]

    def _start_task(self) -> None:
        """Tasks run on different machines, so they share no variables."""
        self._names: dict[str, Any] = {"__name__": _MODULE}
        # From the text each time, since Brython cannot run all that it has compiled.
        self._guarded("", lambda: self._execute(self._code, self._names))

    def _result(self, name: str, key: Any) -> Any:
        call = f"{name}({_shown(key)})"
        return self._guarded(call, lambda: _copy(self._names[name](_copy(key))), name)

    def _yield_into(self, records: list[Record], source: int, name: str, *given: Any) -> None:
        def collect() -> None:
            yielded = self._names[name](*given)
            if isinstance(yielded, (tuple, str, int, float, dict)):
                raise JobError(f"{name} must yield its records, not return them.")
            for record in yielded or ():
                try:
                    records.append((source, *self._checked(record, name, len(records))))
                except JobError as error:
                    error.line = getattr(getattr(yielded, "gi_frame", None), "f_lineno", None)
                    raise

        self._guarded(f"{name}({', '.join(map(_shown, given))})", collect, name)

    def _checked(self, record: Any, name: str, earlier: int) -> tuple[Any, Any]:
        if not isinstance(record, (tuple, list)) or len(record) != 2:
            raise JobError(f"{name} must yield a key and a value, but it yielded {_shown(record)}.")
        if earlier >= self._most_records:
            raise JobError(f"{name} yielded more than {self._most_records:,} records.")
        key, value = _copy(record)
        self._characters_left -= len(_printed(key)) + len(_printed(value))
        if self._characters_left < 0:
            raise JobError(f"The records hold more than {self._most_characters:,} characters.")
        return key, value

    def _guarded(self, call: str, act: Callable[[], Any], name: str = "") -> Any:
        """An error is placed on the student's last line or, failing that, on the `def`."""
        self._on_call(call)
        try:
            return act()
        except SyntaxError as error:
            raise JobError(f"{type(error).__name__}: {error.msg}", error.lineno, call) from None
        except (Exception, SystemExit) as error:
            code = getattr(self._names.get(name), "__code__", None)
            line = error.line if isinstance(error, JobError) else None
            line, step = line or (code and code.co_firstlineno), error.__traceback__
            while step:
                line = (
                    step.tb_lineno if step.tb_frame.f_globals.get("__name__") == _MODULE else line
                )
                step = step.tb_next
            kind = "" if isinstance(error, JobError) else f"{type(error).__name__}: "
            raise JobError(f"{kind}{error}", line, call) from None

    def _order(self, value: Any) -> tuple[Any, ...]:
        """Hadoop leaves the order of values open. Here it is by number and by name."""
        if isinstance(value, (tuple, list)):
            return 3, [self._order(member) for member in value]
        if not isinstance(value, str):
            return 0, value or 0
        digits = value[1:] if value[:1] in "+-" else value
        return (1, int(value), value) if self._is_numbered and digits.isdecimal() else (2, value)


def _copy(value: Any) -> Any:
    """A record is written out when it is yielded, so later changes do not reach it."""
    if value is None or isinstance(value, (str, int, float)):
        return value
    if isinstance(value, (tuple, list)):
        members = [_copy(member) for member in value]
        make = getattr(value, "_make", tuple if isinstance(value, tuple) else list)
        return make(members)  # a named tuple keeps its fields
    raise JobError(
        f"Keys and values are text, numbers, tuples or lists, and not a {type(value).__name__}. "
        "Try sorted(...)."
    )


def _as_tuples(value: Any) -> Any:
    """A list and a tuple are written alike, and so are one key."""
    return tuple(map(_as_tuples, value)) if isinstance(value, (tuple, list)) else value


def _printed(value: Any) -> str:
    if isinstance(value, (tuple, list)):
        return ",".join([_printed(member) for member in value])
    return "" if value is None else str(value)


def _shown(value: Any) -> str:
    text = repr(value)
    return text if len(text) <= _LONGEST_ARGUMENT else f"{text[:_LONGEST_ARGUMENT]}…"


def _text_hash(text: str) -> int:
    """As in `mapreduce.partitioner`, less the sign."""
    total = 1
    for byte in text.encode():
        total = (31 * total + (byte - 256 if byte > 127 else byte)) % 2**32
    return total % 2**31
