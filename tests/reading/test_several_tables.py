"""A sheet or a document with several tables gives all their friendships, or a question."""

import json
import random
from contextlib import suppress
from itertools import product, zip_longest

import networkx as nx
import pytest

import fof_core as fof
from tests.networks import friendships_in
from tests.reading.test_matrix_labels import edges
from tests.reading.test_text import ask, read

NAMES = (
    "Ann Bob Cara Dev Eli Fay Gus Hana Ivan Jade Kim Leo Max Nia Oli Pia Rex Sue Tom Uma".split()
)
ONE, OTHER = (
    nx.relabel_nodes(
        nx.connected_watts_strogatz_graph(len(own), 4, 0.4, seed=1), dict(enumerate(own))
    )
    for own in (NAMES[:12], NAMES[12:])
)
KARATE = nx.karate_club_graph()
TABLES = {
    "pairs": lambda graph: [*map(list, graph.edges)],
    "titled pairs": lambda graph: [["from", "to"], *map(list, graph.edges)],
    "lists": lambda graph: [[person, *graph[person]] for person in graph],
    "cells": lambda graph: [["name", "friends"], *([a, ";".join(graph[a])] for a in graph)],
    "matrix": lambda graph: [
        ["", *graph],
        *([a, *(str(int(graph.has_edge(a, b))) for b in graph)] for a in graph),
    ],
}
ASIDES = {
    "counts": [["name", "count"], *([person, str(count)] for person, count in ONE.degree)],
    "bare counts": [[person, str(count)] for person, count in ONE.degree],
    "roster": [[person] for person in ONE],
    "legend": [["1", "friend"], ["0", "no"]],
    "groups": [["Group 1", "Group 2"], *zip(NAMES[:6], NAMES[6:12], strict=True)],
}
DOCUMENTS = {
    "pairs": TABLES["pairs"],
    "records": lambda graph: [{"name": person, "friends": [*graph[person]]} for person in graph],
}


def as_csv(rows):
    width = max(map(len, rows))
    return "\n".join(",".join([*row, *[""] * (width - len(row))]) for row in rows)


def beside(left, right):
    width = max(map(len, left)) + 1
    return [[*a, *[""] * (width - len(a)), *b] for a, b in zip_longest(left, right, fillvalue=[])]


@pytest.mark.parametrize(("left", "right"), [*product(TABLES, repeat=2)])
def test_two_networks_side_by_side_raise_a_question(left, right):
    assert (
        "each hold a network" in ask(as_csv(beside(TABLES[left](ONE), TABLES[right](OTHER)))).cause
    )


@pytest.mark.parametrize("form", ["pairs", "titled pairs", "lists", "matrix"])
def test_what_stands_beside_or_below_a_table_never_changes_its_network(form):
    table, found = TABLES[form](ONE), []
    for aside in ASIDES.values():
        for rows in beside(table, aside), beside(aside, table), [*table, [], *aside]:
            with suppress(fof.UnclearError):
                found.append(friendships_in(read(as_csv(rows))[0]))
    assert found
    assert all(own == edges(ONE) for own in found)


def test_an_empty_column_within_one_table_raises_no_question():
    lists = [[person, "", *ONE[person]] for person in ONE]
    assert friendships_in(read(as_csv(lists))[0]) == edges(ONE)
    weighted = [["from", "to", "", "weight"], *([a, b, "", "1"] for a, b in ONE.edges)]
    assert friendships_in(read(as_csv([*weighted, ["Rex", "Ann", "", "0"]]))[0]) == edges(ONE)


def test_the_answer_to_it_reads_the_sheet_as_one_table():
    text = as_csv(beside(TABLES["titled pairs"](ONE), TABLES["pairs"](OTHER)))
    network, report = read(text, ask(text).choices[-1].reading)
    assert friendships_in(network) == edges(ONE)
    assert any("Ignored columns" in note for note in report.notes)


@pytest.mark.parametrize("form", DOCUMENTS)
@pytest.mark.parametrize("written", [json.dumps, lambda both: "\n".join(map(json.dumps, both))])
def test_rows_in_batches_in_json_make_one_network(form, written):
    text = written([DOCUMENTS[form](graph) for graph in (ONE, OTHER)])
    assert friendships_in(read(text)[0]) == edges(ONE) | edges(OTHER)


def test_lists_of_pairs_of_numbers_could_be_friends_with_weights():
    lists = [[[b, tie["weight"]] for b, tie in own.items()] for _, own in KARATE.adjacency()]
    with pytest.raises(fof.InputError, match="or each a friend and a weight"):
        read(json.dumps(lists))


def test_friends_that_come_with_their_own_friends_stay_a_persons_list():
    crawl = {a: [{"name": b, "friends": [*ONE[b]]} for b in ONE[a]] for a in ONE}
    assert friendships_in(read(json.dumps(crawl))[0]) == edges(ONE)


@pytest.mark.parametrize("values", [["Yes", "No"], [*"123456"], ["red", "blue", "green", "pink"]])
def test_facts_beyond_an_empty_column_are_no_second_network(values):
    chance = random.Random(0)
    facts = [["Before", "After"], *(chance.choices(values, k=2) for _ in ONE.edges)]
    assert friendships_in(read(as_csv(beside(TABLES["titled pairs"](ONE), facts)))[0]) == edges(ONE)


def test_what_an_option_changes_is_not_put_down_to_a_note_beside_the_table():
    text = as_csv(beside(TABLES["titled pairs"](ONE), [["Notes"], ["ask again"]]))
    assert read(text, fof.Reading(footer=12))[0].friendships == 10


def test_a_pair_of_their_own_after_a_comment_is_no_other_table():
    text = "\n".join([*nx.generate_edgelist(KARATE, data=False), "# apart", "40 41"])
    assert read(text)[0].friendships == KARATE.size() + 1


def test_records_with_friends_under_two_keys_are_two_tables_and_no_lists_of_two_people():
    text = json.dumps({"train": DOCUMENTS["records"](ONE), "test": DOCUMENTS["records"](OTHER)})
    assert "“train” and “test” each hold a network" in ask(text).cause


def test_records_with_a_key_data_are_no_graph_without_links():
    with pytest.raises(fof.InputError):
        read(json.dumps([{"class": "7A", "data": nx.to_dict_of_lists(g)} for g in (ONE, OTHER)]))
