import json
from dataclasses import replace

import pytest

import fof_core as fof
from fof_core.mapreduce import Template
from fof_core.pipelines import PIPELINES
from fof_core.pipelines.tracing import trace
from fof_core.samples import load_sample
from fof_core.teaching import costs, lessons, narration, questions, source_code
from fof_core.teaching.mistakes import MISTAKES, compare
from tests.networks import DATA, TOM

VARIANTS = {
    **{name: (pipeline, "letters") for name, pipeline in PIPELINES.items()},
    **{
        name: (m.apply(PIPELINES[m.pipeline].with_combiner(False)), m.sample)
        for name, m in MISTAKES.items()
    },
}


def right_and_wrong(name):
    mistake = MISTAKES[name]
    network, pipeline = (
        load_sample(mistake.sample)[0],
        PIPELINES[mistake.pipeline].with_combiner(False),
    )
    return network, trace(network, pipeline), trace(network, mistake.apply(pipeline))


def suggestions(run):
    return run.jobs[1].output.select("person", "other", "count").rows()


def flat(fields):
    return [
        part for field in fields for part in (flat(field) if isinstance(field, tuple) else [field])
    ]


@pytest.mark.parametrize("variant", VARIANTS)
def test_the_plain_code_gives_the_records_of_the_polars_code(variant):
    pipeline, sample = VARIANTS[variant]
    run = trace(load_sample(sample)[0], pipeline)

    def pick(record, columns):
        return tuple(record[c] for c in columns) if len(columns) > 1 else record[columns[0]]

    checked = 0
    for number, stage in enumerate(run.stages):
        job = run.jobs[stage.job - 1].job
        key = job.subject.columns
        for call in narration.calls_of(run, number):
            given = run.stages[number - 1].records[call.given].to_dicts()
            if stage.name == "map":
                *head, last = (
                    ["person", "friends"]
                    if stage.job == 1
                    else Template(pipeline.first.output).columns
                )
                arguments, printed = (pick(given[0], head), given[0][last]), job.key + job.value
            else:
                arguments = (
                    pick(given[0], key),
                    [pick(r, [f for f in job.fields if f not in key]) for r in given],
                )
                printed = job.output if stage.name == "reduce" else job.key + job.value
            written = stage.records[call.written].to_dicts() if call.written else []
            expected = [[record[c] for c in Template(printed).columns] for record in written]
            assert [
                flat(record) for record in source_code.plain_form(job, stage.name)(*arguments)
            ] == expected
            checked += 1
    assert checked > 20


def test_shown_code_is_the_source_without_annotations():
    job = PIPELINES["tags"].first
    assert (
        source_code.plain_source(job, "reduce")
        == 'def reduce(pair, tags):\n    if "R" not in tags:\n        yield pair, len(tags)'
    )
    assert source_code.polars_source(job, "map").startswith("def tag_pairs(lines):\n")


def test_sentences_use_the_real_values():
    run = fof.trace({"tom": ["hello", "hadoop"], "hello": ["tom"], "hadoop": ["tom"]})
    assert narration.calls_of(run, 1)[0].sentence.startswith(
        "tom lists hello and hadoop, so they have tom in common"
    )
    assert (
        "tom_hello gets [R, R]. The R says that tom and hello are friends already, so the "
        "group is dropped."
    ) in [call.sentence for call in narration.calls_of(run, 3)]


def test_an_unordered_key_splits_counts():
    _, right, wrong = right_and_wrong("unordered-key")
    totals = {}
    for person, other, count in suggestions(wrong):
        totals[person, other] = totals.get((person, other), 0) + count
    assert len(totals) < len(suggestions(wrong))
    assert totals == {(person, other): count for person, other, count in suggestions(right)}


@pytest.mark.parametrize("name", ["no-filter", "reducer-as-combiner"])
def test_two_mistakes_suggest_friends(name):
    network, right, wrong = right_and_wrong(name)
    extra = set(suggestions(wrong)) - set(suggestions(right))
    assert extra
    assert set(suggestions(right)) < set(suggestions(wrong))
    assert {(person, other) for person, other, _ in extra} <= set(network.rows().rows())


def test_hashing_the_whole_key_scatters_a_person():
    _, right, wrong = right_and_wrong("whole-key-hashed")
    assert sorted(suggestions(wrong)) == sorted(suggestions(right))
    assert (
        right.jobs[1].output.select("person", "reducer").n_unique()
        == 7
        < wrong.jobs[1].output.select("person", "reducer").n_unique()
    )


def test_no_grouping_shows_in_the_counters_but_not_in_the_files():
    _, right, wrong = right_and_wrong("no-grouping")
    assert wrong.jobs[1].part_files() == right.jobs[1].part_files()
    assert [run.jobs[1].counters["REDUCE_INPUT_GROUPS"] for run in (right, wrong)] == [7, 20]


def test_text_order_puts_9_above_10():
    _, right, wrong = right_and_wrong("text-sort")
    assert [
        [count for person, _, count in suggestions(run) if person == "Ann"]
        for run in (right, wrong)
    ] == [[10, 9], [9, 10]]


@pytest.mark.parametrize("name", MISTAKES)
def test_each_mistake_shows_on_its_sample(name):
    _, right, wrong = right_and_wrong(name)
    assert (compare(right, wrong).height > 0, compare(right, right).height) == (True, 0)


def test_the_celebrity_skews_the_map_side():
    job = fof.trace(load_sample("celebrity")[0]).jobs[0]
    maps, reducers = costs.loads(job.map, "task", 3), costs.loads(job.shuffle, "reducer", 3)
    assert max(maps) > 4 * min(maps)
    assert max(reducers) < 1.5 * min(reducers)
    assert [sum(row) for row in costs.shuffle_matrix(job)] == maps


@pytest.mark.parametrize("pipeline", PIPELINES)
def test_questions_are_seeded_and_can_be_got_wrong(pipeline):
    run = fof.trace(TOM, pipeline)
    asked = [questions.make_question(run, seed) for seed in range(18)]
    assert asked == [questions.make_question(run, seed) for seed in range(18)]
    assert all(question.answer and question.answer < set(question.choices) for question in asked)


def test_partition_questions_agree_with_the_recording():
    recorded = json.loads((DATA / "hadoop" / "tom.tags.json").read_bytes())
    reducer_of = {
        key: n
        for job in recorded["jobs"]
        for n, records in enumerate(job["shuffle"])
        for key, _ in records
    }
    for seed in range(1, 30, 3):
        question = questions.make_question(fof.trace(TOM), seed)
        assert question.answer == {f"reducer {reducer_of[question.given.split()[1]]}"}


LESSON = lessons.Lesson(
    lists="李明: Ann, Bo",
    pipeline="secondary-sort",
    maps=2,
    combiner=True,
    mistake="no-grouping",
    stage=3,
    call=1,
)


def test_lessons_in_format_1_still_open():
    assert lessons.from_file((DATA / "formats-v1" / "lesson.json").read_bytes()) == LESSON
    assert (
        lessons.from_link((DATA / "formats-v1" / "lesson-link.txt").read_text().split("=")[1])
        == LESSON
    )


def test_a_lesson_survives_its_link_and_its_file():
    assert (
        lessons.from_link(lessons.to_link(LESSON, "page").split("=")[1])
        == lessons.from_file(lessons.to_file(LESSON))
        == LESSON
    )
    with pytest.raises(fof.LimitError, match="lesson file"):
        lessons.to_link(replace(LESSON, lists=str([n**3 for n in range(5_000)])), "page")


@pytest.mark.parametrize(
    "change",
    [
        {"fof_lesson": 2},
        {"sample": "../app"},
        {"maps": 10**6},
        {"maps": "3"},
        {"mistake": []},
        {"lists": None},
    ],
)
def test_an_unsound_lesson_is_refused(change):
    with pytest.raises(fof.InputError):
        lessons.from_file(json.dumps(json.loads(lessons.to_file(LESSON)) | change).encode())


def test_a_link_that_is_cut_short_is_refused():
    with pytest.raises(fof.InputError, match="cut short"):
        lessons.from_link(lessons.to_link(LESSON, "page").split("=")[1][:-30])
