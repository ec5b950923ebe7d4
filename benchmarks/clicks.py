"""How long a click takes on large networks, against the seven-person sample.

python -m benchmarks.clicks FILE...   (files with the people 1 to 60, as `fof generate` makes)
"""

import statistics
import sys
from collections.abc import Callable
from itertools import cycle, islice
from pathlib import Path

from benchmarks.measuring import print_table
from benchmarks.serving import dashboard
from benchmarks.visitor import Visitor, visiting

CLICKS = 24
SAMPLE_PEOPLE = ["tom", "cat", "mr", "hive", "world", "hello", "hadoop"]
STAGES = [f"Job {job} {stage}" for job in (1, 2) for stage in ("input", "map", "shuffle", "reduce")]
PAGES = [
    "",
    "data",
    "mapreduce",
    "suggestions",
    "common_friends",
    "network",
    "accuracy",
    "practice",
]


def median_times(visitor: Visitor, is_sample: bool) -> dict[str, float]:
    def timed(step: Callable[[str], float], choices: list[str]) -> float:
        return statistics.median(map(step, islice(cycle(choices), CLICKS)))

    def choose(label: str) -> float:
        if is_sample:
            return timed(lambda name: visitor.enter(label, name), SAMPLE_PEOPLE)
        return timed(
            lambda name: visitor.enter(f"Search: {label.lower()}", name),
            [str(n) for n in range(30, 60)],
        )

    first_visits = {page: visitor.go(page) for page in PAGES}
    times = {"A page": timed(visitor.go, PAGES)}
    visitor.go("suggestions")
    times["A person"] = choose("Person")
    visitor.go("common_friends")
    times["A pair"] = choose("Other person")
    visitor.go("mapreduce")
    visitor.switch("View", "Tables")
    times["A stage's table"] = timed(lambda stage: visitor.switch("Stage", stage), STAGES)
    if visitor.errors:
        sys.exit("A page showed an error.")
    return times | {
        f"First visit: {page or 'home'}": seconds for page, seconds in first_visits.items()
    }


def main() -> None:
    columns = {}
    for files in [[], *([file] for file in sys.argv[1:])]:
        with dashboard(*files) as (address, _), visiting(address) as visitor:
            columns[Path(files[0]).name if files else "Sample"] = median_times(visitor, not files)
    sample = columns["Sample"]
    print_table(
        ["Server time", *columns],
        [
            [
                step,
                *(
                    f"{t[step] * 1000:.0f} ms ({t[step] / sample[step]:.1f}×)"
                    for t in columns.values()
                ),
            ]
            for step in sample
        ],
    )


if __name__ == "__main__":
    main()
