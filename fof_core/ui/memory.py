"""Results that are worked out once for a network, within one budget for the whole server."""

import sys
import threading
import weakref
from collections import OrderedDict
from collections.abc import Callable, Hashable
from dataclasses import fields, is_dataclass
from typing import Any, TypeVar

import polars as pl

from fof_core import limits
from fof_core.network import Network

T = TypeVar("T")
BUDGET = 800 * limits.MB

# A result is found by its very Network object, which no other visitor has unless it is a sample.
_results: OrderedDict[tuple[int, Hashable], tuple[Any, int]] = OrderedDict()
_watched: weakref.WeakSet[Network] = weakref.WeakSet()
_lock = threading.RLock()  # the collector may call _release while this thread holds it


def recall(network: Network, key: Hashable) -> Any | None:
    with _lock:
        found = _results.get((id(network), key))
        if found is not None:
            _results.move_to_end((id(network), key))
    return found and found[0]


def remember(network: Network, key: Hashable, compute: Callable[[], T]) -> T:
    found: T | None = recall(network, key)
    if found is not None:
        return found
    value = compute()
    size = _byte_count(value)
    with _lock:
        if network not in _watched:
            _watched.add(network)
            weakref.finalize(network, _release, id(network))
        _results[id(network), key] = (value, size)
        while len(_results) > 1 and held_bytes() > BUDGET:
            _results.popitem(last=False)
    return value


def held_bytes() -> int:
    return sum(size for _, size in list(_results.values()))


def _release(network_id: int) -> None:
    with _lock:
        for key in [key for key in list(_results) if key[0] == network_id]:
            _results.pop(key, None)


def _byte_count(value: object) -> int:
    if isinstance(value, pl.DataFrame):
        return (
            int(value.estimated_size())
            + 16 * value.height * value.dtypes.count(pl.String())
            + 1_000
        )
    if isinstance(value, pl.Series):
        return _byte_count(value.to_frame())
    if is_dataclass(value):
        return sum(_byte_count(getattr(value, field.name)) for field in fields(value))
    if isinstance(value, tuple | list | dict):
        return sys.getsizeof(value) + sum(
            map(_byte_count, value.values() if isinstance(value, dict) else value)
        )
    return sys.getsizeof(value)
