"""File → everyone's top 10 → CSV, beside four other tools: make bench [FILE=...]"""

import argparse
import re
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

import polars as pl

import fof_core as fof
from benchmarks.measuring import FOF, in_turns, print_table
from fof_core.export.course_lists import write_friend_lists

PEERS = {
    "NetworkX": "networkx",
    "DuckDB": "duckdb",
    "SciPy": "scipy",
    "sparse_dot_topn": "sparse_dot_topn",
}
_ID = r"(?:0|[1-9]\d{0,6})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", nargs="?", type=Path, help="default: 50,000 generated people")
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        network = fof.read(arguments.file) if arguments.file else fof.generate(50_000)
        print(f"{network!r}, {network.routes('suggestions').paths():,} paths")
        file, form = arguments.file, arguments.file and _form(arguments.file)
        if not form:
            print("All tools read it as numbered lists, written before the clock starts.")
            file, form = folder / "lists.txt", "lists"
            with file.open("wb") as sink:
                write_friend_lists(
                    replace(network, names=pl.int_range(network.people, eager=True).cast(str)), sink
                )
        commands: dict[str, list[object]] = {
            "fof": [*FOF, "suggest", file, "-o", folder / "fof.csv"]
        }
        for name, module in PEERS.items():
            commands[name] = [
                sys.executable,
                "-m",
                f"benchmarks.peers.with_{module}",
                file,
                form,
                folder / f"{name}.csv",
            ]
        results = in_turns(commands, arguments.rounds)
        _require_agreement(folder)
    ours = results["fof"].seconds
    print_table(
        ["Tool", "Seconds", "Peak MB", "Time ÷ fof's"],
        [
            [name, f"{r.seconds:.2f}", f"{r.megabytes:.0f}", f"{r.seconds / ours:.2f}"]
            for name, r in results.items()
        ],
    )


def _form(file: Path) -> str | None:
    """How the peers can read the file as it is, if they can."""
    lines = pl.Series(file.read_bytes().decode("latin-1").splitlines())
    if lines.str.contains(rf"^{_ID}\t({_ID}(,{_ID})*)?$").all():
        return "lists"
    skipped = int(not re.match(r"\d", lines[0]))
    return next(
        (
            f"{mark}{skipped}"
            for mark in ", \t"
            if lines[skipped:].str.contains(f"^{_ID}{mark}{_ID}$").all()
        ),
        None,
    )


def _require_agreement(folder: Path) -> None:
    ours = pl.read_csv(folder / "fof.csv")
    for name in PEERS:
        # sparse_dot_topn cuts ties arbitrarily, so only its counts can agree.
        columns = [c for c in ours.columns if (name, c) != ("sparse_dot_topn", "suggestion")]
        if not pl.read_csv(folder / f"{name}.csv", columns=columns).equals(ours.select(columns)):
            sys.exit(f"{name} and fof disagree.")
    print(f"All five agree on {ours.height:,} rows.")


if __name__ == "__main__":
    main()
