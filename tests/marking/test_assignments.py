import io
import zipfile

import pytest

import fof_core as api
from fof_core.marking.truth import Truth
from tests import oracle
from tests.marking.spellings import OF_A_RANKING, checked, rankings, right_outputs
from tests.networks import LETTERS, TOM, network_of

LISTS = oracle.random_lists(2)
NETWORK = network_of(LISTS)


def course_lines(lists, top=10):
    return [line for item in rankings(lists, top).items() for line in OF_A_RANKING["course"](*item)]


def common_lines(pairs):
    return [
        f"{a},{b}\t{','.join(via)}" for a, b, _, via in oracle.common_friends(LISTS, pairs=pairs)
    ]


@pytest.mark.parametrize(("given", "asked"), [(1, 10), (10, 3), (None, 10), (10, "all")])
def test_a_ranking_cut_elsewhere_is_wrong_and_is_told_so(given, asked):
    verdict = checked(NETWORK, course_lines(LISTS, given), top=asked)
    assert (verdict.status, verdict.cause.title) == ("wrong", "Cut at another length")


def test_ties_go_any_way_unless_they_were_set():
    lines = [
        f"{a}\t{','.join(b for b, *_ in sorted(rows, key=lambda row: (-row[1], row[0]))[:5])}"
        for a, rows in rankings(LISTS).items()
    ]
    assert checked(NETWORK, lines, top=5).is_right
    assert checked(NETWORK, lines, top=5, ties="name").cause.title == "Ties in another order"
    assert checked(NETWORK, course_lines(LISTS, 5), top=5, ties="name").is_right


@pytest.mark.parametrize("given", ["all", "friends", "strangers"])
@pytest.mark.parametrize("asked", ["all", "friends", "strangers"])
def test_only_the_pairs_that_were_set_are_right(given, asked):
    verdict = checked(NETWORK, common_lines(given), pairs=asked)
    assert (verdict.cause and verdict.cause.title) == (None if given == asked else "Other pairs")


def test_named_people_must_be_there_and_all_others_must_be_right():
    lines = course_lines(LISTS)
    assert checked(NETWORK, lines[:2], people=("0", "1")).is_right
    assert checked(NETWORK, lines, people=("0", "1")).is_right
    assert checked(NETWORK, lines[1:], people=("0", "1")).faults["detail"].to_list() == [
        "0 has no line"
    ]
    assert not checked(NETWORK, [*lines[:2], "5\t5"], people=("0", "1")).is_right
    assert "right as far as it goes. If only these" in str(checked(NETWORK, lines[:2]))


def test_the_strongest_pairs_are_called_the_top_of_a_ranking():
    lines = sorted(common_lines("all"), key=lambda line: -line.count(","))[:10]
    verdict = checked(NETWORK, lines, task="common")
    assert (verdict.status, verdict.cause.title) == ("wrong", "Only the strongest pairs")


def test_pairs_may_come_both_ways_round_but_then_all_must():
    rows = oracle.common_friends(LISTS, pairs="friends")
    lines = [f"{x},{y}\t{','.join(via)}" for a, b, _, via in rows for x, y in ((a, b), (b, a))]
    assert checked(NETWORK, lines).is_right
    assert checked(NETWORK, lines[1:]).faults["fault"].to_list() == ["missing"]


def test_the_answer_to_another_task_is_named():
    outputs = right_outputs(LISTS)
    for name in ("inverted", "common, ampersand"):
        verdict = checked(NETWORK, outputs[name][1], task="suggestions")
        assert (verdict.status, verdict.cause.title) == ("wrong", "Another task")


@pytest.mark.parametrize("source", [TOM, LETTERS])
@pytest.mark.parametrize("task", [None, "suggestions", "common", "pair-counts", "inverted-lists"])
def test_the_input_is_never_right(source, task):
    lines = source.read_text().splitlines()
    assert checked(api.read(source), lines, task=task).cause.title == "The input handed back"
    if task != "inverted-lists":
        assert (
            checked(api.read(source), lines[::-1], task=task).cause.title == "The input handed back"
        )


def test_a_stated_rule_for_one_way_entries_is_obeyed():
    lines = api.trace(api.read(LETTERS, one_way="mutual"), "common-friends").jobs[1].output["line"]
    assert checked(api.read(LETTERS), lines, one_way="mutual").is_right
    assert not checked(api.read(LETTERS), lines, one_way="as-written").is_right


def test_an_empty_output_is_wrong_even_if_no_entry_is_returned():
    verdict = checked(network_of({"A": ["B", "C"], "D": ["B"]}), [], task="suggestions")
    assert (verdict.status, verdict.cause.title) == ("wrong", "Nothing written")


@pytest.mark.parametrize("marks_are_cut", [True, False])
def test_a_loop_that_drops_the_last_of_each_list_is_named(marks_are_cut):
    short = {person: friends[:-1] for person, friends in LISTS.items()}
    lines = [
        f"{a}\t{b},{n}"
        for a, _, b, n, *_ in oracle.suggestions(short, "as-written")
        if marks_are_cut or b not in LISTS[a]
    ]
    assert checked(NETWORK, lines).mistakes == ("off-by-one",)
    lines = [
        f"{a}&{b}\t{','.join(via)}" for a, b, _, via in oracle.common_friends(short, "as-written")
    ]
    assert checked(NETWORK, lines).mistakes == ("off-by-one",)


@pytest.mark.parametrize(
    "options", [{"task": "common", "top": 3}, {"top": 0}, {"top": 3, "pairs": "all"}]
)
def test_an_assignment_that_makes_no_sense_is_refused(options):
    with pytest.raises(api.UsageError):
        api.Assignment(**options)


def zipped(files):
    sink = io.BytesIO()
    with zipfile.ZipFile(sink, "w") as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return sink.getvalue()


@pytest.mark.parametrize("wrapping", ["folder", "zip", "zip of the folder"])
def test_a_class_is_marked_whatever_each_handed_in(fof, tmp_path, monkeypatch, wrapping):
    right = [f"{line}\n" for line in course_lines(LISTS)]
    files = {
        "ann.txt": "".join(right).encode("utf-16"),
        "bo/out/part-r-00000": "".join(right[:9]),
        "bo/out/part-r-00001": "".join(right[9:]),
        "bo/out/_SUCCESS": "",
        "bo/job1/part-r-00000": "0_9\t1",
        "bo/job.py": f"open({str(tmp_path / 'ran')!r}, 'w')",
        "cy.lee.zip": zipped({"part-00000": "".join(right[10:])}),
        "di.zip": b"PK\x03\x04 cut short",
        "ed.py": "print(1)",
        "=flo.txt": "\n".join(course_lines(LISTS, 1)),
        "gus.txt": "\n".join(course_lines(LISTS, 2)),
        ".DS_Store": b"\0",
    }
    work = tmp_path / "class"
    if wrapping == "folder":
        for name, data in files.items():
            (work / name).parent.mkdir(parents=True, exist_ok=True)
            (work / name).write_bytes(data if isinstance(data, bytes) else data.encode())
    else:
        inner = "week 3/" * (wrapping != "zip")
        work.write_bytes(zipped({inner + name: data for name, data in files.items()}))
    (tmp_path / "in.txt").write_text("".join(f"{a}\t{','.join(own)}\n" for a, own in LISTS.items()))
    whole_runs, table = [], Truth._table
    monkeypatch.setattr(
        Truth,
        "_table",
        lambda self, *a, **k: whole_runs.append(self.people is None) or table(self, *a, **k),
    )
    printed = fof("mark", tmp_path / "in.txt", work, "--task=suggestions", "--top=10")
    assert [line.split(",")[:3] for line in printed.out.splitlines()] == [
        ["student", "verdict", "share_right"],
        ["'=flo", "wrong", "0"],
        ["ann", "right", "1"],
        ["bo", "right", "1"],
        ["cy.lee", "wrong", "0.75"],
        ["di", "unreadable", ""],
        ["ed", "unreadable", ""],
        ["gus", "wrong", "0"],
    ]
    assert "2 right, 3 wrong, 2 unreadable.\n  Cut at another length: 2 students" in printed.err
    assert (sum(whole_runs), (tmp_path / "ran").exists()) == (1, False)


def test_no_student_passes_on_another_students_file_or_on_a_copy_of_the_answer(tmp_path):
    right = course_lines(LISTS)
    wrong = [*right[1:], "0\t0"]
    files = {
        "ann.kim": wrong,
        "ann.lee": right,
        "cy/expected_output.txt": right,
        "cy/final.txt": wrong,
        "di/000000_0": right[:9],
        "di/000001_0": right[9:],
        "ed/all.txt": right,
        "ed/some.txt": right[:3],
        "readme_lee.log": right,
    }
    for name, lines in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text("\n".join(lines))
    marks = api.mark(NETWORK, tmp_path, api.Assignment(task="suggestions"))
    assert marks.select("student", "verdict").rows() == [
        ("ann.kim", "wrong"),
        ("ann.lee", "right"),
        ("cy", "unreadable"),
        ("di", "right"),
        ("ed", "right"),
        ("readme_lee", "right"),
    ]
    assert "cy/expected_output.txt is right, and cy/final.txt is not" in marks["diagnosis"][2]


@pytest.mark.parametrize(
    ("first_line", "status"), [("1\t3,4", 0), ("1\t3", 1), ("Al\tBo,Zoe", 0), ("Al\tZoe,Bo", 1)]
)
def test_ties_go_by_id_in_an_output_that_has_ids(fof, tmp_path, first_line, status):
    (ties := tmp_path / "ties.csv").write_text("from,to\n1,2\n2,3\n2,4")
    (table := tmp_path / "table.csv").write_text("id,name\n1,Al\n2,Hub\n3,Zoe\n4,Bo")
    (output := tmp_path / "output.txt").write_text(first_line)
    stated = ["--task=suggestions", "--top=2", "--ties=name", "--person=Al"]
    printed = fof("check", ties, output, "--people", table, *stated, status=status).out
    assert ("Zoe" in printed or "Bo" in printed) == (status == 1 and "Al" in first_line)


@pytest.mark.parametrize(
    ("form", "student"),
    [
        ("{name}_{n}01_{file_id}_{file}", "{name}_{n}01"),
        ("{name}_LATE_{n}01_{file_id}_{file}", "{name}_{n}01"),
        ("HW 3_{name}_attempt_2026-03-0{n}-12-00-59_{file}", "HW 3_{name}"),
        ("{name} Lee_{n}_assignsubmission_file_{file}", "{name} Lee_{n}"),
        ("{name} Lee_{n}_assignsubmission_file_/{file}", "{name} Lee_{n}"),
    ],
)
def test_a_course_platforms_download_has_a_row_for_each_student(tmp_path, form, student):
    right = [f"{line}\n" for line in course_lines(LISTS)]
    handed_in = [
        ("ann", 1, "part-r-00000", "".join(right[:9])),
        ("ann", 1, "part-r-00001", "".join(right[9:])),
        ("ann", 1, "job.py", "print(1)"),
        ("bo", 2, "out.txt", "".join(right[:9])),
        ("bo", 2, "slides.pptx", zipped({"notes.txt": "".join(right)})),
    ]
    files = {
        form.format(name=name, n=n, file_id=file_id, file=file): data
        for file_id, (name, n, file, data) in enumerate(handed_in, 70_000)
    }
    if "attempt" in form:
        files["HW 3_ann_attempt_2026-03-01-12-00-59.txt"] = "Name: Ann\nAssignment: HW 3"
    (tmp_path / "class.zip").write_bytes(zipped(files))
    marks = api.mark(
        network_of(LISTS), tmp_path / "class.zip", api.Assignment(task="suggestions", top=10)
    )
    assert marks.select("student", "verdict").rows() == [
        (student.format(name="ann", n=1), "right"),
        (student.format(name="bo", n=2), "wrong"),
    ]


def test_the_parts_of_one_output_are_no_class(tmp_path):
    (tmp_path / "bo.zip").write_bytes(zipped({"part-00000": "1\t2", "part-00001": "2\t1"}))
    with pytest.raises(api.InputError, match="the output of one job"):
        api.mark(network_of(LISTS), tmp_path / "bo.zip", api.Assignment(task="suggestions"))


@pytest.mark.parametrize("titles", ["user1,user2,cnt", "id1\tid2\tn", "Person1 Person2 Total"])
def test_numbered_titles_above_an_output_are_no_fault(titles):
    lines = course_lines(LISTS)
    assert checked(network_of(LISTS), [titles, *lines]).is_right
    assert not checked(network_of(LISTS), [lines[0], titles, *lines[1:]]).is_right


@pytest.mark.parametrize("form", ["{}\t{}\t{}", "{}\t{},{}", "{}\t{}:{}"])
@pytest.mark.parametrize(("top", "verdict"), [(2, "right"), (1, "wrong")])
def test_a_first_jobs_counts_are_no_rival_answer(tmp_path, form, top, verdict):
    counts = [form.format(a, b, n) for a, own in rankings(LISTS).items() for b, n, _ in sorted(own)]
    files = {"al/first.txt": counts, "al/second.txt": course_lines(LISTS, top), "bo.txt": counts}
    (tmp_path / "class").write_bytes(zipped({name: "\n".join(own) for name, own in files.items()}))
    asked = api.Assignment(task="suggestions", top=2)
    marks = api.mark(network_of(LISTS), tmp_path / "class", asked)
    assert marks["verdict"].to_list() == [verdict, "wrong"]
    assert "that of al/second.txt" in marks["diagnosis"][0]


@pytest.mark.parametrize(
    ("names", "students"),
    [
        ("al_101_70001_out.txt al_LATE_101_70002_out.txt bo_102_70003_out.txt", "al_101 bo_102"),
        (
            "al_attempt_2026-03-01-12-00-59_out.txt al_attempt_2026-03-02-12-00-59_out.txt "
            "bo_attempt_2026-03-01-12-00-59_out.txt",
            "al bo",
        ),
        ("cs_246_20241_al/out.txt cs_246_20241_bo/out.txt", "cs_246_20241_al cs_246_20241_bo"),
        ("123456_1/out.txt 123457_1/out.txt", "123456_1 123457_1"),
        ("al.txt part-time-bo.txt", "al part-time-bo"),
    ],
)
def test_second_attempts_and_odd_names_cost_nobody_their_mark(tmp_path, names, students):
    files = dict.fromkeys(names.split(), "\n".join(course_lines(LISTS)))
    (tmp_path / "class").write_bytes(zipped(files))
    marks = api.mark(network_of(LISTS), tmp_path / "class", api.Assignment(task="suggestions"))
    assert marks.select("student", "verdict").rows() == [(own, "right") for own in students.split()]
