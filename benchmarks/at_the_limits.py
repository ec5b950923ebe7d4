"""Input on both sides of each limit, under a memory cap: python -m benchmarks.at_the_limits"""

import gzip
import tempfile
import zipfile
from pathlib import Path

from benchmarks.measuring import FOF, measure, print_table

CAP = 4_000_000_000
"""On address space, of which the allocator takes up to twice what it uses."""


def write_inputs(folder: Path) -> None:
    block = b"1 2\n" * 25_000_000
    (folder / "3GB.gz").write_bytes(gzip.compress(block) * 30)
    (folder / "100MB.gz").write_bytes(gzip.compress(block))
    (folder / "blank.gz").write_bytes(gzip.compress(b"\n" * 200_000_000 + b"a b\n"))
    (folder / "name.gz").write_bytes(gzip.compress(b"a b\nb " + b"c" * 100_000_000))
    with (
        zipfile.ZipFile(folder / "3GB.zip", "w", zipfile.ZIP_DEFLATED) as archive,
        archive.open("x", "w", force_zip64=True) as file,
    ):
        for _ in range(30):
            file.write(block)
    with (folder / "3GB.txt").open("wb") as sparse:
        sparse.truncate(3_000_000_000)
    for people in (1_950, 2_100, 200_000):
        (folder / f"star{people}.txt").write_text(
            "hub: " + ",".join(f"p{n}" for n in range(people))
        )


CASES = {
    "3 GB of text": "info 3GB.txt",
    "3 GB in a 3 MB gzip": "info 3GB.gz",
    "3 GB in a 3 MB zip": "info 3GB.zip",
    "The same gzip, for the dashboard": "app 3GB.gz",
    "One pair 25 million times, in a 0.1 MB gzip": "info 100MB.gz",
    "200 million blank lines": "info blank.gz",
    "A name of 100 million characters": "info name.gz",
    "A star of 200,000": "suggest star200000.txt",
    "One person of it": "suggest star200000.txt --person p7",
    "It, with `--max-degree 1000`": "suggest star200000.txt --max-degree 1000",
    "A trace of 2.2 million records": "trace star2100.txt -o refused.out",
    "A trace of 1.9 million records": "trace star1950.txt -o traced.out",
    "4.4 million rows as xlsx": "suggest star2100.txt --top all -o rows.xlsx",
}


def main() -> None:
    rows: list[list[object]] = []
    with tempfile.TemporaryDirectory() as scratch:
        write_inputs(Path(scratch))
        for title, words in CASES.items():
            run = measure(
                *FOF,
                *(Path(scratch, word) if "." in word else word for word in words.split()),
                memory_cap=CAP,
            )
            outcome = {0: "done", 2: "refused"}.get(run.status, f"CRASHED ({run.status})")
            outcome = "OUT OF MEMORY" if "more memory" in run.message else outcome
            rows.append([title, outcome, f"{run.seconds:.1f}", f"{run.megabytes:.0f}"])
    print_table(["Input", "Outcome", "Seconds", "Peak MB"], rows)


if __name__ == "__main__":
    main()
