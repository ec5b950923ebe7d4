"""A random network in a random form gives that network or a question, never another network."""

import random
from itertools import product

import fof_core as fof
from fof_core.reading import Source, read_sources
from tests.networks import friendships_in
from tests.reading.random_forms import WRITERS, network_for, text_for


def outcome(write, seed):
    chance = random.Random(seed)
    graph = network_for(chance)
    text, people = write(chance, graph)
    try:
        network = read_sources([Source("file", text.encode())])[0]
    except fof.UnclearError:
        return "question"
    is_same = friendships_in(network) == set(map(frozenset, graph.edges))
    return "right" if is_same and set(network.names) == people else "wrong"


def test_a_random_form_gives_its_network_or_a_question():
    tiny = [(text_for, seed) for seed in (12721, 12876, 12970, 13933, 23741)]
    outcomes = {case: outcome(*case) for case in [*product(WRITERS, range(150)), *tiny]}
    assert [case for case, found in outcomes.items() if found == "wrong"] == []
    assert list(outcomes.values()).count("question") < 0.05 * len(outcomes)
