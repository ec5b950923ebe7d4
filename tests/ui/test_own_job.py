"""A student's own job, in Chromium. Requests to other hosts are refused, and fail the test."""

import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest
from playwright.sync_api import expect

from fof_core.teaching.own_jobs import starts
from fof_core.teaching.own_jobs.exercises import EXERCISES
from fof_core.teaching.own_jobs.local import trace_code
from fof_core.teaching.own_jobs.replay import Input
from tests.networks import sample_network
from tests.teaching.solutions import SOLUTIONS
from tests.teaching.test_own_jobs import MOST_FRIENDS_FIRST
from tests.ui.visits import rows_of, sentence

PASS_ON = "\ndef reducer(key, values):\n    yield key, values\n"


def editor(visitor):
    return visitor.page.get_by_label("Your job", exact=True)


def run(visitor, code=None):
    """Gives what stands under the editor."""
    if code is not None:
        editor(visitor).fill(code)
    button = visitor.page.locator(".editor .run")
    button.click()
    expect(button).to_have_text("Run")
    return visitor.settle().page.locator(".editor .outcome").inner_text()


@pytest.fixture
def student(visitor):
    return visitor.open("practice").click("Write a job")


def test_an_exercise_is_solved_and_one_of_its_records_followed(visitor):
    asked = []
    visitor.page.on("request", lambda request: asked.append(request.url))
    visitor.open("practice")
    assert not any("python-worker" in url for url in asked)
    run(visitor.click("Write a job"))
    visitor.sees("Your job wrote “hive ⇥ 1”, but it should be “hive ⇥ 5”.")
    run(
        visitor,
        SOLUTIONS["count-friends"].replace("yield person", "if friends: yield person"),
    )
    visitor.sees("but not on a test network where somebody has no friends").sees("“Di ⇥ 0”")
    editor(visitor).fill("")
    visitor.page.keyboard.type("def mapper(p, f):\nprint(p)\nyield p, len(f)\n")
    visitor.press("Shift+Tab").page.keyboard.type("def reducer(k, v):\nyield k, sum(v)")
    visitor.press("Control+Enter").sees("Right, on this data and on 5 awkward networks.")
    expect(visitor.page.get_by_label("What your job printed")).to_have_text(
        "tom world cat mr hive hadoop hello"
    )
    visitor.page.locator(".player").get_by_role("button", name="reduce", exact=True).click()
    visitor.page.locator(".player").get_by_role("button", name="hive ⇥ 5").click()
    expect(sentence(visitor)).to_contain_text("“hive ⇥ 5” comes from 1 input line")
    expect(visitor.page.locator(".following [data-stage=input] .chip")).to_have_text(
        ["hive: cat,hadoop,world,hello,mr"]
    )
    visitor.click("Tables").sees("7 records").click("Cost").sees("Hadoop's counters")


def test_every_solution_is_right_in_the_browser_too(student):
    student.sample("Karate club").go("Practice")
    for name, exercise in EXERCISES.items():
        assert run(student.select("Start from", exercise.title), SOLUTIONS[name]) == ""
        student.sees("Right, on this data")


def test_each_pipelines_code_gives_in_the_browser_what_it_gives_here(student):
    student.sample("Chinese class")
    network = sample_network("class")
    for name in starts.OFFERED[len(EXERCISES) + 1 :]:
        start = starts.start_of(name)
        student.go("MapReduce").click("Watch").pipeline(name).page.locator(
            "[data-id=stage-1]"
        ).click()
        assert run(student.click("Edit this code")) == ""
        here = trace_code(Input(network, start.question), start.code(network))
        student.click("Tables").click(f"Job {here.stages[-1].id}")
        assert [line for _, line in rows_of(student.download("Download CSV"))] == list(
            here.jobs[-1].output["line"]
        )


def test_named_tuples_and_sorted_keys_give_in_the_browser_what_they_give_here(student):
    assert run(student, MOST_FRIENDS_FIRST) == ""
    here = trace_code(Input(sample_network("tom")), MOST_FRIENDS_FIRST)
    student.click("Tables").click(f"Job {here.stages[-1].id}")
    lines = [line for _, line in rows_of(student.download("Download CSV"))]
    assert lines == list(here.jobs[-1].output["line"])


def test_pythons_idioms_give_in_the_browser_what_they_give_here(student, capsys):
    idioms = Path(__file__).with_name("idioms.txt").read_text(encoding="utf-8").splitlines()
    code = f"""import heapq, json, math, re
from collections import *
from functools import *
from itertools import *
from operator import itemgetter
def mapper(p, f):
    for idiom in {idioms!r} if p == 'tom' else []:
        try:
            print(repr(eval(idiom, dict(globals()))))
        except Exception as error:
            print(type(error).__name__)
    yield '😀' + p, 1{PASS_ON}"""
    trace_code(Input(sample_network("tom")), code)
    here = capsys.readouterr().err.splitlines()
    assert len(here) == len(idioms)
    assert run(student, code).splitlines() == here
    student.sees("😀tom")


def test_errors_loops_and_floods_are_stopped_and_explained(student):
    failed = run(student, "def mapper(p, f):\n    print('<b>', p)\n    yield p, f[2]" + PASS_ON)
    assert (
        "Line 3: IndexError: list index out of range\nIn mapper('cat', ['tom', 'hive'])" in failed
    )
    assert "<b> world" in failed
    expect(student.page.locator(".faulty")).to_have_text("yield p, f[2]")
    assert "Line 1: SyntaxError" in run(student, "def mapper(p f):\n    pass")
    assert "Line 2: IndentationError" in run(student, "a = 1\n  b = 2\nc = 3\nd = 4")
    assert "Line 1: ModuleNotFoundError" in run(student, "import numpy")
    stopped = run(
        student,
        "def mapper(p, f):\n    while p == 'mr':\n        print(p)\n    yield p, 1" + PASS_ON,
    )
    assert "Stopped after 4 seconds in one call. Is a loop endless?\nIn mapper('mr'" in stopped
    flood = run(student, "def mapper(p, f):\n    while True:\n        yield p, 1" + PASS_ON)
    assert "Line 3: mapper yielded more than 20,000 records." in flood
    assert "characters" in run(student, "def mapper(p, f):\n    yield p, 'x' * 10**6" + PASS_ON)
    assert run(student, SOLUTIONS["count-friends"]) == ""
    student.sees("Right, on this data")


def test_the_code_reaches_neither_the_pages_storage_nor_a_server(student):
    asked = []

    class Listener(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            self.send_response(204)
            self.end_headers()

    with HTTPServer(("127.0.0.1", 0), Listener) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        own = f"http://127.0.0.1:{server.server_port}"
        student.context.route(f"{own}/**", lambda route: route.continue_())
        attempts = {
            "storage": "localStorage.length",
            "kept work": "indexedDB.open('friends-of-friends')",
            "page": "parent.document",
            "script": f"importScripts('{own}/script')",
            "request": f"r = new XMLHttpRequest(); r.open('GET', '{own}/request', false); r.send()",
            "fetch": f"fetch('{own}/fetch', {{mode: 'no-cors'}}).catch(() => 0), 1",
            "socket": f"new WebSocket('{own.replace('http', 'ws')}/socket'), 1",
            "origin": "origin",
        }
        code = f"""from browser import self as worker
def mapper(p, f):
    for name, script in {json.dumps(attempts)}.items() if p == 'tom' else []:
        try:
            print(name, worker.eval(script))
        except Exception:
            print(name, 'refused')
    yield p, 1"""
        printed = run(student, code + PASS_ON).splitlines()
        assert printed[:5] == [f"{name} refused" for name in list(attempts)[:5]]
        assert "origin null" in printed
        student.page.evaluate("(own) => fetch(`${own}/page`, { mode: 'no-cors' })", own)
        server.shutdown()
    assert asked == ["/page"]  # so the server could have been reached


def test_code_is_kept_and_a_links_code_waits_for_run_and_replaces_nothing(student, new_visitor):
    mine, shared = SOLUTIONS["count-friends"], "print('ran')" + SOLUTIONS["count-friends"]
    editor(student).fill(mine)
    student.refresh()  # before it was sent
    expect(editor(student)).to_have_value(mine)
    student.select("Start from", "A job of your own").select("Start from", "1. Count friends")
    assert student.download("Download")[1].decode() == mine
    student.outstay_the_server().click("Write a job")
    expect(editor(student)).to_have_value(mine)

    lecturer = new_visitor().open("practice").click("Write a job")
    editor(lecturer).fill(shared)
    link = lecturer.click("Share").page.get_by_label("Lesson link").input_value()
    student.open(link)
    expect(editor(student)).to_have_value(shared)
    student.page.wait_for_timeout(1_500)
    expect(student.page.locator(".outcome > *, .player")).to_have_count(0)
    assert run(student).startswith("ran")
    expect(editor(student.select("Start from", "1. Count friends"))).to_have_value(mine)


def test_a_large_network_is_offered_in_part(student):
    student.sample("Campus").go("Practice").sees("your job gets 12 people around Ada Abara")
    run(student, SOLUTIONS["count-friends"])
    student.sees("Your job wrote 12 lines")
