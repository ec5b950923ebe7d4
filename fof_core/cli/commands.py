"""What each command does. What only one of them needs is imported there, to keep the rest quick."""

import json
from argparse import Namespace
from collections.abc import Callable
from dataclasses import asdict, replace

from fof_core import limits
from fof_core.cli import analyses, homework, results, terminal, traces
from fof_core.cli.inputs import load, remarks
from fof_core.engine.workload import excess
from fof_core.export import course_lists, lists
from fof_core.phrases import counted, listed, one_way_sentence, quoted
from fof_core.reading import open_path
from fof_core.saving import saved_work

_PREVIEW_LINES = 5


def app(arguments: Namespace) -> None:
    limit = limits.APP_INPUT_BYTES
    files = [open_path(path, limit) for path in arguments.files]
    opening = load(arguments, limit, files) if files else None
    saved = saved_work.among(files, limit)
    if saved and arguments.one_way != "auto":
        saved = replace(saved[0], one_way=arguments.one_way), saved[1]
    from fof_core.ui.server import serve

    serve(arguments.host, arguments.port, arguments.public_name, opening, saved)


def info(arguments: Namespace) -> None:
    network, report = load(arguments)
    paths = network.routes("suggestions").paths()
    if arguments.json:
        facts = {
            "people": network.people,
            "friendships": network.friendships,
            "one_way": network.one_way_entries,
            "one_way_mode": {
                "suggest": network.mode("suggestions"),
                "common": network.mode("common friends"),
            },
            "paths": paths,
            "summary": report.summary,
            "readings": [asdict(file.reading) for file in report.files],
            "notes": remarks(report),
            "names": network.names.to_list(),
        }
        terminal.say(json.dumps(facts, ensure_ascii=False))
        return
    terminal.say(report.summary)
    terminal.say(f"{', '.join(network.counts)}, {counted(paths, 'path')} of two steps.")
    for question in ("suggestions", "common friends") if network.one_way_entries else ():
        terminal.say(
            f"For {question}: "
            f"{one_way_sentence(network.one_way_entries, network.mode(question), question)}"
        )
    too_large = excess(network, "suggestions", None, limits.PATHS)
    for line in filter(None, [too_large, *remarks(report)]):
        terminal.say(line)
    terminal.say("\nThe first lists:")
    for person, friends in network.written_lists(_PREVIEW_LINES).iter_rows():
        terminal.say(
            f"  {quoted(person)} lists "
            f"{listed([quoted(f) for f in friends[:8]], total=len(friends), most=8)}"
        )


def generate(arguments: Namespace) -> None:
    from fof_core.network import generator

    output = arguments.output
    form = (
        None
        if not output or output.suffix.lower() in ("", ".txt", ".tsv")
        else results.output_format(arguments)
    )
    network = generator.generate(arguments.people, arguments.friends, arguments.seed)
    with terminal.sink(output) as sink:
        if form:
            lists.write_lists(network, sink, form)
        else:
            course_lists.write_friend_lists(network, sink)


COMMANDS: dict[str, Callable[[Namespace], int | None]] = {
    command.__name__: command
    for command in (
        app,
        info,
        traces.trace,
        analyses.evaluate,
        analyses.introduce,
        analyses.people,
        analyses.groups,
        generate,
        results.suggest,
        results.common,
        homework.check,
        homework.mark,
    )
}
