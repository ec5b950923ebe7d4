"""Time and peak memory of a whole process."""

import compileall
import json
import statistics
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

FOF = [sys.executable, "-m", "fof_core"]

# A child's peak starts at its parent's size, so a tiny process stands in between.
_LAUNCHER = """
import json, os, resource, subprocess, sys, time
if cap := int(sys.argv[1]):
    resource.setrlimit(resource.RLIMIT_DATA, (cap, cap))
start = time.perf_counter()
child = subprocess.Popen(sys.argv[2:], stdout=subprocess.DEVNULL)
_, status, usage = os.wait4(child.pid, 0)
peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6
print(json.dumps([time.perf_counter() - start, peak, os.waitstatus_to_exitcode(status)]))
"""


@dataclass(frozen=True)
class Measured:
    seconds: float
    megabytes: float
    status: int = 0
    message: str = ""


def measure(*command: object, memory_cap: int = 0) -> Measured:
    launch = [sys.executable, "-S", "-c", _LAUNCHER, str(memory_cap), *map(str, command)]
    done = subprocess.run(launch, capture_output=True, text=True, check=True)
    seconds, megabytes, status = json.loads(done.stdout)
    return Measured(seconds, megabytes, status, done.stderr.strip())


def in_turns(commands: dict[str, list[object]], rounds: int) -> dict[str, Measured]:
    """The median time and greatest peak of each. They take turns, so that drift hits all alike."""
    # The peers' libraries were compiled when they were installed; a checkout may not have been.
    compileall.compile_dir(Path(__file__).parent.parent / "fof_core", quiet=1)
    runs: dict[str, list[Measured]] = {name: [] for name in commands}
    for _ in range(rounds):
        for name, command in commands.items():
            run = measure(*command)
            runs[name].append(run)
            if run.status:
                sys.exit(f"{name} failed: {run.message}")
    return {
        name: Measured(statistics.median(r.seconds for r in own), max(r.megabytes for r in own))
        for name, own in runs.items()
    }


def print_table(header: list[str], rows: list[list[object]]) -> None:
    lines: list[Sequence[object]] = [header, ["---"] * len(header), *rows]
    for row in lines:
        print(f"| {' | '.join(map(str, row))} |")
