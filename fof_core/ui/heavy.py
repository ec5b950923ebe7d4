"""Long work: it is announced, waits its turn, shows progress and can be cancelled.

It runs in the page's own thread. Any click, or leaving the page, stops it at its next step.
"""

import time
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from typing import TypeVar

import streamlit as st

from fof_core import limits
from fof_core.engine.partitions import Progress
from fof_core.engine.workload import excess
from fof_core.options import Question
from fof_core.phrases import counted
from fof_core.ui import memory, text, turns
from fof_core.ui.workspace import workspace

T = TypeVar("T")
_LIGHT_PATHS = 1_000_000
_USUAL_PATHS_PER_SECOND = 10_000_000
_REDRAW_SECONDS = 0.1


@contextmanager
def turn(
    label: str, *, needed: bool = True, on_cancel: Callable[[], None] | None = None
) -> Iterator[Progress | None]:
    """A progress bar, and the server's one place for a heavy run."""
    if not needed:
        yield None
        return
    place = st.empty()
    with place.container(horizontal=True, vertical_alignment="center"):
        bar = st.progress(0.0, label)
        if on_cancel:
            st.button("Cancel", on_click=on_cancel, key=f"cancel {label}")
    drawn = 0.0

    def show(share: float) -> None:
        nonlocal drawn
        turns.give_way()
        if time.monotonic() - drawn > _REDRAW_SECONDS:
            drawn = time.monotonic()
            bar.progress(share, f"{label}: {share:.0%}")

    try:
        with turns.heavy(lambda: bar.progress(0.0, "Waiting for another large run on this server")):
            bar.progress(0.0, label)
            yield show
    finally:
        place.empty()


def once(key: Hashable, label: str, is_heavy: bool, compute: Callable[[Progress | None], T]) -> T:
    """A remembered result for the present network. If heavy, working it out takes a turn."""

    def in_turn() -> T:
        with turn(label, needed=is_heavy) as progress:
            return compute(progress)

    return memory.remember(workspace().network, key, in_turn)


def whole_run(
    key: Hashable,
    question: Question,
    compute: Callable[[Progress | None], T],
    command: list[str],
    *,
    max_degree: int | None = None,
    passes: int = 1,
) -> T | None:
    """The result of a whole-network run, or None while it is refused or not yet asked for."""
    dataset = workspace().dataset
    network = dataset.network
    found: T | None = memory.recall(network, key)
    if found is not None:
        return found
    if not is_within_limit(question, max_degree, command):
        return None
    paths = network.routes(question).paths(max_degree)
    work = paths * passes
    if work <= _LIGHT_PATHS:
        return memory.remember(network, key, lambda: compute(None))
    run = (id(network), key)
    if work > limits.UNASKED_PATHS or st.session_state.get("cancelled") == run:
        offer = st.empty()
        with offer.container():
            seconds = max(round(work / _USUAL_PATHS_PER_SECOND), 1)
            wait = (
                counted(seconds, "second")
                if seconds < 120
                else counted(round(seconds / 60), "minute")
            )
            text.say(
                f"This run follows {counted(paths, 'path')} of two steps. "
                f"Expect about {wait} on a laptop."
            )
            if not st.button("Run it", type="primary", icon=":material/play_arrow:"):
                return None
        offer.empty()
    with turn(
        f"Following {counted(paths, 'path')}",
        on_cancel=lambda: st.session_state.update(cancelled=run),
    ) as progress:
        return memory.remember(network, key, lambda: compute(progress))


def is_within_limit(question: Question, max_degree: int | None, command: list[str]) -> bool:
    """If not, says why, with the command that runs it on Spark."""
    cause = excess(workspace().network, question, max_degree, limits.PATHS)
    if cause:
        ways_on = (
            "Each person and each pair can still be looked at. "
            "For everybody, ignore hubs under Filters, or use a cluster:"
        )
        text.notice("warning", f"{cause} {ways_on}")
        offer_command(*command, "--engine=spark", "--output=result.csv")
    return not cause


def offer_command(name: str, *flags: str) -> None:
    dataset = workspace().dataset
    text.command(dataset.command(name, *flags))
    if not dataset.has_files:
        text.aside("Download the lists on the Data page first.")
