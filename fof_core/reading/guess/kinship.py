"""How well content, titles and places speak for columns that name the same people."""

from math import log2

from fof_core.reading import title_words
from fof_core.reading.guess.profiles import Column
from fof_core.reading.guess.signs import share, weigh
from fof_core.reading.table import Table

Two = tuple[Column, Column]
_RIVALS = 3


def ranked(twos: list[Two], columns: list[Column], table: Table, lengths: int) -> dict[Two, float]:
    """The points of each two that could be a person and a friend, the best first."""
    usable = [column for column in columns if _could_name_people(column, table)]
    is_titled = any(column.title for column in columns)
    twos = [(a, b) for a, b in twos if {a, b} <= {*usable} and not (a.is_flag and b.is_flag)]
    if is_titled:
        twos = [two for two in twos if _is_titled_so(two) or _is_linked(two)]
    linked = sorted(twos, key=overlap, reverse=True)[:_RIVALS]
    for two in linked:
        if two in twos:
            twos = [facts for facts in twos if not _describe(facts, two)]
    numbered = {c for c in usable if any(map(c.is_sibling_of, columns))}

    def points(two: Two) -> float:
        a, b = two
        return weigh(
            (2, log2(1 + overlap(two))),
            (4, a.kind == "text" and _is_linked(two)),
            (-30, a.echoes(b)),
            (-7, a.kind != b.kind and not overlap(two) and len(a.cells) > 2),
            (6, title_words.are_person_and_friend([a.title, b.title])),
            (2, "origin" in (a.hint, b.hint)),
            (4, b in numbered),
            (-4, a in numbered and sum(map(a.is_sibling_of, columns)) > 1),
            (-4, _numbers_rows(a, b, columns)),
            (-0.01 if is_titled else -3, log2(usable.index(a) + usable.index(b) + 1)),
            (-20, not is_titled and lengths > 2 and a is not usable[0]),
        )

    best_first = sorted(twos, key=points, reverse=True)
    return {two: points(two) for two in best_first if points(two) > 0 or not is_titled}


def as_more_friends(
    column: Column, two: Two, columns: list[Column], table: Table, lengths: int
) -> float:
    person, friend = two
    people = len(person.names | friend.names)
    known = column.share_in(person, friend)
    if (
        not column.title and column.number > friend.number
    ):  # where many friends have no row, that is no sign
        usual = friend.share_in(person)
        known = min((known * column.variety + 1) / (usual * column.variety + 1), 1)
        known *= not column.is_category or column.share_in(person, friend) > 0
    # Small numbers are somebody's id too, but they do not spread over the people.
    spread = min(share(column.variety, 0.4 * min(len(column.values), people)), 1)
    is_related = bool({*column.stem.split()} & {*friend.stem.split()}) or column.hint == "friend"
    return weigh(
        (-1.5, 1),
        (3, known * spread),
        (-1, column.kind == "integer"),
        (2, _share_returned(person, column, columns) ** 2 * (not column.title)),
        (-10, max(column.echoes(person), column.echoes(friend))),
        (
            -5,
            column.kind != friend.kind
            and not column.share_in(person, friend)
            and bool(column.cells),
        ),
        (10, column.is_sibling_of(friend) and not column.is_sibling_of(person)),
        (1.5, column.hint == "friend" and not column.is_category),
        (-6, not _could_name_people(column, table)),
        (-1.5, friend.hint == "friend" and bool(column.title) and not is_related),
        (-2, person.has_repeats or person.hint == "origin"),
        (1.5, min(lengths - 1, 2) * (not column.title) * (known > 0)),
    )


def _could_name_people(column: Column, table: Table) -> bool:
    """Dates, measures and counts name nobody, whatever they are called."""
    if column.is_flag:
        return column.number < 2  # person 0 may be the hub of a star
    if column.kind != "integer":
        return column.kind == "text"
    counts_the_rest = len({*column.cells.values()}) > 1 and all(
        cell == str(len(table.body.rows[line]) - column.number - 1)
        for line, cell in column.cells.items()
    )
    is_index = column.number == 0 and 1 in table.titles and 0 not in table.titles
    is_index &= not column.has_repeats and len(table.titles) > 1
    is_count = counts_the_rest and column.number > 0 and len(column.cells) > 3
    return not (is_count or is_index or column.hint in ("weight", "time", "detail"))


def _is_titled_so(two: Two) -> bool:
    a, b = two
    return title_words.are_person_and_friend([a.title, b.title]) or a.is_sibling_of(b)


def _is_linked(two: Two) -> bool:
    """Whether the content is enough, with no title to speak for it."""
    a, b = two
    if a.kind == "integer":  # any few small numbers are somebody's id
        return len(a.names & b.names) * 5 >= len(a.names | b.names)
    is_star = a.variety == 1 < b.variety == len(b.cells)
    return is_star or max(a.share_in(b), b.share_in(a)) >= 0.15


def overlap(two: Two) -> float:
    """Grows with the names that two columns share, and with the share that those are."""
    a, b = two
    return share(len(a.names & b.names) ** 2, len(a.names | b.names))


def _describe(facts: Two, people: Two) -> bool:
    """Whether two columns only say something about those in two others, as departments do."""
    said = [
        (cell, fact.cells[line])
        for fact, person in zip(facts, people, strict=True)
        for line, cell in person.cells.items()
        if line in fact.cells
    ]
    return set(facts).isdisjoint(people) and len(set(said)) == len(dict(said)) < len(said)


def _numbers_rows(a: Column, b: Column, columns: list[Column]) -> float:
    """For a column that counts the rows: how far it runs past every other number."""
    highest = max((max(c.numbers, default=0) for c in columns[1:3] if c is not a), default=0)
    beyond = share(sum(number > highest for number in a.numbers), len(a.numbers))
    return a.counts_rows * min(beyond * 4, 1) * (len(columns) > 2) * bool(b.numbers)


def _share_returned(person: Column, column: Column, columns: list[Column]) -> float:
    """How much of `column` is returned by the row of the one whom it names."""

    def entries(side: Column) -> set[tuple[str, str]]:
        lines = side.mentions.keys() & person.mentions.keys()
        return {(a, b) for n in lines for a in person.mentions[n] for b in side.mentions[n]}

    own = entries(column)
    everything = {entry for side in columns for entry in entries(side) if len({*entry}) > 1}
    return share(sum((b, a) in everything for a, b in own), len(own))
