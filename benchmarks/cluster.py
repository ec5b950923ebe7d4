"""A standalone Spark master and two workers on loopback: python -m benchmarks.cluster FILE

Runs everyone's top 10 on it, once with a worker ended part-way, and once with the executors reading
and writing. Each result must equal the Polars engine's.
"""

import json
import os
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import polars as pl
import psutil
import pyspark

import fof_core as fof
from benchmarks.measuring import FOF, print_table

SPARK_CLASS = Path(pyspark.__file__).with_name("bin") / "spark-class"
TASKS_BEFORE_THE_LOSS = 20


@contextmanager
def daemon(role: str, *arguments: object) -> Iterator[psutil.Process]:
    command = [
        SPARK_CLASS,
        f"org.apache.spark.deploy.{role.lower()}.{role}",
        "--host",
        "127.0.0.1",
        "--webui-port",
        0,
        *arguments,
    ]
    process = psutil.Popen(
        list(map(str, command)), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    try:
        yield process
    finally:
        end(process)


def end(process: psutil.Process) -> None:
    """With its executors, and without warning, as when a machine fails."""
    if process.is_running():
        for each in [*process.children(recursive=True), process]:
            each.kill()
        process.wait()


def events(log: Path, kind: str) -> list[dict[str, Any]]:
    lines = [line for file in log.glob("app-*") for line in file.read_text().splitlines()]
    return [
        json.loads(line)
        for line in lines
        if line.startswith(f'{{"Event":"SparkListener{kind}"') and line.endswith("}")
    ]


def run(command: list[object], log: Path, victim: psutil.Process | None = None) -> float:
    log.mkdir()
    settings = {"enabled": "true", "dir": log, "compress": "false", "rolling.enabled": "false"}
    submit = " ".join(f"--conf spark.eventLog.{name}={value}" for name, value in settings.items())
    start = time.perf_counter()
    job = subprocess.Popen(
        list(map(str, command)), env=os.environ | {"PYSPARK_SUBMIT_ARGS": f"{submit} pyspark-shell"}
    )
    while job.poll() is None:
        time.sleep(0.5)
        if victim and len(events(log, "TaskEnd")) >= TASKS_BEFORE_THE_LOSS:
            end(victim)
            victim = None
    if job.returncode:
        sys.exit("The Spark run failed.")
    return time.perf_counter() - start


def main(file: str) -> None:
    network = fof.read(file)
    expected, paths = fof.suggest(network), network.routes("suggestions").paths()
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    master = f"spark://127.0.0.1:{port}"
    os.environ |= {
        "SPARK_LOCAL_IP": "127.0.0.1",
        "SPARK_HOME": str(SPARK_CLASS.parent.parent),
        "SPARK_MASTER_OPTS": "-Dspark.master.rest.enabled=false",
    }
    rows: list[list[object]] = []
    with tempfile.TemporaryDirectory() as scratch, ExitStack() as daemons:
        folder = Path(scratch)
        daemons.enter_context(daemon("Master", "--port", port))
        workers = [
            daemons.enter_context(
                daemon("Worker", "--cores", 1, "--work-dir", folder / f"worker{n}", master)
            )
            for n in range(2)
        ]
        time.sleep(15)
        network.rows().drop_nulls().rename({"person": "source", "friend": "target"}).write_parquet(
            folder / "pairs"
        )
        runs: dict[str, tuple[list[object], psutil.Process | None]] = {
            "Read by the driver": ([file, "-o", folder / "0.parquet"], None),
            "Read and written by the executors": (
                [folder / "pairs", "--parts", folder / "1.parquet"],
                None,
            ),
            "Read by the driver; one worker ended part-way": (
                [file, "-o", folder / "2.parquet"],
                workers[0],
            ),
        }
        for number, (title, (arguments, victim)) in enumerate(runs.items()):
            log, output = folder / f"log{number}", folder / f"{number}.parquet"
            seconds = run(
                [*FOF, "suggest", *arguments, "--engine", "spark", "--master", master], log, victim
            )
            found = pl.read_parquet(output / "part-*" if output.is_dir() else output)
            if found.rows() != expected.rows():
                sys.exit(f"{title}: the rows differ from the Polars engine's.")
            tasks = [event.get("Task Metrics", {}) for event in events(log, "TaskEnd")]
            shuffled = sum(
                task.get("Shuffle Write Metrics", {}).get("Shuffle Bytes Written", 0)
                for task in tasks
            )
            rows.append(
                [
                    title,
                    f"{seconds:.0f}",
                    f"{shuffled / paths:.1f}",
                    len(events(log, "ExecutorRemoved")),
                ]
            )
    print(f"{network!r}, {paths:,} paths. All three results equal the Polars engine's.")
    print_table(["Run", "Seconds", "Shuffle bytes a path", "Executors lost"], rows)


if __name__ == "__main__":
    main(sys.argv[1])
