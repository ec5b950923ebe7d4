"""A matrix whose rows and columns do not have just the same labels."""

import networkx as nx
import pytest

from tests.networks import friendships_in
from tests.reading.test_text import ask, read

FAMILIES = nx.florentine_families_graph()
MATRIX = nx.to_pandas_adjacency(FAMILIES, dtype=int)


def edges(graph):
    return {frozenset(map(str, edge)) for edge in graph.edges}


@pytest.mark.parametrize("place", [0, len(MATRIX)])
def test_a_column_of_flags_beside_the_people_is_asked_about(place):
    table = MATRIX.copy()
    table.insert(place, "Boarder", [n % 2 for n in range(len(table))])
    question = ask(text := table.to_csv())
    assert "a column, but no row, for “Boarder”" in question.cause
    person, skipped = (read(text, choice.reading)[0] for choice in question.choices)
    assert "Boarder" in person.names
    assert "Boarder" not in skipped.names
    assert friendships_in(skipped) == edges(FAMILIES)


@pytest.mark.parametrize(
    "table", [MATRIX.drop(MATRIX.index[3]), MATRIX.sort_index().sort_index(axis=1)[:-1]]
)
def test_somebody_who_was_absent_is_no_such_column(table):
    assert friendships_in(read(table.to_csv())[0]) == edges(FAMILIES)


def test_an_endless_distance_is_asked_about():
    question = ask(text := MATRIX.replace(0, float("inf")).to_csv())
    assert "“inf” could be a code" in question.cause
    assert friendships_in(read(text, question.choices[0].reading)[0]) == edges(FAMILIES)


@pytest.mark.parametrize("graph", [nx.path_graph(4), nx.karate_club_graph(), FAMILIES])
def test_half_a_matrix_goes_by_its_labels(graph):
    people = list(graph)
    rows = [["", *people[:-1]]]
    rows += [[a, *(int(b in graph[a]) for b in people[:n])] for n, a in enumerate(people) if n]
    question = ask(text := "\n".join(",".join(map(str, row)) for row in rows))
    assert f"no column, for “{people[-1]}”" in question.cause
    assert friendships_in(read(text, question.choices[0].reading)[0]) == edges(graph)
