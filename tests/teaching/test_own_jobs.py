import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import fof_core as api
from fof_core.pipelines import tracing
from fof_core.teaching.own_jobs import starts
from fof_core.teaching.own_jobs.exercises import EXERCISES, awkward_networks, first_difference
from fof_core.teaching.own_jobs.local import trace_code
from fof_core.teaching.own_jobs.replay import Input, replay
from fof_core.teaching.own_jobs.runner import Runner
from tests import oracle
from tests.networks import LETTERS, TOM, any_lists, network_of, sample_network
from tests.teaching.solutions import SOLUTIONS

PIPELINE_STARTS = [name for name, start in starts._starts().items() if start.pipeline]
PASS_ON = "\ndef reducer(key, values):\n    yield key, values\n"


def written(code, lists=None, **settings):
    network = api.read(TOM) if lists is None else network_of(lists)
    return trace_code(Input(network, **settings), code).jobs[-1].output["line"].to_list()


def words(line):
    return line.translate(str.maketrans("_&:-,\t", " " * 6)).split()


@pytest.mark.parametrize("name", PIPELINE_STARTS)
def test_the_plain_code_is_a_job_file_with_its_pipelines_records(name):
    start = starts.start_of(name)
    one_way = api.read(LETTERS, one_way="as-written")
    for network in (api.read(TOM), one_way, sample_network("close-circle")):
        own = trace_code(Input(network, start.question), start.code(network))
        ours = tracing.trace(network, start.pipeline)
        for theirs, stage in zip(own.stages, ours.stages, strict=True):
            found, due = (
                sorted(
                    words(" ".join(row)) for row in s.table().select("^(line|key|value)$").rows()
                )
                for s in (theirs, stage)
            )
            assert found == due, stage.id
        if "whole-key" not in name:  # there the printed key, which differs, picks the reducer
            calls = [
                [job.counters["REDUCE_INPUT_GROUPS"] for job in run.jobs] for run in (own, ours)
            ]
            assert calls[0] == calls[1]


@pytest.mark.parametrize("name", ["tags", "secondary-sort combiner", "one-job"])
def test_the_plain_code_ranks_numbered_people_as_networkx_does(name):
    lists = oracle.random_lists(3)
    ranked = {}
    for line in written(starts.start_of(name).code(network_of(lists)), lists):
        person, *others = words(line)
        ranked.setdefault(person, []).extend(others if name == "one-job" else others[:1])
    due = {}
    for person, _, other, *_ in oracle.suggestions(lists, top=10 if name == "one-job" else None):
        due.setdefault(person, []).append(other)
    assert ranked == due


@given(any_lists, st.integers(1, 8))
def test_keys_go_where_the_runtime_sends_them_also_with_a_partitioner(lists, reducers):
    code = """
def mapper(person, friends):
    for friend in friends:
        yield friend, person
def group_by(key):
    return 0
def partition_by(key):
    return key
def reducer(key, records):
    yield key, len(records)
"""
    network = network_of(lists)
    job = trace_code(Input(network, reducers=reducers), code).jobs[0]
    ours = api.trace(network, "common-friends", reducers=reducers).jobs[0].shuffle["reducer"]
    assert job.output.select("reducer", "line").rows() == [
        (reducer, f"0\t{count}") for reducer, count in sorted(ours.value_counts().rows())
    ]


def test_keys_keep_their_types_and_values_are_copied_as_they_are_yielded():
    code = """
def mapper(person, friends):
    seen = []
    for key in (1, "1", ("a", "b"), "a,b", 1):
        seen.append(len(seen))
        yield key, seen
def reducer(key, values):
    yield type(key).__name__, values
"""
    assert sorted(written(code, {"A": []})) == [
        "int\t0,0,1,2,3,4",
        "str\t0,1",
        "str\t0,1,2,3",
        "tuple\t0,1,2",
    ]


def test_tasks_share_no_variables():
    code = "seen = []\ndef mapper(p, f):\n    seen.append(p)\n    yield 0, len(seen)\n"
    code += "def reducer(k, values):\n    yield len(seen), max(values)"
    assert (written(code, maps=1), written(code, maps=7)) == (["0\t7"], ["0\t1"])


@pytest.mark.parametrize(
    ("code", "message"),
    [
        (
            "def mapper(p, f):\n    yield p, f[9]",
            "line 2: IndexError: list index out of range\nIn mapper('tom', ['hello', ",
        ),
        ("def mapper(p f):\n    pass", "line 1: SyntaxError"),
        ("def mapper(p, f):\n    pass\n    yield p", "line 3: mapper must yield a key and a value"),
        ("def mapper(p, f):\n    yield p, set(f)", "line 2: Keys and values are text"),
        ("def mapper(p, f):\n    return p, 1", "must yield its records, not return them"),
        ("def map(p, f):\n    yield p, 1", "no function called mapper."),
        ("def mapper(p, f):\n    yield p, 1\nmapper2 = mapper", "no function called reducer2."),
        ("def mapper(p, f):\n    exit(3)", "line 2: SystemExit"),
    ],
)
def test_an_error_names_the_line_and_the_input(fof, tmp_path, code, message):
    (tmp_path / "job.py").write_text(code + PASS_ON)
    assert message in fof("trace", TOM, "--code", tmp_path / "job.py", status=2).err


def test_the_command_keeps_prints_out_of_its_result_and_saves_the_player(fof, tmp_path):
    job = tmp_path / "job.py"
    job.write_text(
        "\ufeffdef mapper(p, f):\r\n    print('at', p)\r\n    yield p, len(f)" + PASS_ON, "utf-8"
    )
    printed = fof("trace", TOM, "--code", job, "--reducers=1", "--json")
    assert "at hive" in printed.err
    assert json.loads(printed.out)["jobs"][0]["output"][0][:2] == ["cat\t2", "hadoop\t3"]
    assert api.trace(TOM, code=job).jobs[0].counters["MAP_OUTPUT_RECORDS"] == 7
    fof("trace", TOM, "--code", job, "-o", tmp_path / "run.html")
    assert "yield p, len(f)" in (tmp_path / "run.html").read_text("utf-8")


def differences(name, code, networks):
    inputs = map(Input, networks)
    return [first_difference(EXERCISES[name], own, trace_code(own, code)) for own in inputs]


@pytest.mark.parametrize("name", EXERCISES)
def test_each_exercise_has_a_solution_and_its_start_is_none(name):
    networks = [api.read(LETTERS), sample_network("karate"), *awkward_networks().values()]
    assert set(differences(name, SOLUTIONS[name], networks)) == {None}
    start = starts.start_of(f"exercise {name}").code(networks[0])
    assert differences(name, start, networks[:1])[0].startswith("Your job")


def test_the_answer_to_the_last_exercise_is_that_of_networkx():
    lists, due = oracle.random_lists(8), {}
    for person, _, other, *_ in oracle.suggestions(lists, top=10):
        due.setdefault(person, []).append(other)
    assert dict(EXERCISES["top-ten"].answer(lists)) == {a: ",".join(own) for a, own in due.items()}


@pytest.mark.parametrize(
    ("name", "right", "slip"),
    [
        (
            "count-friends",
            "yield person, len(friends)",
            "yield from [(person, 1) for _ in friends]",
        ),
        ("top-ten", "nsmallest(10", "nsmallest(99"),
        ("top-ten", "(-counts[other], other)", "([-ord(c) for c in str(counts[other])], other)"),
    ],
)
def test_a_slip_that_tom_forgives_shows_on_an_awkward_network(name, right, slip):
    code = SOLUTIONS[name].replace(right, slip)
    on_tom, *awkward = differences(name, code, [api.read(TOM), *awkward_networks().values()])
    assert (on_tom, any(awkward)) == (None, True)


@pytest.mark.parametrize(
    "forge",
    [
        lambda jobs: None,
        lambda jobs: jobs * 3,
        lambda jobs: [{}],
        lambda jobs: [jobs[0] | {"map": [[0, 0, 0, "k", "k", "k", None]]}],
        lambda jobs: [jobs[0] | {"map": [[99, 0, 0, "k", "k", "k", "v"]]}],
        lambda jobs: [jobs[0] | {"map": [[-1, 0, 0, "k", "k", "k", "v"]]}],
        lambda jobs: [jobs[0] | {"map": [[0, 0, 0, "\ud800", "k", "k", "v"]]}],
        lambda jobs: [jobs[0] | {"map": [[0, 0, 0, k, k, k, "v"] for k in "abcdefg"]}],
        lambda jobs: [jobs[0] | {"reduce": jobs[0]["reduce"] * 20}],
        lambda jobs: [jobs[0] | {"reduce": "text"}],
    ],
)
def test_records_that_no_run_gives_are_refused(forge):
    own = Input(api.read(TOM))
    recording = Runner(SOLUTIONS["count-friends"], 100, 1_000, len, exec).run(*own.arguments())
    assert replay(own, json.loads(json.dumps(recording)), 100).jobs[0].output.height == 7
    with pytest.raises(api.FofError):
        replay(own, forge(recording), 100)


def test_a_job_may_define_a_dataclass():
    code = "import dataclasses\n@dataclasses.dataclass\nclass Count:\n    n: int\n"
    trace = trace_code(Input(api.read(TOM)), code + SOLUTIONS["count-friends"])
    assert trace.jobs[0].output.height == 7


def test_an_empty_line_for_somebody_who_does_not_exist_is_wrong():
    own = Input(api.read(TOM))
    code = SOLUTIONS["count-friends"] + "    if key == 'tom':\n        yield 'junk', []\n"
    assert "junk" in first_difference(EXERCISES["count-friends"], own, trace_code(own, code))


@pytest.mark.parametrize("reducers", [1, 2, 5])
def test_each_reducer_has_its_own_variables_and_gets_its_keys_in_order(reducers):
    code = "seen = []\ndef mapper(p, f):\n    yield p, 1\n"
    code += "def reducer(k, values):\n    seen.append(k)\n    yield k, len(seen)"
    output = trace_code(Input(api.read(TOM), reducers=reducers), code).jobs[0].output
    for part in output.partition_by("reducer"):
        keys = sorted(line.split()[0] for line in part["line"])
        assert part["line"].to_list() == [f"{key}\t{n}" for n, key in enumerate(keys, 1)]


@pytest.mark.parametrize(("maps", "most"), [(1, 7), (7, 1)])
def test_combiners_of_two_map_tasks_share_no_variables(maps, most):
    code = "seen = []\ndef mapper(p, f):\n    yield p, 1\n"
    code += "def combiner(k, values):\n    seen.append(k)\n    yield k, len(seen)"
    assert max(int(line.split()[1]) for line in written(code + PASS_ON, maps=maps)) == most


def test_a_second_job_has_a_map_task_for_each_part_file():
    code = "seen = []\ndef mapper(p, f):\n    yield p, 1" + PASS_ON
    code += "def mapper2(k, v):\n    seen.append(k)\n    yield 0, len(seen)\n"
    code += "def reducer2(k, values):\n    yield k, max(values)"
    first, second = trace_code(Input(api.read(TOM)), code).jobs
    longest = first.output["reducer"].value_counts()["count"].max()
    assert second.output["line"].to_list() == [f"0\t{longest}"]
    assert longest < 7


def test_a_list_and_a_tuple_are_one_key():
    code = "def mapper(p, f):\n    yield [1, 2], 1\n    yield (1, 2), 1\n"
    assert written(code + "def reducer(k, values):\n    yield k, sum(values)") == ["1,2\t14"]


MOST_FRIENDS_FIRST = """
from collections import namedtuple
Size = namedtuple("Size", "friends person")
def mapper(person, friends):
    yield Size(len(friends), person), Size(len(friends), person)
def sort_by(key):
    return -key.friends
def reducer(key, values):
    yield key.person, values[0].friends
"""


def test_sort_by_alone_orders_the_keys_and_named_tuples_keep_their_fields():
    lists = oracle.random_lists(3)
    due = sorted((-len(friends), person) for person, friends in lists.items())
    assert written(MOST_FRIENDS_FIRST, lists, reducers=1) == [f"{a}\t{-n}" for n, a in due]
