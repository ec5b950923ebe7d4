"""`fof check` and `fof mark`."""

from argparse import Namespace

from fof_core.cli import results, terminal
from fof_core.cli.inputs import load_and_tell
from fof_core.export.files import require_not_input
from fof_core.options import Assignment
from fof_core.phrases import counted

_STATUS = {"right": 0, "wrong": 1, "unreadable": 2}


def check(arguments: Namespace) -> int:
    from fof_core import marking

    assignment = _assignment(arguments)
    network = load_and_tell(arguments)
    verdict = marking.check(network, marking.open_outputs(arguments.outputs), assignment)
    terminal.say(str(verdict))
    return _STATUS[verdict.status]


def mark(arguments: Namespace) -> None:
    from fof_core import marking

    assignment, form = _assignment(arguments), results.output_format(arguments)
    if arguments.output:
        require_not_input(arguments.output, [arguments.work])
    network = load_and_tell(arguments)
    work = marking.open_class(arguments.work)
    marks = marking.mark(network, work, assignment, progress=terminal.progress())
    terminal.note(marks.summary)
    for mistake, students in marks.mistakes:
        terminal.note(f"  {mistake}: {counted(students, 'student')}")
    arguments.names.append(marks.students["student"])
    results.write(arguments, [marks.students], form)


def _assignment(arguments: Namespace) -> Assignment:
    return Assignment(
        task=arguments.task,
        top=arguments.top,
        ties=arguments.ties,
        pairs=arguments.pairs,
        people=tuple(arguments.person),
        named_pairs=tuple((a, b) for a, b in arguments.pair),
        one_way=arguments.one_way,
    )
