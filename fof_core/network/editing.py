"""Edits. Each returns a new network, and leaves the rule for one-way entries as it is."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import permutations

import polars as pl
from polars import col

from fof_core import limits
from fof_core.errors import LimitError, UsageError
from fof_core.network import Network, clean_name, in_name_order
from fof_core.network.id_lists import ID, all_ids, flattened, lists_from, packed
from fof_core.phrases import quoted


def befriend(
    network: Network, person: str, friends: Sequence[str], *, both_ways: bool = True
) -> Network:
    """Put `person` and each friend on each other's lists. New names become people.

    Without `both_ways`, a new friendship is written once, as in a file of pairs.
    """
    person, friends = _checked(person), [_checked(friend) for friend in friends]
    if person in friends:
        raise UsageError(f"Nobody is their own friend, not even {quoted(person)}.")
    network = add_people(network, [person, *friends])
    added = _both_ways(network, person, friends)
    if not both_ways:
        own = network.id_of(person)
        added = added.filter(~col("friend").is_in(network.friends[own].implode()), person=own)
    is_near = col("person").is_in(added["person"].implode())
    added = added.join(
        network.entries.filter(is_near), added.columns, "anti", maintain_order="left"
    )
    return _with_entries(network, pl.concat([network.entries, added]), added)


def unfriend(network: Network, person: str, friends: Sequence[str]) -> Network:
    """Take `person` and each friend off each other's lists. Everybody stays in the network."""
    own = network.friends[network.id_of(person)]
    ended = _both_ways(network, person, [name for name in friends if network.id_of(name) in own])
    kept = network.entries.filter(~packed(*network.entries).is_in(packed(*ended).implode()))
    return _with_entries(network, kept, ended)


def add_people(network: Network, people: Sequence[str]) -> Network:
    """Those who are new get an empty list."""
    names = pl.Series("name", people, pl.String).unique(maintain_order=True)
    new = names.filter(~names.is_in(network.names.implode()))
    if new.is_empty():
        return network
    lines = pl.concat([network.lines, all_ids(len(new)) + network.people])
    return _renumbered(replace(network, lines=lines), pl.concat([network.names, new]))


def remove_people(network: Network, people: Sequence[str]) -> Network:
    gone = pl.Series([network.id_of(person) for person in people], dtype=ID)
    # Those who were only on their lists get a line, which keeps them in the network.
    lines = pl.concat([network.lines, network.friends.gather(gone).explode()]).unique(
        maintain_order=True
    )
    return _renumbered(replace(network, lines=lines), network.names.clone().scatter(gone, None))


def rename(network: Network, new_names: dict[str, str]) -> Network:
    """Give people other names. The new names must be free, or two people would become one."""
    new_names = {old: _checked(new) for old, new in new_names.items()}
    after = network.names.replace(new_names)
    if len(taken := after.filter(after.is_duplicated())):
        raise UsageError(f"Somebody is called {quoted(taken[0])} already. Choose another name.")
    return _renumbered(network, after)


def _both_ways(network: Network, person: str, friends: Sequence[str]) -> pl.DataFrame:
    own, others = network.id_of(person), list(dict.fromkeys(map(network.id_of, friends)))
    pairs = [*((own, other) for other in others), *((other, own) for other in others)]
    return pl.DataFrame(pairs, network.entries.schema, orient="row")


def _with_entries(network: Network, entries: pl.DataFrame, changed: pl.DataFrame) -> Network:
    """Those who were only on other people's lists get a line, which keeps them in the network.

    The weights and times of the `changed` pairs no longer hold, and nor does their distrust.
    """
    lines = pl.concat([network.lines, changed["person"]]).unique(maintain_order=True)
    ties = network.ties
    if ties is not None:
        there, back = (packed(ties[a], ties[b]) for a, b in permutations(changed.columns))
        keys = packed(*changed).implode()
        replies = packed(*entries.filter(col("person").is_in(changed["friend"].implode())))
        ties = ties.filter(~there.is_in(keys), ~back.is_in(keys) | there.is_in(replies.implode()))
    ends = pl.concat([changed["person"], changed["friend"]]).unique().sort()
    friends = _with_lists_of(ends, entries, network.friends)
    return replace(network, entries=entries, lines=lines, ties=ties).knowing(friends, network)


def _with_lists_of(people: pl.Series, entries: pl.DataFrame, friends: pl.Series) -> pl.Series:
    """`friends`, with only the lists of these few people made anew."""
    own, theirs = (entries.filter(col(side).is_in(people.implode())) for side in entries.columns)
    keys = [packed(people.search_sorted(own["person"]), own["friend"])]
    keys.append(packed(people.search_sorted(theirs["friend"]), theirs["person"]))
    new = lists_from(pl.concat(keys).unique().sort(), len(people))
    rows = all_ids(len(friends)).scatter(people, all_ids(len(people)) + len(friends))
    return pl.concat([friends, new]).gather(rows)


def _renumbered(network: Network, after: pl.Series) -> Network:
    """`after` has each person's new name, or null if they leave. Every id may change."""
    names = in_name_order(after.drop_nulls())
    new_ids = after.replace_strict(names, all_ids(len(names)), default=None).cast(ID).rechunk()

    def moved(pairs: pl.DataFrame) -> pl.DataFrame:
        ends = (new_ids.gather(pairs[side]).alias(side) for side in ("person", "friend"))
        return pairs.with_columns(ends).drop_nulls(["person", "friend"])

    table = network.people_table
    if table is not None:
        new_name = col("name").replace_strict(network.names, after.head(network.people))
        table = table.with_columns(new_name).drop_nulls("name")
    lines = new_ids.gather(network.lines).drop_nulls().alias("person")
    ties = None if network.ties is None else moved(network.ties)
    renumbered = replace(
        network,
        names=names,
        entries=moved(network.entries),
        lines=lines,
        ties=ties,
        people_table=table,
    )
    if not new_ids.head(network.people).drop_nulls().is_sorted():
        return renumbered
    pairs = moved(flattened(network.friends))  # still in order, so they need no sorting
    return renumbered.knowing(lists_from(packed(*pairs), len(names)))


def _checked(name: str) -> str:
    name = clean_name(name)
    if not name:
        raise UsageError("A name cannot be empty.")
    if len(name) > limits.NAME_CHARACTERS:
        raise LimitError(f"{quoted(name)} is longer than {limits.NAME_CHARACTERS:,} characters.")
    return name
