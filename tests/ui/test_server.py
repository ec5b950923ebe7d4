"""What one server owes to many visitors."""

import copy
import io
import socket
import subprocess
import sys
import weakref

import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from benchmarks.serving import dashboard
from benchmarks.visitor import visiting
from fof_core import limits
from fof_core.engine import partitions, runs
from fof_core.errors import LimitError
from fof_core.export.tables import write_table
from fof_core.options import CommonQuery
from fof_core.reading import Source, read_sources
from fof_core.ui import server
from fof_core.ui.state import datasets
from fof_core.ui.state.store import Store, key_of
from fof_core.ui.state.workspace import Workspace
from fof_core.ui.work import results
from tests.networks import ROOT
from tests.ui.visits import pasted

LEAVES_AND_EXPIRES = """
import gc, socket, threading, time, uvicorn
from app import PAGES, app
from benchmarks.visitor import visiting
from fof_core import limits
from fof_core.network import Network
from fof_core.reading import Source
from fof_core.ui.state.store import store

def held():
    gc.collect()
    return sum(
        (type(thing) is Network and "Secret" in thing.names)
        or (type(thing) is Source and b"Secret" in thing.data)
        for thing in gc.get_objects()
    )

listener = socket.create_server(("127.0.0.1", 0))
server = uvicorn.Server(uvicorn.Config(app, log_level="error"))
threading.Thread(target=server.run, args=([listener],), daemon=True).start()
for page in PAGES:
    with visiting(f"http://127.0.0.1:{listener.getsockname()[1]}") as visitor:
        visitor.go("data"), visitor.switch("View", "Paste")
        visitor.enter("One line a person: their name, then their friends", "Secret: Bo, Cy")
        visitor.press("Read these lists"), visitor.go(page.removeprefix("home"))
assert held()
limits.WORKSPACE_HOURS = 0
for _ in range(100):
    if not held():
        break
    time.sleep(0.3)
assert held() == 0
"""


def test_expired_work_leaves_the_memory_whatever_page_was_last_shown():
    subprocess.run([sys.executable, "-c", LEAVES_AND_EXPIRES], cwd=ROOT, check=True, timeout=180)


class Clock:
    now = 0

    def __call__(self):
        return self.now


def test_work_stays_for_two_hours_after_its_tab_was_last_seen():
    store, space = Store(clock=(clock := Clock())), Workspace(pasted("Private", "Ann: Bo"))
    secret, network = store.add(space), weakref.ref(space.network)
    for clock.now in (7_000, 14_000):
        store.sweep()
        assert store.get(secret) is space
    assert store.get(key_of(secret)) is None
    clock.now += 7_201
    store.sweep()
    assert (store.get(secret), network(), space.holds_own_work) == (None, None, False)


def test_past_the_budget_an_upload_is_refused_and_nobodys_work_is_dropped():
    spaces = [Workspace(pasted("Lists", f"{name}: Bo")) for name in ("Al", "Cy", "Di")]
    size = sum(spaces[0].holdings.values())
    store = Store(3 * size, clock := Clock())
    secrets = [store.add(space) for space in (*spaces, Workspace(spaces[0].dataset))]
    store.require_room({})  # what two share counts once
    clock.now = 3_600
    with pytest.raises(LimitError, match="full"):
        store.require_room({0: 1})
    assert [store.get(secret) for secret in secrets[:3]] == spaces


def test_visitors_see_only_their_own_data_and_other_host_names_are_refused():
    with dashboard() as (address, _), visiting(address) as first, visiting(address) as second:
        first.go("data")
        first.switch("View", "Paste")
        first.enter("One line a person: their name, then their friends", "Secret: Bo, Cy")
        first.press("Read these lists")
        for page in ("", "data", "mapreduce", "network"):
            first.go(page), second.go(page)
            assert (b"Secret" in first.received, b"Secret" in second.received) == (True, False)
        first.go(""), first.choose("Person", "cy")
        assert b"People Cy may know" in first.received
        assert first.errors == second.errors == 0

        port = int(address.rpartition(":")[2])
        with (
            socket.create_connection(("127.0.0.1", port)) as own,
            pytest.raises(InvalidStatus),
            connect(f"ws://other.test:{port}/_stcore/stream", sock=own),
        ):
            pass


def test_a_result_too_large_to_download_keeps_its_count_and_its_best_rows(monkeypatch):
    monkeypatch.setattr(partitions, "RECORDS_PER_PARTITION", 2_000)
    monkeypatch.setattr(results, "_ROWS_KEPT_OF_TOO_MANY", 50)
    network = datasets.from_sample("les-miserables").network

    def collect():
        return results.collect(network, runs.common_friends(network, CommonQuery()), "count")

    whole = collect()
    assert whole.ids["count"].is_sorted(descending=True)
    for form, size in (("csv", whole.size.csv_bytes), ("json", whole.size.json_bytes)):
        write_table(results.named_batches(network, whole.ids), file := io.BytesIO(), form)
        assert size == pytest.approx(len(file.getvalue()), rel=0.1)
    monkeypatch.setattr(limits, "DOWNLOAD_BYTES", 5_000)
    part = collect()
    assert (part.size.fits("csv"), part.size.rows) == (False, whole.ids.height)
    assert part.ids.equals(whole.ids.head(50))


def test_visitors_get_no_names_that_the_opening_file_was_not_asked_for(monkeypatch):
    opening = read_sources([Source("a.csv", b"id,name,friends\n1,Ann,2;3\n2,Bo,1\n3,Cy,1")])
    assert "Ann" in opening[0].unused_labels["label"]
    monkeypatch.setattr("streamlit.web.cli.main", lambda _: None)
    monkeypatch.setattr(datasets, "opening", copy.copy(datasets.opening))
    server.serve("127.0.0.1", None, None, opening, None)
    assert datasets.opening.dataset.network.unused_labels is None
