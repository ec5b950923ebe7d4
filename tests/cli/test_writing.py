"""A result is written whole, or the command says that it was not."""

import codecs
import csv
import os
import signal
import subprocess
import sys

import openpyxl
import pytest

import fof_core as api
from fof_core.phrases import command_line, shell_words
from tests import oracle
from tests.networks import TOM

posix_only = pytest.mark.skipif(os.name != "posix", reason="It needs Unix limits and signals")
FULL_DISK = """import resource, signal, sys
from fof_core.cli import main
signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
resource.setrlimit(resource.RLIMIT_FSIZE, (500, 500))
sys.exit(main())"""
STOPPED_WHILE_WRITING = """import os, signal, sys
from pathlib import Path
from fof_core.cli import main
Path.replace = lambda *_: os.kill(os.getpid(), signal.SIGTERM)
sys.exit(main())"""


@pytest.fixture
def lists(tmp_path):
    lines = (f"{a}: {', '.join(own)}\n" for a, own in oracle.random_lists(2).items())
    (tmp_path / "in.txt").write_text("".join(lines))
    return tmp_path / "in.txt"


@posix_only
@pytest.mark.parametrize(
    ("output", "unbuffered"),
    [(None, ""), (None, "1"), ("out.csv", "1"), ("out.xlsx", ""), ("out.parquet", "")],
)
def test_a_full_disk_is_an_error_and_leaves_no_result(lists, output, unbuffered):
    with lists.with_name("printed").open("wb") as printed:
        run = subprocess.run(
            [sys.executable, "-B", "-c", FULL_DISK, "suggest", lists]
            + ["-o", lists.with_name(output or "none")] * bool(output),
            stdout=printed,
            stderr=subprocess.PIPE,
            text=True,
            env=os.environ | {"PYTHONUNBUFFERED": unbuffered},
        )
    assert (run.returncode, "Traceback" in run.stderr) == (2, False), run.stderr
    assert "File too large" in run.stderr
    assert sorted(os.listdir(lists.parent)) == ["in.txt", "printed"]


@posix_only
def test_a_terminated_run_leaves_no_draft(lists):
    words = ["suggest", lists, "-o", lists.with_name("out.csv")]
    run = subprocess.run([sys.executable, "-c", STOPPED_WHILE_WRITING, *words], capture_output=True)
    assert run.returncode == 128 + signal.SIGTERM
    assert os.listdir(lists.parent) == ["in.txt"]


@posix_only
def test_a_result_has_the_permissions_of_any_new_file_or_of_the_one_it_replaces(fof, lists):
    output = lists.with_name("out.csv")
    fof("suggest", lists, "-o", output)
    assert output.stat().st_mode == lists.stat().st_mode
    output.chmod(0o600)
    fof("suggest", lists, "-o", output)
    assert output.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(("name", "is_marked"), [("Cy", False), ("李明", True)])
def test_a_csv_file_has_a_byte_order_mark_only_if_excel_needs_it(fof, tmp_path, name, is_marked):
    (tmp_path / "in.txt").write_text(f"Ann: Bo, {name}", "utf-8")
    fof("suggest", tmp_path / "in.txt", "-o", tmp_path / "out.csv")
    assert (tmp_path / "out.csv").read_bytes().startswith(codecs.BOM_UTF8) == is_marked
    assert fof("suggest", tmp_path / "in.txt").out.startswith("person,")


@posix_only
def test_offered_words_reach_the_command_as_they_are():
    words = ["my file.csv", "O'Neil", 'a"b', "$HOME", "`id`", "a\\b", "R&D", "50%", "*", "李 明"]
    line = f"printf '%s\\n' {shell_words(words, for_windows=False)}"
    assert subprocess.check_output(["sh", "-c", line], text=True).splitlines() == words


@pytest.mark.parametrize(
    ("word", "line"),
    [
        ("my file.csv", 'fof "my file.csv"'),
        ("C:\\data\\R&D.csv", 'fof "C:\\data\\R&D.csv"'),
        ("O'Neil $5", "& fof 'O''Neil $5'"),
    ],
)
def test_commands_for_windows(word, line):
    assert command_line([word], for_windows=True) == line


@pytest.mark.parametrize(("mode", "count"), [("mutual", 3), ("reciprocal", 2)])
def test_friendships_are_counted_as_the_one_way_mode_has_them(fof, tmp_path, mode, count):
    (lists := tmp_path / "in.txt").write_text("Ann: Bo, Cy, Di\nBo: Ann\nCy: Ann\n")
    assert f"4 people, {count} friendships" in fof("info", lists, "--one-way", mode).out
    fof("suggest", lists, "--one-way", mode, "-o", tmp_path / "out.xlsx")
    about = dict(openpyxl.load_workbook(tmp_path / "out.xlsx")["About"].values)
    assert about["Network"].startswith(f"4 people, {count} friendships")


@pytest.mark.parametrize("ending", ["csv", "xlsx", "json"])
@pytest.mark.parametrize(
    "command",
    [
        ["suggest", "--strongest", "3"],
        ["common"],
        ["introduce"],
        ["introduce", "--rows", "people"],
        ["people"],
    ],
)
def test_a_result_is_not_read_back_as_friendships(fof, tmp_path, command, ending):
    fof(command[0], TOM, *command[1:], "-o", result := tmp_path / f"out.{ending}")
    assert result.name in fof("info", result, status=2).err


def test_exported_lists_keep_somebody_whose_only_tie_was_too_weak(tmp_path):
    (rated := tmp_path / "in.csv").write_text("person,friends,weight\nAl,Bo,5\nBo,Cy,1\n")
    lists = {"Al": {"Bo": {"weight": 5}}, "Bo": {"Al": {"weight": 5}, "Cy": {"weight": 1}}}
    for data in (rated, lists):
        network = api.read(data, reading=api.Reading(min_weight=3))
        assert {*network.rows()["person"]} == {"Al", "Bo", "Cy"}


def test_kept_columns_with_like_titles_stay_apart(fof, tmp_path):
    (lists := tmp_path / "in.txt").write_text("Al: Bo\nBo: Al, Cy\nCy: Bo\n")
    (people := tmp_path / "p.csv").write_text("id,Score,Score %\nAl,1,10\nBo,2,20\nCy,3,30\n")
    out = fof("suggest", lists, "--people", people, "--keep", "Score", "--keep", "Score %").out
    first = next(csv.DictReader(out.splitlines()))
    assert (first["person_score"], first["person_score_3"]) == ("1", "10")
