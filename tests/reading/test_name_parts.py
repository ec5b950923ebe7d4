"""First and last names in columns of their own, for the friends as for the people."""

import networkx as nx
import pytest

from fof_core import Reading
from tests.networks import friendships_in, lists_in
from tests.reading.test_text import ask, meaning, read

ROWS = "Ann,Lee,Bo,Ray\nBo,Ray,Ann,Wu\nAnn,Wu,Cy,Lee\nCy,Lee,Ann,Lee\nCy,Lee,Di,Poe"
LISTS = meaning("Ann Lee>Bo Ray; Bo Ray>Ann Wu; Ann Wu>Cy Lee; Cy Lee>Ann Lee|Di Poe")


@pytest.mark.parametrize(
    "titles",
    [
        "First name,Last name,Friend first name,Friend last name",
        "first_name,last_name,friend_first_name,friend_last_name",
        "First,Last,Friend first,Friend last",
        "source_firstname,source_surname,target_firstname,target_surname",
    ],
)
def test_both_names_are_joined_on_both_sides(titles):
    network, report = read(text := f"{titles}\n{ROWS}")
    assert lists_in(network) == LISTS
    decided = report.files[0].reading
    assert report.files[0].preview.roles == ["person", "person", "friend", "friend"]
    for stated in decided, decided.without("person_column"), decided.without("friend_columns"):
        assert lists_in(read(text, stated)[0]) == LISTS


@pytest.mark.parametrize("titles", ["", "p,q,r,s\n"])
def test_a_stated_join_holds_for_the_friends(titles):
    stated = Reading(header=titles.count("\n"), person_column="1+2", friend_columns="3+4")
    assert lists_in(read(titles + ROWS, stated)[0]) == LISTS


def test_a_weight_beside_joined_names_counts():
    rows = ROWS.replace("\n", ",1\n") + ",0"
    network, _ = read(f"First,Last,Friend first,Friend last,weight\n{rows}")
    assert lists_in(network) == LISTS | {"Cy Lee": {"Ann Lee"}}


def test_a_parents_names_change_nothing():
    titles = "First name,Last name,Parent first name,Parent last name,Friend"
    network, _ = read(f"{titles}\nAl,Wu,Jo,Wu,Bo\nBo,Ng,Max,Ng,Cy\nCy,Li,Pia,Li,Al")
    assert lists_in(network) == meaning("Al>Bo; Bo>Cy; Cy>Al")


def test_a_last_name_alone_does_not_stand_for_two_people():
    question = ask("First name,Last name,Friend\nAl,Wu,Ng\nBo,Ng,Li\nCy,Li,Wu\nDi,Wu,Li")
    assert "only 3 different last names" in question.cause


@pytest.mark.parametrize("missing", ["NULL", "NA", "N/A", "None", "0"])
def test_two_missing_halves_are_nobody(missing):
    rows = f"{ROWS}\nEd,Kay,{missing},{missing}\nFay,Ng,{missing},{missing}"
    network, _ = read(f"First,Last,Friend first,Friend last\n{rows}")
    assert lists_in(network) == LISTS | {"Ed Kay": set(), "Fay Ng": set()}


def test_half_a_name_makes_no_further_person():
    question = ask(f"First name,Last name,Friend first name,Friend last name\n{ROWS}\nBo,,Cy,Lee")
    assert question.choices


@pytest.mark.parametrize("twin", ["Ann.", "ANN", " Ann "])
def test_a_twin_of_a_first_name_makes_no_further_person(twin):
    rows = ROWS.replace("Ann", twin, 1)
    network, _ = read(f"First,Last,Friend first,Friend last\n{rows}")
    assert lists_in(network) == LISTS


def test_pairs_of_two_word_names_between_spaces_are_offered_as_such():
    names = "Ann Lee,Bo Kim,Ann Fox,Di Roe,Ed Ng,Flo Wu".split(",")
    graph = nx.relabel_nodes(nx.wheel_graph(6), dict(enumerate(names)))
    question = ask(text := "\n".join(map(" ".join, graph.edges)))
    found = friendships_in(read(text, question.choices[0].reading)[0])
    assert found == {*map(frozenset, graph.edges)}
