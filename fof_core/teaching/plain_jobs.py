"""Each mapper and reducer as a student would write it. A test holds them to the Polars that runs.

A mapper yields (key, value), and a reducer yields the fields of its output line.
"""

from collections.abc import Iterator
from itertools import combinations

Records = Iterator[tuple[object, ...]]
Pair = tuple[str, str]


def in_order(a: str, b: str) -> Pair:
    return max(a, b), min(a, b)


def map_tags(person: str, friends: list[str]) -> Records:
    for friend in friends:
        yield in_order(person, friend), "R"
    for a, b in combinations(friends, 2):
        yield in_order(a, b), "G"


def reduce_tags(pair: Pair, tags: list[str]) -> Records:
    if "R" not in tags:
        yield pair, len(tags)


def map_both_ways(pair: Pair, count: int) -> Records:
    a, b = pair
    yield a, (b, count)
    yield b, (a, count)


def reduce_by_sorting(person: str, values: list[tuple[str, int]]) -> Records:
    values.sort(key=lambda v: -v[1])
    for other, count in values:
        yield person, other, count


def map_flags(person: str, friends: list[str]) -> Records:
    names = [person, *friends]
    for i, a in enumerate(names):
        yield in_order(a, person), 0
        for b in names[i + 1 :]:
            yield in_order(a, b), 1


def combine_flags(pair: Pair, counts: list[int]) -> Records:
    yield pair, 0 if 0 in counts else sum(counts)


def reduce_flags(pair: Pair, counts: list[int]) -> Records:
    if 0 not in counts:
        yield pair, sum(counts)


def map_composite(pair: Pair, count: int) -> Records:
    a, b = pair
    yield (a, b, count), count
    yield (b, a, count), count


def reduce_in_order(person: str, values: list[tuple[str, int]]) -> Records:
    for other, count in values:  # sorted by the shuffle
        yield person, other, count


def map_turn_around(person: str, friends: list[str]) -> Records:
    for friend in friends:
        yield friend, person


def map_each_two(friend: str, people: list[str]) -> Records:
    for a, b in combinations(sorted(people), 2):
        yield (a, b), friend


def reduce_to_list(key: str | Pair, values: list[str]) -> Records:
    yield key, list(values)


# The rest are mistakes.


def map_tags_unordered(person: str, friends: list[str]) -> Records:
    for friend in friends:
        yield (person, friend), "R"
    for a, b in combinations(friends, 2):
        yield (a, b), "G"  # not in order


def reduce_tags_unfiltered(pair: Pair, tags: list[str]) -> Records:
    if "G" in tags:  # mistake: R is never looked at
        yield pair, tags.count("G")


def reduce_by_sorting_text(person: str, values: list[tuple[str, int]]) -> Records:
    values.sort(key=lambda v: str(v[1]), reverse=True)
    for other, count in values:
        yield person, other, count
