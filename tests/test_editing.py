import pytest

import fof_core as fof
from fof_core import editing
from tests.networks import lists_in, network_of

NETWORK = network_of({"A": ["B", "C"], "B": ["A"]}, "auto")


def test_a_friendship_changes_both_lists_and_leaves_the_rule():
    edited = editing.befriend(NETWORK, " New ", ["B"])
    assert lists_in(edited) == {"A": {"B", "C"}, "B": {"A", "New"}, "C": set(), "New": {"B"}}
    assert edited.one_way == "auto"
    assert lists_in(editing.unfriend(NETWORK, "B", ["A"])) == {"A": {"C"}, "B": set(), "C": set()}


def test_nobody_vanishes_with_their_last_friend():
    assert lists_in(editing.unfriend(NETWORK, "A", ["C"])) == {"A": {"B"}, "B": {"A"}, "C": set()}
    assert lists_in(editing.remove_person(NETWORK, "A")) == {"B": set(), "C": set()}


def test_renaming():
    assert lists_in(editing.rename(NETWORK, {"A": "Z"})) == {
        "Z": {"B", "C"},
        "B": {"Z"},
        "C": set(),
    }


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda: editing.rename(NETWORK, {"A": "B"}), "already"),
        (lambda: editing.befriend(NETWORK, "A", ["A"]), "own friend"),
        (lambda: editing.befriend(NETWORK, " ", []), "empty"),
        (lambda: editing.befriend(NETWORK, "x" * 1_001, []), "longer"),
    ],
)
def test_edits_that_are_refused(edit, message):
    with pytest.raises(fof.FofError, match=message):
        edit()
