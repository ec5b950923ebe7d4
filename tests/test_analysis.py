import networkx as nx
import polars as pl
import pytest

import fof_core as fof
from fof_core import editing, limits
from fof_core.analysis import accuracy, shape
from fof_core.analysis.changes import changed_suggestions
from fof_core.analysis.explanations import explain_pair, top_and_ties
from fof_core.analysis.strongest import strongest
from fof_core.engine import partitions
from fof_core.options import SCORES, SuggestionQuery
from tests import oracle
from tests.networks import TOM, friendships_in, network_of


def why(person, other, **options):
    network = fof.read(TOM)
    return explain_pair(
        network, SuggestionQuery(**options), network.id_of(person), network.id_of(other)
    )


def test_reasons_have_the_numbers_of_the_pair():
    assert (
        why("hadoop", "hello")
        == "hadoop and hello have 3 mutual friends: hive, tom and world. That gives place 1 of 3."
    )
    assert "1/5 + 1/3 + 1/3 = 0.867" in why("hadoop", "hello", score="resource-allocation")
    assert "1/ln 5 + 1/ln 3 + 1/ln 3 = 2.442" in why("hadoop", "hello", score="adamic-adar")
    assert "3/4 = 0.750" in why("hadoop", "hello", score="jaccard")


def test_reasons_why_not():
    assert "friends already" in why("tom", "cat")
    assert why("cat", "hello", top=1).endswith(
        "2 of 4, level with 1 other (ties go by name), outside the top 1."
    )
    assert "at least 2" in why("cat", "mr", min_mutual=2)
    assert "nobody in common, apart from ignored hubs" in why("cat", "mr", max_degree=4)


def test_a_cut_counts_who_ties_with_the_last():
    star = network_of({"hub": list("abcdef")})
    top, ties, total = top_and_ties(star, SuggestionQuery(top=2), star.id_of("a"))
    assert (top.height, ties, total) == (2, 3, 5)


@pytest.mark.parametrize("score", SCORES)
def test_changes_equal_a_comparison_of_whole_runs(score):
    before = network_of(oracle.random_lists(3))
    a, b = fof.suggest(before, person="30").row(0)[0:3:2]
    after = editing.befriend(before, a, [b])
    old, new = (
        dict(fof.suggest(network, top=3, score=score).group_by("person").agg("suggestion").rows())
        for network in (before, after)
    )
    changes = changed_suggestions(
        before, after, (before.id_of(a), before.id_of(b)), SuggestionQuery(top=3, score=score)
    )
    expected = {
        p: (set(new[p]) - set(old[p]), set(old[p]) - set(new[p])) for p in old if old[p] != new[p]
    }
    assert {person: (set(gained), set(lost)) for person, gained, lost in changes.rows()} == expected


@pytest.mark.parametrize("score", SCORES)
def test_recall_and_precision_equal_those_of_networkx_on_the_rest(score):
    network = network_of(oracle.random_lists(5, people=60))
    known, hidden = accuracy.split(network, 0.2, seed=4)
    wanted = nx.Graph((network.names[a], network.names[b]) for a, b in hidden.rows())
    rest = {name: [] for name in network.names} | dict(known.written_lists(60).rows())
    rows = oracle.suggestions(rest, top=5, score=score)
    hits = {
        person: sum(p == person and other in wanted[person] for p, _, other, *_ in rows)
        for person in wanted
    }
    found = fof.evaluate(network, hide=0.2, top=5, seed=4).row(SCORES.index(score), named=True)
    assert found["recall"] == pytest.approx(
        sum(hits[p] / wanted.degree[p] for p in wanted) / len(wanted), abs=1e-6
    )
    assert found["precision"] == pytest.approx(sum(hits.values()) / 5 / len(wanted), abs=1e-6)
    values = {
        (p, other): value for p, _, other, _, value, _ in oracle.suggestions(rest, score=score)
    }
    ours = accuracy.pair_scores(known, score, hidden) / (1 if score == "mutual" else 1e9)
    assert ours.to_list() == pytest.approx(
        [values.get((network.names[a], network.names[b]), 0) for a, b in hidden.rows()]
    )


def test_hidden_friendships_cannot_leak():
    network = fof.generate(500)
    known, hidden = accuracy.split(network, 0.1, seed=0)
    hidden = {frozenset(network.names[list(pair)]) for pair in hidden.rows()}
    assert len(hidden) == 500
    assert friendships_in(known) == friendships_in(network) - hidden
    # In a tree, the ends of a hidden friendship have no other link, so only a leak could find it.
    tree = fof.evaluate(nx.random_labeled_tree(2_000, seed=1)).head(len(SCORES))
    assert tree["recall"].to_list() == [0] * len(SCORES)
    assert tree["auc"].to_list() == pytest.approx([0.5] * len(SCORES), abs=0.01)


def test_a_small_network_is_too_small_to_tell():
    found = accuracy.evaluate(fof.read(TOM))
    assert (found.best, "too small to tell" in found.verdict) == (None, True)
    assert fof.evaluate(nx.complete_graph(5))["auc"].head(4).is_null().all()


def test_components_equal_networkx():
    graph = nx.gnm_random_graph(300, 200, seed=2)
    assert shape.component_sizes(fof.read(graph)).to_list() == sorted(
        map(len, nx.connected_components(graph)), reverse=True
    )


def test_the_overview_holds_still_and_keeps_those_with_most_friends(monkeypatch):
    monkeypatch.setattr(limits, "PICTURE_PEOPLE", 120)
    network = fof.generate(400, friends=6)
    people = shape.overview(network).people
    assert people.equals(shape.overview(network).people)
    assert people["friends"].sort().equals(network.friends.list.len().sort().tail(120))
    assert people.select(pl.col("x", "y").abs().max() <= 1).row(0) == (True, True)


@pytest.mark.parametrize("score", ["mutual", "jaccard"])
def test_the_strongest_missing_friendships_and_their_ties(monkeypatch, score):
    monkeypatch.setattr(partitions, "RECORDS_PER_PARTITION", 200)
    lists = oracle.random_lists(4)
    pairs = [
        (-value, int(a), int(b), via)
        for a, _, b, _, value, via in oracle.suggestions(lists, score=score)
    ]
    pairs = sorted(pair for pair in pairs if pair[1] < pair[2])
    top, ties, total = strongest(network_of(lists), SuggestionQuery(score=score), 20)
    assert top.select("person_a", "person_b", "via").rows() == [
        (a, b, list(map(int, via))) for _, a, b, via in pairs[:20]
    ]
    assert (ties, total) == (sum(pair[0] == pairs[19][0] for pair in pairs[20:]), len(pairs))
