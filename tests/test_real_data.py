"""Published answers."""

import csv
import io
import json

import pytest

import fof_core as api
from tests.networks import FACEBOOK, LIVEJOURNAL


def test_every_file_reads_as_listed(fof, real_data):
    for listed in json.loads((real_data / "inputs.json").read_bytes()):
        info = json.loads(fof("info", real_data / listed["file"], "--json").out)
        assert (listed["file"], info["people"], info["friendships"]) == (
            listed["file"],
            listed["people"],
            listed["friendships"],
        )
        assert sorted(info["names"]) == sorted(listed.get("names", info["names"]))


def test_livejournal_lists(fof, real_data):
    expected = (real_data / "livejournal" / "top10.tsv").read_text()
    assert (
        fof("suggest", real_data / LIVEJOURNAL, "--format", "lists").out.splitlines()
        == expected.splitlines()
    )


def test_livejournal_common_friends(real_data):
    network = api.read(real_data / LIVEJOURNAL)
    published = {
        ("0", "4"): "8 14 15 18 27 72 74 77 80",
        ("20", "22939"): "1 5",
        ("1", "29826"): "",
    }
    for pair, shared in published.items():
        assert api.common(network, pair=pair)["common_friends"].to_list() == [shared.split()]


def test_the_published_livejournal_lists_pass_the_check(fof, real_data):
    assert (
        "top 10"
        in fof("check", real_data / LIVEJOURNAL, real_data / "livejournal" / "top10.tsv").out
    )


def test_facebook_common_friends_count_each_triangle_three_times(real_data):
    assert api.common(real_data / FACEBOOK, pairs="friends")["count"].sum() == 3 * 1_612_010


def test_facebook_accuracy(fof, real_data):
    rows = {
        row["score"]: row
        for row in csv.DictReader(io.StringIO(fof("evaluate", real_data / FACEBOOK).out))
    }
    for score, recall in {
        "mutual": 0.555,
        "adamic-adar": 0.565,
        "resource-allocation": 0.585,
        "jaccard": 0.495,
    }.items():
        assert float(rows[score]["recall"]) == pytest.approx(recall, abs=0.02)
        assert float(rows[score]["auc"]) == pytest.approx(0.99, abs=0.02)
