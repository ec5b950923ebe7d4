"""No file can take the dashboard's memory, or its time."""

import io
import json
import os
import time
from functools import partial

import psutil
import pytest
import xlsxwriter

import fof_core as api
from fof_core import pacing
from fof_core.apart import TooMuchMemoryError, run_apart
from fof_core.limits import MB
from fof_core.reading import Source
from fof_core.saving.recipes import Recipe, Upload

ENOUGH = 1_000 * MB


def recipe(name, data):
    return Recipe(Upload((Source(name, data),)))


def report_and_wait():
    pacing.progress(0.5)
    time.sleep(600)


def hoard():
    held = []
    while len(held) < 60:
        held.append(b"x" * 10 * MB)
        time.sleep(0.02)


def test_a_network_and_a_question_come_back_as_they_are():
    plain = recipe("a.txt", b"Ann: Bo, Cy\nBo: Di")
    network, report = run_apart(plain.made_ready, ENOUGH)
    assert (network.fingerprint, str(report)) == (plain.made()[0].fingerprint, str(plain.made()[1]))
    unclear = recipe("b.csv", b"name,age,city\nAnn,12,Rome\nBo,13,Oslo\nCy,12,Rome")
    with pytest.raises(api.InputError) as here:
        unclear.made()
    with pytest.raises(type(here.value)) as apart:
        run_apart(unclear.made_ready, ENOUGH)
    assert (str(apart.value), vars(apart.value).keys()) == (
        str(here.value),
        vars(here.value).keys(),
    )


def test_progress_is_passed_on_and_a_stopped_run_leaves_no_process():
    def stop_half_way(share):
        if share == 0.5:
            raise KeyboardInterrupt

    before = set(psutil.Process().children())
    with pytest.raises(KeyboardInterrupt), pacing.watching(stop_half_way):
        run_apart(report_and_wait, ENOUGH)
    assert set(psutil.Process().children()) <= before


def test_work_that_outgrows_its_memory_or_dies_is_a_clear_refusal():
    with pytest.raises(TooMuchMemoryError, match="more than 300 MB"):
        run_apart(hoard, 300 * MB)
    with pytest.raises(api.LimitError, match="broke off"):
        run_apart(partial(os._exit, 1), ENOUGH)


def test_json_has_a_lower_limit_than_text():
    pairs = [(f"a{n}", f"a{n + 1}") for n in range(20_000)]
    text = "".join(f"{a},{b}\n" for a, b in pairs)
    assert recipe("a.csv", text.encode()).made(MB)[0].people == 20_001
    with pytest.raises(api.LimitError, match="JSON"):
        recipe("a.json", json.dumps({a: [b] for a, b in pairs}).encode()).made(MB)


def test_a_workbook_that_repeats_one_long_text_counts_every_use():
    file = io.BytesIO()
    with xlsxwriter.Workbook(file) as workbook:
        workbook.add_worksheet().write_column(0, 0, ["x" * 30_000] * 100)
    with pytest.raises(api.LimitError):
        recipe("a.xlsx", file.getvalue()).made(MB)
