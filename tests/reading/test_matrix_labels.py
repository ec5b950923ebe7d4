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


@pytest.mark.parametrize("title", ["Name", ""])
def test_names_beside_numbered_rows_are_one_click_away(title):
    table = MATRIX.set_axis(range(1, 16)).set_axis(range(1, 16), axis=1)
    table.insert(0, title, MATRIX.index)
    (doubt,) = read(text := table.to_csv())[1].doubts
    assert friendships_in(read(text, doubt.reading)[0]) == edges(FAMILIES)


@pytest.mark.parametrize("codes", [[99], [9, 10, 11], [-9], [88, 98]])
def test_codes_far_off_the_scale_are_asked_about(codes):
    table = MATRIX.copy()
    table.iloc[0, -len(codes) :] = codes
    question = ask(text := table.to_csv())
    assert "could be a code for no answer" in question.cause
    network, _ = read(text, question.choices[0].reading)
    assert friendships_in(network) == edges(FAMILIES)
    assert network.distrust.is_empty()


def test_a_small_matrix_of_1_and_2_is_asked_about():
    table = 2 - MATRIX.iloc[:6, :6]
    assert "Everybody would be friends" in ask(table.to_csv()).cause


def test_a_matrix_may_have_any_one_value_for_oneself():
    graph = nx.cycle_graph(["Ann", "Bo", "Cy", "Di", "Ed", "Fay"])
    rows = (",".join(str(100 * (a == b) + 3 * graph.has_edge(a, b)) for b in graph) for a in graph)
    network, _ = read("\n".join([",".join(graph), *rows]))
    assert friendships_in(network) == edges(graph)


def test_a_matrix_of_many_grades_is_asked_about_as_a_matrix():
    grades, ids = ["TB", "B", "AB", "P", "I", "AR"], range(101, 111)
    rows = (",".join([str(a), *(grades[(a * 5 + b) % 6] for b in ids)]) for a in ids)
    assert "In this matrix" in ask("\n".join([",".join(["", *map(str, ids)]), *rows])).cause


@pytest.mark.parametrize(
    "above",
    [
        "from,to\nAnn,Bo\nAnn,Di\nBo,Cy\nCy,Di",
        "Medici,Pazzi\nStrozzi,Ginori",
        'Ann,"Bo, Cy"\nBo,"Ann, Di"\nCy,Ann',
        nx.to_pandas_adjacency(nx.cycle_graph("ABCD"), dtype=int).to_csv(),
    ],
    ids=["other pairs", "its own people", "lists", "a smaller matrix"],
)
def test_a_table_above_a_matrix_is_not_skipped_unasked(above):
    question = ask(text := f"{above}\n\n{MATRIX.to_csv()}")
    assert "above its matrix may hold friendships" in question.cause
    assert friendships_in(read(text, question.choices[0].reading)[0]) == edges(FAMILIES)


@pytest.mark.parametrize(
    "above",
    [
        "Class,7A\nAbsent,3\nTeacher,Mrs Lee",
        "0,no\n1,friend\n2,best friend",
        "0,Ann\n1,Bo\n2,Cy",
        "1,absent\n2,absent",
        "Absent,1\nAbsent,2",
        "0,Ann,f\n1,Bo,m\n2,Cy,f",
    ],
)
def test_notes_and_legends_above_a_matrix_are_skipped(above):
    graph = nx.petersen_graph()
    text = f"{above}\n\n{nx.to_pandas_adjacency(graph, dtype=int).to_csv()}"
    assert friendships_in(read(text)[0]) == edges(graph)
