"""Negative weights are distrust, and weights and times stay with the network."""

import io
import random

import pytest

import fof_core as fof
from fof_core.analysis.explanations import explain_pair
from fof_core.export.lists import write_lists
from fof_core.export.tables import FORMATS
from fof_core.network import editing
from fof_core.reading import Source, read_sources
from tests import oracle
from tests.networks import DATA, friendships_in

SIGNED = DATA / "hard" / "signed.csv"


def signed_rows(seed):
    chance = random.Random(seed)
    return [
        (*map(str, chance.sample(range(14), 2)), chance.choice([-2, 0, 1, 2, 3, 3]), time)
        for time in range(60)
    ]


def read(rows, **options):
    text = "from,to,rating,time\n" + "".join(",".join(map(str, row)) + "\n" for row in rows)
    return read_sources([Source("file", text.encode())], fof.Reading(**options))[0]


def expected_suggestions(rows, least=0):
    barred = {frozenset((a, b)) for a, b, weight, _ in rows if weight < 0}
    lists = {person: [] for row in rows for person in row[:2]}
    for a, b, weight, _ in rows:
        if weight > 0 and weight >= least and frozenset((a, b)) not in barred:
            lists[a].append(b)
    found = oracle.suggestions(lists)
    assert any(frozenset((a, b)) in barred for a, _, b, *_ in found)
    return [(a, b, count) for a, _, b, count, *_ in found if frozenset((a, b)) not in barred]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("least", [0, 2])
def test_distrust_and_weak_ties(seed, least):
    rows = signed_rows(seed)
    found = fof.suggest(read(rows, min_weight=least), top=None).drop("rank")
    assert found.rows() == expected_suggestions(rows, least)


def test_distrust_is_explained_survives_edits_and_ends_with_friendship():
    network = editing.rename(editing.befriend(fof.read(SIGNED), "Al", ["Ed"]), {"Cy": "Ace"})
    pair = [network.id_of(name) for name in ("Ann", "Ace")]
    assert "negative weight" in explain_pair(network, fof.SuggestionQuery(), *pair)
    assert fof.suggest(network, person="Ann").is_empty()
    friends = editing.befriend(network, "Ann", ["Ace"])
    assert fof.suggest(editing.unfriend(friends, "Ann", ["Ace"]), person="Ann").height == 1


def test_a_dash_is_a_sign_only_beside_pluses():
    rows = [("a", "b", "-", 0), ("b", "c", 2, 1), ("c", "a", 1, 2)]
    assert read(rows).friendships == 3
    assert read([*rows, ("c", "d", "+", 3)]).distrust.height == 1


def test_weights_can_be_ignored_and_a_minimum_needs_some():
    assert fof.read(SIGNED, reading=fof.Reading(weight_column="")).friendships == 6
    with pytest.raises(fof.UsageError, match="no weights"):
        fof.read({"A": ["B"]}, reading=fof.Reading(min_weight=2))


@pytest.mark.parametrize("form", FORMATS)
def test_exported_lists_keep_weights_times_and_distrust(form):
    network, file = read(signed_rows(0)), io.BytesIO()
    write_lists(network, file, form)
    again = read_sources([Source("lists", file.getvalue())])[0]
    assert friendships_in(again) == friendships_in(network)
    assert sorted(again.ties.rows()) == sorted(network.ties.rows())
    assert sorted(network.ties.rows()) == sorted(
        (int(a), int(b), weight, str(time)) for a, b, weight, time in signed_rows(0) if weight
    )
