"""Files that each read well may not fit each other."""

import io
import json

import networkx as nx
import openpyxl
import pytest

import fof_core as fof
from fof_core.analysis.splits import chosen_split
from fof_core.reading import Source, read_sources
from fof_core.saving.recipes import Recipe
from fof_core.saving.uploads import Upload

ZEROS = "from,to\n001,002\n002,003\n003,004\n004,001", "from,to\n1,5\n2,5\n3,6\n4,6\n5,6"
FULL = "Ann Lee: Bo Kim, Cy Dee\nBo Kim: Ann Lee, Di Fox\nCy Dee: Ann Lee\nDi Fox: Bo Kim"
SHORT = FULL, "Ed: Ann, Bo, Fi\nFi: Ed, Cy"
FIRST_NAMES = FULL, "Ann: Bo, Cy\nBo: Ann, Di\nCy: Ann\nDi: Bo"
TURNED = FULL, "from\tto\nLee, Ann\tKim, Bo\nKim, Bo\tFox, Di\nFox, Di\tLee, Ann"
ADDRESSES = FULL, "from,to\nann.lee@x.org,bo.kim@x.org\nbo.kim@x.org,di.fox@x.org"
ACCENT = "Al: Bo, Zoe\nBo: Al\nZoe: Al", "Al: Zoë\nBo: Zoë\nZoë: Al, Bo"


def sources(texts):
    return tuple(Source(f"{number}.txt", text.encode()) for number, text in enumerate(texts))


@pytest.mark.parametrize(
    ("texts", "cause", "people"),
    [
        (ZEROS, "“001” may be “1”", 10),
        (SHORT, "“Ann” has no row, and may mean “Ann Lee”", 9),
        (SHORT[::-1], "“Ann” has no row, and may mean “Ann Lee”", 9),
        (FIRST_NAMES, "“Ann” may mean “Ann Lee”", 8),
        (TURNED, "“Ann Lee” may mean “Lee, Ann”", 7),
        (ADDRESSES, "“Ann Lee” may mean “ann.lee@x.org”", 7),
        (ACCENT, "“Zoe” may mean “Zoë”", 4),
    ],
)
def test_one_person_written_in_two_ways_in_two_files_raises_a_question(texts, cause, people):
    with pytest.raises(fof.UnclearError, match=f"With the files joined, {cause}") as asked:
        read_sources(sources(texts))
    answer = asked.value.choices[-1].reading
    by_file = {"0.txt": fof.Reading(accepts="facts"), asked.value.preview.file: answer}
    assert read_sources(sources(texts), answer)[0].people == people
    assert read_sources(sources(texts), by_file=by_file)[0].people == people


@pytest.mark.parametrize(
    ("other", "size"),
    [
        ("Ed: Ann Lee, Fi, Gus\nFi: Ed, Cy Dee", (7, 7)),
        (FULL.upper(), (4, 3)),
        ("Ann: Ed, Fi\nEd: Ann, Gus\nFi: Ann\nGus: Ed", (8, 6)),  # another class, with a namesake
    ],
)
def test_files_that_write_their_people_alike_are_joined_at_once(other, size):
    network, report = read_sources(sources([FULL, other]))
    assert (network.people, network.friendships) == size
    assert not any("check failed" in note for note in report.notes)


@pytest.mark.parametrize(
    ("texts", "layout"), [(ZEROS, "pairs"), (SHORT, "lists"), (FIRST_NAMES, "lists")]
)
def test_saved_work_that_joined_such_files_unasked_still_opens(texts, layout):
    upload = Upload(sources(texts))
    network, report = read_sources(upload.sources, fof.Reading(layout=layout))
    again, told = Recipe(upload, decided=upload.as_read(report)).made()
    assert again.fingerprint == network.fingerprint
    assert any("a check failed" in note for note in told.notes)


def test_names_that_stand_in_one_file_are_not_judged_again():
    exact = '{"Ann": ["Bo", "Cy"], "Bo": ["Ann", "Di"], "Cy": ["Di", "Mary Ann"], "Di": ["Bo"]}'
    assert read_sources(sources([exact, "Zed: Ann, Bo"]))[0].people == 6


ONE_CLASS, ANOTHER = (
    ["Ann Lee", "Bo Kim", "Cy Dee", "Di Fox"],
    ["Ed Ng", "Fi Li", "Gus Oh", "Hal Wu"],
)
RING = [(1, 2), (2, 3), (3, 4), (4, 1)]


def numbered_rows(names, ties=RING):
    rows = "".join(f"{a},{names[a - 1]},{b}\n" for a, b in ties)
    return f"id,name,friend_id\n{rows}".encode()


def numbered_nodes(names, ties=RING):
    nodes = [{"id": n, "name": name, "friends": []} for n, name in enumerate(names, 1)]
    for a, b in ties:
        nodes[a - 1]["friends"].append(b)
    return json.dumps(nodes).encode()


def book_of(ties, *people):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.active.title, roster = "Friends", book.create_sheet("Class list")
    for tie in [("source", "target"), *ties]:
        book.active.append(tie)
    for row in people:
        roster.append(row)
    book.save(file)
    return file.getvalue()


def numbered_book(names, ties=RING):
    return book_of(ties, ("id", "name"), *enumerate(names, 1))


@pytest.mark.parametrize(
    ("written", "reading"),
    [
        (numbered_rows, fof.Reading(label_column="name")),
        (numbered_nodes, fof.Reading(label_column="name")),
        (numbered_book, fof.Reading()),
    ],
)
def test_files_that_each_number_their_own_people_are_not_merged_unasked(written, reading):
    def joined(names, stated=reading):
        return read_sources([Source("a", written(ONE_CLASS)), Source("b", written(names))], stated)

    with pytest.raises(fof.UnclearError, match="“1” is “Ann Lee” in a, and “Ed Ng” in b") as asked:
        joined(ANOTHER)
    assert joined(ANOTHER, asked.value.choices[-1].reading.over(reading))[0].people == 4
    assert [*joined(["LEE ANN", "Bo", "Cy D'ee", "DiFox"])[0].names] == ONE_CLASS


def test_a_later_file_that_numbers_its_people_anew_is_refused():
    def read(names, ties):
        return read_sources([Source("term", numbered_book(names, ties))])[0]

    first, more = read(ONE_CLASS, RING), [*RING, (1, 3)]
    with pytest.raises(fof.UsageError, match="“Ann Lee” here, and “Di Fox” in the later file"):
        chosen_split(first, later=read(ONE_CLASS[::-1], more))
    married = read(["Ann Ray", *ONE_CLASS[1:]], more)
    assert chosen_split(first, later=married).hidden.height == 1


@pytest.mark.parametrize("reading", [fof.Reading(), fof.Reading(label_column="name")])
def test_names_beside_ids_show_another_numbering_even_if_they_are_not_used(reading):
    def file(names, ties=RING):
        return Source(names[0], numbered_rows(names, ties))

    first, anew = file(ONE_CLASS), file(ONE_CLASS[::-1], [(1, 3), *RING[1:]])
    with pytest.raises(fof.UnclearError, match="“1” is “Ann Lee” in Ann Lee, and “Di Fox”"):
        read_sources([first, anew], reading)
    network = read_sources([first], reading)[0]
    with pytest.raises(fof.UsageError, match="“Ann Lee” here, and “Di Fox” in the later file"):
        chosen_split(network, later=read_sources([anew])[0])
    later = read_sources([file(ONE_CLASS, [(1, 3), *RING[1:]])])[0]
    assert chosen_split(network, later=later).hidden.height == 1


TANGLE = [*RING, (1, 3), (2, 1), (3, 1), (4, 3), (2, 3)]


def named_pairs(name, titles, row, names, ties=TANGLE):
    rows = (row.format(a=a, b=b, A=names[a - 1], B=names[b - 1]) for a, b in ties)
    return Source(name, "\n".join([titles, *rows]).strip().encode())


@pytest.mark.parametrize(
    "form",
    [
        ("id,name,friend_id", "{a},{A},{b}"),
        ("user_id,user_name,friend_id,friend_name", "{a},{A},{b},{B}"),
        ("source,target,source_name,target_name", "{a},{b},{A},{B}"),
        ("source,target,name", "S{a},S{b},{A}"),
        ("user_id,friend_id,friend_name", "{a},{b},{B}"),
        ("user_id,friend_id,name", "{a},{b},{B}"),
        ("", "{a},{A},{b},{B}"),
    ],
)
def test_names_beside_pairs_show_another_numbering(form):
    first, more = named_pairs("a", *form, ONE_CLASS), [*TANGLE[::-1], (2, 4)]
    anew, same = (named_pairs("b", *form, names, more) for names in (ANOTHER, ONE_CLASS))
    with pytest.raises(fof.UnclearError, match="1” is “Ann Lee” in a, and “Ed Ng” in b"):
        read_sources([first, anew])
    assert read_sources([first, same])[0].people == 4
    network, later = read_sources([first])[0], read_sources([anew])[0]
    with pytest.raises(fof.UsageError, match="“Ann Lee” here, and “Ed Ng” in the later file"):
        chosen_split(network, later=later)
    without_names = read_sources([anew], fof.Reading(label_column=""))[0]
    assert chosen_split(network, later=without_names).hidden.height == 1


@pytest.mark.parametrize(
    "form",
    [
        ("source,target,teacher name", "{a},{b},{A}"),
        ("source,target,comment", "{a},{b},{A}"),
        ("source,target,event name", "{a},{b},{A} meets {B}"),
    ],
)
def test_other_text_beside_pairs_may_change_from_file_to_file(form):
    files = [named_pairs("a", *form, ONE_CLASS), named_pairs("b", *form, ANOTHER)]
    assert read_sources(files)[0].people == 4


def test_a_label_that_all_of_a_files_ties_share_names_nobody():
    files = sources(
        f"source,target,label\nAnn,Bo,{kind}\nAnn,Cy,{kind}\nAnn,Di,{kind}"
        for kind in ("friend", "colleague")
    )
    assert read_sources(files)[0].people == 4


def class_of(names, ring="{0}: {1}, {2}\n", titles=""):
    rows = (ring.format(n, names[i - 1], names[(i + 1) % len(names)]) for i, n in enumerate(names))
    return titles + "".join(rows)


FIRST, SECOND = ["Ann", "Bo", "Cy", "Di", "Sam"], ["Ed", "Flo", "Gus", "Hal", "Sam"]


@pytest.mark.parametrize(
    "form",
    [(), ("{},{},{}\n", "Name,Friend 1,Friend 2\n"), ("{0},{1}\n{0},{2}\n", "name,friend\n")],
)
@pytest.mark.parametrize("spelling", ["Sam", "SAM"])
def test_a_name_in_two_classes_is_not_taken_for_one_pupil(form, spelling):
    files = sources([class_of(FIRST, *form), class_of([*SECOND[:4], spelling], *form)])
    with pytest.raises(fof.UnclearError, match="two classes each have rows for “Sam”") as asked:
        read_sources(files)
    assert read_sources(files, asked.value.choices[-1].reading)[0].people == 9


@pytest.mark.parametrize(
    ("one", "other", "people"),
    [
        (FIRST, ["Ann", "Cy", "Sam", "Bo", "Ed"], 6),  # another term
        (FIRST, [*SECOND[:4], "Ida"], 10),
        ([*"12345"], [*"67895"], 9),
    ],
)
def test_classes_with_most_or_no_names_or_an_id_in_common_are_joined_at_once(one, other, people):
    assert read_sources(sources([class_of(one), class_of(other)]))[0].people == people


def flags_of(ids):
    ring = nx.cycle_graph(ids)
    return "\n".join(
        " ".join(str(int(ring.has_edge(a, b))) for b in sorted(ids)) for a in sorted(ids)
    )


@pytest.mark.parametrize("written", [class_of, flags_of])
@pytest.mark.parametrize("numbers", [("12345", "135246"), ("01234", "02413")])
def test_two_classes_that_each_count_from_the_start_are_not_merged_unasked(written, numbers):
    files = sources([written([*own]) for own in numbers])
    with pytest.raises(fof.UnclearError, match="each count their people from the start") as asked:
        read_sources(files)
    assert read_sources(files, asked.value.choices[-1].reading)[0].people == len(numbers[1])


def test_parts_and_copies_of_numbered_lists_are_joined_at_once():
    lines = class_of([*"012345678"]).splitlines(keepends=True)
    for parts in (lines[:5], lines[5:]), (lines[::2], lines[1::2]), (lines, lines[:6]):
        assert read_sources(sources([*map("".join, parts)]))[0].friendships == 9


@pytest.mark.parametrize("titles", [("Class", "ID", "Name"), ("Class", "Number", "Full name")])
def test_each_workbook_brings_its_own_list_of_people(titles):
    own = ((n, name, "7A") for n, name in enumerate(ONE_CLASS, 1))
    first = book_of(RING, ("id", "name", "class"), *own)
    rows = [("7B", n, name, f"bus {n}") for n, name in enumerate([ONE_CLASS[3], *ANOTHER], 4)]
    second = book_of([(4, 5), (5, 6), (6, 7), (7, 5)], (*titles, "Notes"), *rows)
    network = read_sources([Source("a", first), Source("b", second)])[0]
    assert network.people_table.select("id", "name", "group").rows() == [
        (str(n), name, "7A" if n < 5 else "7B") for n, name in enumerate(ONE_CLASS + ANOTHER, 1)
    ]
    assert "bus 5" in network.people_cells.filter(column="Notes")["value"].cast(str)


NOTES = ["has asthma", "ADHD", "in foster care", "New this term"]


@pytest.mark.parametrize("order", [1, -1])
def test_untitled_notes_name_nobody_where_workbooks_differ_in_their_columns(order):
    first = book_of(RING, *zip(range(1, 5), ONE_CLASS, NOTES, strict=True))
    rows = zip(range(5, 9), NOTES, [*ANOTHER[:3], "Ida Moe"], strict=True)
    second = book_of([(5, 6), (6, 7), (7, 8), (8, 5)], *rows)
    network = read_sources([Source("a", first), Source("b", second)][::order])[0]
    assert network.people == 8
    assert {*NOTES}.isdisjoint(network.names)


@pytest.mark.parametrize("is_turned", [False, True])
def test_untitled_notes_beside_names_are_no_labels(is_turned, tmp_path):
    lines = [[*"1234"], NOTES, ONE_CLASS]
    table = tmp_path / "people.csv"
    table.write_text("\n".join(map(",".join, lines if is_turned else zip(*lines, strict=True))))
    assert [*fof.read(RING, people=table).names] == [*"1234"]


@pytest.mark.parametrize("texts", [NOTES, [name.lower() for name in ONE_CLASS]])
def test_untitled_phrases_become_labels_only_on_request(texts, fof, tmp_path):
    (pairs := tmp_path / "pairs.csv").write_text("1,2\n2,3\n3,4\n4,1")
    (table := tmp_path / "people.csv").write_text("\n".join(map("{},{}".format, "1234", texts)))
    for files in [pairs, table], [pairs, "--people", table]:
        assert "could hold names or notes" in fof("suggest", *files, status=2).err
        assert texts[0] in fof("suggest", *files, "--label-column", "2").out
        assert texts[0] not in fof("suggest", *files, "--label-column", "").out


def test_a_sheet_of_first_and_last_names_lists_the_people_whatever_it_is_called():
    people = [
        {"id": n, "firstName": own.split()[0], "surname": own.split()[1]}
        for n, own in enumerate(ONE_CLASS, 1)
    ]
    tables = {"friends": [{"from": a, "to": b} for a, b in RING], "tbl_main": people}
    assert [*read_sources([Source("dump", json.dumps(tables).encode())])[0].names] == ONE_CLASS


@pytest.mark.parametrize("seed", range(20))
def test_lists_whose_owners_are_only_in_a_roster_are_asked_about(seed):
    names = "Al Bo Cy Di Ed Flo Gus Hal Ida Jo".split()
    graph = nx.gnm_random_graph(len(names), 18, seed=seed)
    lists = (" ".join(names[friend] for friend in sorted(graph[own])) for own in graph)
    with pytest.raises(fof.UnclearError):
        read_sources(sources(["\n".join(lists), "\n".join(names)]))


def test_a_table_with_a_row_for_each_group_is_not_turned(tmp_path):
    teams = tmp_path / "teams.csv"
    teams.write_text("Red,1,2,3,4,5,6\nBlue,7,8,9,10,11,12")
    assert "Red" not in fof.read([(n, n % 12 + 1) for n in range(1, 13)], people=teams).names


@pytest.mark.parametrize("title", [b"teacher name", b"best friend name"])
def test_the_names_of_others_beside_ids_do_not_stop_a_later_file(title):
    def read(names, ties):
        rows = numbered_rows(names, ties).replace(b"name", title, 1)
        return read_sources([Source("wave", rows)])[0]

    later = read(ONE_CLASS[::-1], [(1, 3), *RING[1:]])
    assert chosen_split(read(ONE_CLASS, RING), later=later).hidden.height == 1


@pytest.mark.parametrize("name", ["enemies", "not_friends", "7B blocklist", "keep-apart", "avoid"])
def test_an_answer_about_a_file_of_enemies_does_not_make_them_friends(name):
    files = Source("class", b"from,to\nAl,Bo\nBo,Cy"), Source(name, b"from,to\nAl,Cy")
    titled = fof.Reading(header=1)
    with pytest.raises(fof.UnclearError, match="other than friendships") as asked:
        read_sources(files, by_file={name: titled})
    answer = asked.value.choices[-1].reading.over(titled)
    assert read_sources(files, by_file={name: answer})[0].friendships == 3
    network, _ = read_sources(files, by_file={name: fof.Reading(distrust_columns="to")})
    assert (network.friendships, network.distrust.height) == (2, 1)


def test_people_by_id_in_one_file_and_by_name_in_another_raise_a_question():
    files = Source("a", b"from,to\n1,2\n2,3\n3,4\n4,1"), Source("b", b"from,to\nAnn Lee,Cy Dee")
    rows = "".join(f"\n{n},{name}" for n, name in enumerate(ONE_CLASS, 1))
    people = Source("people", f"id,name{rows}".encode())
    with pytest.raises(fof.UnclearError, match=r"“Ann Lee”, .* the name of the id “1”") as asked:
        read_sources(files, people=people)
    assert read_sources(files, asked.value.choices[-1].reading, people=people)[0].people == 6


def test_a_file_with_only_dislikes_can_keep_its_pairs_apart():
    files = sources(["from,to\nAl,Bo\nBo,Cy\nCy,Di", "person,dislikes\nAl,Cy\nCy,Al\nDi,Al"])
    titled = fof.Reading(header=1)
    with pytest.raises(fof.UnclearError, match="not friends") as asked:
        read_sources(files, titled)
    network, _ = read_sources(files, titled, by_file={"1.txt": asked.value.choices[0].reading})
    assert (network.friendships, network.distrust.height) == (3, 2)


def test_lists_that_repeat_each_other_turned_round_are_of_one_class():
    ring = nx.circulant_graph(7, [1, 2])
    there, back = (
        "\n".join(f"{n}: {(n + step) % 7}, {(n + 2 * step) % 7}" for n in ring) for step in (1, -1)
    )
    assert read_sources(sources([there, back]))[0].friendships == len(ring.edges)


def test_teams_beside_the_friendships_do_not_join_them_unasked():
    files = sources([FULL, "Red Team,Ann Lee,Bo Kim,Ed Roe\nBlue Team,Cy Dee,Di Fox"])
    with pytest.raises(fof.UnclearError, match="Nobody lists those who have rows in 1") as asked:
        read_sources(files)
    network, report = read_sources(files, asked.value.choices[0].reading)
    assert network.people == 7
    before = [(file.name, file.reading.without("accepts")) for file in report.files]
    saved = Recipe(Upload(files), decided=Upload(files, by_file=(*before,)))
    assert saved.made()[0].fingerprint == network.fingerprint
