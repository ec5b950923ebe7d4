"""Edits. Each returns a new network, and leaves the rule for one-way entries as it is."""

from collections.abc import Iterable, Sequence

import polars as pl
from polars import col

from fof_core import limits
from fof_core.errors import LimitError, UsageError
from fof_core.network import Network, clean_name
from fof_core.phrases import quoted


def befriend(network: Network, person: str, friends: Sequence[str]) -> Network:
    """Put `person` and each friend on each other's lists. New names become people."""
    person, friends = _checked(person), [_checked(friend) for friend in friends]
    if person in friends:
        raise UsageError(f"Nobody is their own friend, not even {quoted(person)}.")
    added = [(person, None), *((person, f) for f in friends), *((f, person) for f in friends)]
    return Network.from_rows(pl.concat([network.rows(), _rows(added)]), network.one_way)


def unfriend(network: Network, person: str, friends: Sequence[str]) -> Network:
    """Take `person` and each friend off each other's lists. Everybody stays in the network."""
    ended = (col("person") == person) & col("friend").is_in(friends)
    ended |= (col("friend") == person) & col("person").is_in(friends)
    return _rebuilt(network, _blanked(network, ended), network.names)


def remove_person(network: Network, person: str) -> Network:
    rows = _blanked(network, col("friend") == person).filter(col("person") != person)
    return _rebuilt(network, rows, network.names.filter(network.names != person))


def rename(network: Network, new_names: dict[str, str]) -> Network:
    """Give people other names. The new names must be free, or two people would become one."""
    new_names = {old: _checked(new) for old, new in new_names.items()}
    after = network.names.replace(new_names)
    if len(taken := after.filter(after.is_duplicated())):
        raise UsageError(f"Somebody is called {quoted(taken[0])} already. Choose another name.")
    rows = network.rows().select(pl.all().replace(new_names))
    return Network.from_rows(rows, network.one_way)


def _blanked(network: Network, unwanted: pl.Expr) -> pl.DataFrame:
    return network.rows().with_columns(friend=pl.when(unwanted).then(None).otherwise("friend"))


def _rebuilt(network: Network, rows: pl.DataFrame, everybody: pl.Series) -> Network:
    """Someone who was only on other people's lists gets an empty line, so as not to vanish."""
    mentioned = pl.concat([rows["person"], rows["friend"].drop_nulls()])
    lost = everybody.filter(~everybody.is_in(mentioned.implode()))
    return Network.from_rows(pl.concat([rows, _rows((p, None) for p in lost)]), network.one_way)


def _rows(entries: Iterable[tuple[str, str | None]]) -> pl.DataFrame:
    return pl.DataFrame(list(entries), {"person": pl.String, "friend": pl.String}, orient="row")


def _checked(name: str) -> str:
    name = clean_name(name)
    if not name:
        raise UsageError("A name cannot be empty.")
    if len(name) > limits.NAME_CHARACTERS:
        raise LimitError(f"{quoted(name)} is longer than {limits.NAME_CHARACTERS:,} characters.")
    return name
