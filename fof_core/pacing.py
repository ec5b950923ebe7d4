"""How long work tells how far it is, or waits. Whoever watches may raise, which cancels it."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

Progress = Callable[[float], None]
"""Told the share of the work that is done."""

_POLL_SECONDS = 0.2
_watcher: ContextVar[Progress | None] = ContextVar("watcher", default=None)


def progress(share: float) -> None:
    if watcher := _watcher.get():
        watcher(share)


@contextmanager
def watching(watcher: Progress) -> Iterator[None]:
    earlier = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(earlier)


@contextmanager
def holding(lock: "threading.Lock", while_waiting: Callable[[], object]) -> Iterator[None]:
    """`while_waiting` is called now and then, and may raise."""
    while not lock.acquire(timeout=_POLL_SECONDS):
        while_waiting()
    try:
        yield
    finally:
        lock.release()
