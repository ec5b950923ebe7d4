"""Sharing the cores: heavy runs take turns, and give way to everybody's light clicks."""

import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import Literal, get_args

from fof_core.pacing import holding

_LONGEST_PAUSE_SECONDS = 0.5

Lane = Literal["short", "long"]
"""Short runs never wait for a long one."""

_lanes = {lane: threading.Lock() for lane in get_args(Lane)}
_changed = threading.Condition()
_light_threads: set[int] = set()


@contextmanager
def light() -> Iterator[None]:
    """Around a run of a page."""
    _mark(is_light=True)
    try:
        yield
    finally:
        _mark(is_light=False)


@contextmanager
def aside() -> Iterator[None]:
    """Around a long wait or long work within a page: nobody gives way to that."""
    _mark(is_light=False)
    try:
        yield
    finally:
        _mark(is_light=True)


def turn(lane: Lane | None, while_waiting: Callable[[], object]) -> AbstractContextManager[None]:
    """One at a time in each lane."""
    return holding(_lanes[lane], while_waiting) if lane else nullcontext()


def give_way() -> None:
    """Pause while clicks are being served, though never for long."""
    with _changed:
        _changed.wait_for(lambda: not _light_threads, _LONGEST_PAUSE_SECONDS)


def _mark(*, is_light: bool) -> None:
    with _changed:
        (_light_threads.add if is_light else _light_threads.discard)(threading.get_ident())
        _changed.notify_all()
