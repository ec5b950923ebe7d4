"""First and last names that stand in columns of their own."""

from collections.abc import Iterator

from fof_core.options import Reading
from fof_core.phrases import quoted
from fof_core.reading import title_words
from fof_core.reading.report import Choice, UnclearError
from fof_core.reading.table import Table


def joined(table: Table, stated: Reading) -> Table:
    """With whole names, where the friends are parted just as the people are."""
    theirs = [*(stated.friend_columns or ()), *(stated.distrust_columns or ())]
    twos = list(_twos(table))
    mentions = [name for two in twos for name in _whole_names(table, two)]
    taken = [table.find(each) for each in (stated.person_column, *theirs)]
    are_free = all(own == two or {*own}.isdisjoint(two) for own in taken for two in twos)
    guessed = ["+".join(map(table.reference, two)) for two in twos if two not in taken]
    rows = table.body.rows.values()
    lack_a_half = any(len(row.keys() & two) == 1 for two in twos[:1] for row in rows)
    is_meant = are_free and not lack_a_half and len(mentions) > len({*mentions})
    return table.joining(*theirs, *guessed * is_meant, stated=stated)


def require_no_two_words_each(table: Table, stated: Reading) -> None:
    """In "Ann Lee Bo Kim", the halves come again on other lines, and no word changes its place."""
    if stated.separator != "space" or stated.person_column or stated.layout or table.titles:
        return
    rows = [[*row.values()] for row in table.body.rows.values()]
    if any(len(row) != 4 for row in rows):
        return
    left, right = ({(row[n], row[n + 1]) for row in rows} for n in (0, 2))
    firsts, lasts = map(set, zip(*left, *right, strict=True))
    are_words = len(lasts) > 2 and all(word[0].isalpha() for word in firsts | lasts)
    if are_words and left & right and len(firsts & lasts) * 4 < len(lasts):
        raise UnclearError(
            f"{quoted(' '.join(rows[0]))} could be two people with names of two words.",
            Choice("It is that", Reading(person_column="1+2", friend_columns=("3+4",))),
            Choice(
                "The first and third words are the people",
                Reading(person_column="1", friend_columns=("3",)),
            ),
        )


def of_the_person(table: Table) -> list[int]:
    """Their two columns, if the friends are written with both in one cell."""
    parts = title_words.name_parts(table.titles)
    cells = "\n".join(cell for row in table.body.rows.values() for cell in row.values())
    return parts * any(name in cells for name in _whole_names(table, parts))


def _twos(table: Table) -> Iterator[list[int]]:
    titles = table.titles
    while parts := title_words.name_parts(titles):
        yield parts
        titles = {column: title for column, title in titles.items() if column not in parts}


def _whole_names(table: Table, parts: list[int]) -> set[str]:
    rows = (row for row in table.body.rows.values() if row.keys() >= {*parts})
    return {" ".join(row[column] for column in parts) for row in rows}
