import json
from itertools import groupby

import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

import fof_core as api
from fof_core.mapreduce.partitioner import text_hash
from fof_core.options import PIPELINE_NAMES
from tests import oracle
from tests.networks import CORNER_CASES, DATA, MODES, TOM, any_lists, network_of

RECORDINGS = [
    "letters.common-friends",
    "mixed.tags",
    "tom.secondary-sort",
    "tom.secondary-sort.combiner",
    "tom.tags",
]


def in_runs(items, key):
    """Hadoop leaves the order within a run of equal keys open."""
    return [(label, sorted(run)) for label, run in groupby(items, key)]


def comparable(job, pipeline, number):
    shuffle_key, line_key = (lambda record: record[0]), (lambda line: line)
    if number == 2 and pipeline == "secondary-sort":
        line_key = lambda line: (line.split("-")[0], line.split(":")[1])  # noqa: E731
        shuffle_key = lambda record: line_key(record[0])  # noqa: E731
    elif number == 2 and pipeline == "tags":
        line_key = lambda line: (line.split("\t")[0], line.split(",")[1])  # noqa: E731
    return job | {
        "shuffle": [in_runs(records, shuffle_key) for records in job["shuffle"]],
        "output": [in_runs(lines, line_key) for lines in job["output"]],
    }


@pytest.mark.parametrize("name", RECORDINGS)
def test_trace_equals_hadoop(fof, name):
    recorded = json.loads((DATA / "hadoop" / f"{name}.json").read_bytes())
    options = [f"--{option}={recorded[option]}" for option in ("pipeline", "maps", "reducers")]
    options += ["--combiner"] * recorded["combiner"]
    ours = json.loads(fof("trace", DATA / "hadoop" / recorded["input"], *options, "--json").out)
    for run in (ours, recorded):
        run["jobs"] = [comparable(job, run["pipeline"], n) for n, job in enumerate(run["jobs"], 1)]
    assert ours == recorded


def test_hashes_of_hadoop():
    known = {"A": 96, "A,B": 93686, "Ann,Bob": -1741788151, "Zoë": 3709406, "李明": 48292678}
    assert text_hash(pl.Series(list(known))).to_list() == list(known.values())


@given(st.lists(st.text(max_size=300), max_size=5))
def test_hash_equals_the_loop(keys):
    def loop(key):
        value = 1
        for byte in key.encode():
            value = (31 * value + (byte ^ 128) - 128) % 2**32
        return (value ^ 2**31) - 2**31

    assert text_hash(pl.Series(keys, dtype=pl.String)).to_list() == [loop(key) for key in keys]


def assert_right(lists, mode, pipeline, person=None, **options):
    output = api.trace(network_of(lists, mode), pipeline, person=person, **options).jobs[1].output
    if pipeline == "common-friends":
        found = [
            (frozenset((a, b)), shared) for a, b, shared in output.select("a", "b", "friend").rows()
        ]
        rows = oracle.common_friends(lists, mode)
        expected = {frozenset((a, b)): shared for a, b, _, shared in rows if person in (None, a, b)}
        assert (len(found), dict(found)) == (len(expected), expected)
    else:
        found = output.select("person", "other", "count").rows()
        expected = [
            (p, other, count)
            for p, _, other, count, *_ in oracle.suggestions(lists, mode)
            if person in (None, p)
        ]
        assert sorted(found, key=lambda row: row[0]) == sorted(expected, key=lambda row: row[0])


@pytest.mark.parametrize("pipeline", PIPELINE_NAMES)
@given(any_lists, st.sampled_from(MODES), st.integers(1, 12), st.integers(1, 5), st.booleans())
def test_pipelines_equal_the_oracle(pipeline, lists, mode, maps, reducers, combiner):
    assert_right(
        lists,
        mode,
        pipeline,
        maps=maps,
        reducers=reducers,
        combiner=combiner and pipeline == "secondary-sort",
    )


@pytest.mark.parametrize("pipeline", PIPELINE_NAMES)
@pytest.mark.parametrize("lists", CORNER_CASES)
def test_corner_cases(pipeline, lists):
    assert_right(lists, "mutual", pipeline, combiner=pipeline == "secondary-sort")


@pytest.mark.parametrize("pipeline", PIPELINE_NAMES)
@given(any_lists.filter(bool), st.sampled_from(MODES), st.data())
def test_following_one_person_is_exact(pipeline, lists, mode, data):
    network = network_of(lists, mode)
    person = data.draw(st.sampled_from(network.names.to_list()))
    assert_right(lists, mode, pipeline, person)
    whole, part = (api.trace(network, pipeline, person=who).jobs[0].map for who in (None, person))
    key = [column for column in ("a", "b", "friend") if column in part]
    keys = set(part.select(key).rows())
    columns = [*key, "task", "value", "reducer"]
    assert part.select(columns).rows() == [
        row for row in whole.select(columns).rows() if row[: len(key)] in keys
    ]


@pytest.mark.parametrize("combiner", [False, True])
@pytest.mark.parametrize("pipeline", ["tags", "secondary-sort"])
def test_a_suggestion_descends_from_the_lines_of_its_mutual_friends(pipeline, combiner):
    lists = oracle.random_lists(1, people=12)
    trace = api.trace(network_of(lists), pipeline, combiner=combiner and pipeline != "tags")
    last = len(trace.stages) - 1
    lines, output = (
        trace.jobs[0].input["person"].to_list(),
        trace.jobs[1].output.select("person", "other").rows(),
    )
    for row, (person, other) in enumerate(output):
        assert {lines[n] for n in trace.lineage(last, [row])[0]} == set(lists[person]) & set(
            lists[other]
        )
    for row, owner in enumerate(lines):
        expected = {pair for pair in output if set(pair) <= set(lists[owner])}
        assert {output[n] for n in trace.lineage(0, [row])[last]} == expected


def test_pairs_become_lines_in_order_of_appearance_and_added_entries_go_last(tmp_path):
    (tmp_path / "pairs").write_text("b c\na b\nb d\n")
    assert api.trace(tmp_path / "pairs").jobs[0].input["line"].to_list() == [
        "b: c,d,a",
        "c: b",
        "a: b",
        "d: b",
    ]


def test_part_files(fof, tmp_path):
    fof("trace", TOM, "-o", tmp_path)
    assert sorted(path.name for path in (tmp_path / "job1").iterdir()) == [
        "_SUCCESS",
        *(f"part-r-0000{n}" for n in range(3)),
    ]
    assert (tmp_path / "job2" / "part-r-00000").read_bytes() == b"hive\ttom,3\n"
    assert "exists already" in fof("trace", TOM, "-o", tmp_path, status=2).err


def test_a_large_trace_is_refused_but_one_person_is_not():
    star = network_of({"hub": [f"p{n}" for n in range(3_000)]})
    with pytest.raises(api.LimitError, match="--person"):
        api.trace(star)
    assert api.trace(star, person="p7").jobs[1].output.height == 2_999
