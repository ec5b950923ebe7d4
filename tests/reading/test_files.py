"""Encodings, archives, workbooks, graph files, frames, and input that is refused."""

import gzip
import io
import json
import zipfile
from functools import partial
from itertools import pairwise

import networkx as nx
import numpy as np
import openpyxl
import pandas as pd
import polars as pl
import pytest
import xlsxwriter
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.io import mmwrite

import fof_core as fof
from fof_core.reading import Source, read_sources
from fof_core.teaching import lessons
from tests.networks import DATA, friendships_in, lists_in

HARD = json.loads((DATA / "hard" / "cases.json").read_bytes())
GRAPH = nx.Graph([("Zoë", "Bo Chan"), ("Bo Chan", "007"), ("007", "7"), ("7", "Zoë")])
FRIENDSHIPS = set(map(frozenset, GRAPH.edges))
CSV = "from,to\n" + "".join(f"{a},{b}\n" for a, b in GRAPH.edges)


def read(data, **options):
    return read_sources([Source("file", data)], **options)[0]


def written(write):
    buffer = io.BytesIO()
    write(buffer)
    return buffer.getvalue()


def zipped(files):
    def write(buffer):
        with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, data in files.items():
                archive.writestr(name, data)

    return written(write)


def workbook(sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return written(book.save)


FILES = {
    **{
        encoding: CSV.encode(encoding)
        for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32")
    },
    "gzip": gzip.compress(CSV.encode()),
    "zip": zipped(
        {
            "a/1.csv": "from,to\nZoë,Bo Chan\nZoë,7",
            "2.txt": "007: 7, Bo Chan",
            "__MACOSX/._1.csv": b"\0\5",
        }
    ),
    "xlsx": workbook(
        {
            "About": [["A survey"], ["by us", 2026]],
            "Ties": [[], [None, "from", "to"], *([None, *e] for e in GRAPH.edges)],
        }
    ),
    "pandas xlsx": written(nx.to_pandas_edgelist(GRAPH).to_excel),
    "parquet": written(nx.to_pandas_edgelist(GRAPH).to_parquet),
    "parquet of lists": written(
        pl.DataFrame(
            {"name": list(GRAPH), "friends": [list(GRAPH[p]) for p in GRAPH]}
        ).write_parquet
    ),
    "pandas matrix": nx.to_pandas_adjacency(GRAPH).to_csv().encode(),
    "node-link": json.dumps(nx.node_link_data(GRAPH, edges="edges")).encode(),
    "adjacency JSON": json.dumps(nx.adjacency_data(GRAPH)).encode(),
    "printed NumPy values": str([(np.str_(a), np.str_(b)) for a, b in GRAPH.edges]).encode(),
    "comma edge list": written(lambda buffer: nx.write_edgelist(GRAPH, buffer, delimiter=",")),
    **{
        write.__name__: written(lambda buffer, write=write: write(GRAPH, buffer))
        for write in (nx.write_graphml, nx.write_gexf, nx.write_gml, nx.write_pajek)
    },
}


@pytest.mark.parametrize("form", FILES)
def test_every_form_gives_the_same_network(form):
    assert friendships_in(read(FILES[form])) == FRIENDSHIPS


@pytest.mark.parametrize(
    "write",
    [nx.write_edgelist, nx.write_weighted_edgelist, nx.write_adjlist, nx.write_multiline_adjlist],
)
def test_networkx_text_files(write):
    club = nx.karate_club_graph()
    assert friendships_in(read(written(lambda buffer: write(club, buffer)))) == {
        frozenset(map(str, e)) for e in club.edges
    }


def test_matrix_market_keeps_people_without_friends():
    graph = nx.path_graph(3)
    graph.add_node(3)
    network = read(written(lambda buffer: mmwrite(buffer, nx.to_scipy_sparse_array(graph))))
    assert lists_in(network) == {"1": {"2"}, "2": {"1", "3"}, "3": {"2"}, "4": set()}


def test_people_who_share_a_label_stay_apart():
    gml = b'graph [ node [ id 1 label "Al" ] node [ id 2 label "Al" ] edge [ source 1 target 2 ] ]'
    pajek = b'*Vertices 2\n1 "Al"\n2 "Al"\n*Edges\n1 2\n'
    assert read(gml).names.to_list() == read(pajek).names.to_list() == ["Al (1)", "Al (2)"]


@pytest.mark.parametrize("case", HARD, ids=lambda case: case["file"])
def test_hard_cases(case):
    try:
        network = fof.read(DATA / "hard" / case["file"])
    except fof.InputError as error:
        assert ("stop" in case["expect"], "not valid" in str(error)) == (True, False)  # noqa: PT017
        return
    assert (network.people, network.friendships) == (case["people"], case["friendships"])
    assert sorted(network.names) == sorted(case.get("names", network.names))


def test_pajek_lists_and_the_choice_of_a_relation():
    pajek = b'*Vertices 3\n*Arcslist :1 "likes"\n1 2 3\n*Matrix :2 "dislikes"\n0 0 0 0 0 1 0 0 0'
    assert lists_in(read(pajek, reading=fof.Reading(sheet="1"))) == {
        "1": {"2", "3"},
        "2": set(),
        "3": set(),
    }
    assert friendships_in(read(pajek, reading=fof.Reading(sheet="2"))) == {frozenset("23")}


def test_pajek_ties_that_name_their_relation():
    data = b'*Vertices 4\n*Arcs :1 "Lunch"\n*Arcs :2 "Games"\n*Arcs\n2: 1 2 1\n1: 2 3 1\n2: 3 4 1'
    assert lists_in(read(data)) == {"1": {"2"}, "2": {"3"}, "3": {"4"}, "4": set()}
    assert read(data, reading=fof.Reading(sheet="1")).friendships == 1


def test_a_weight_on_a_graphml_edge_itself():
    edges = '<edge source="a" target="b" weight="-1"/><edge source="b" target="c" weight="2"/>'
    assert read(f"<graphml><graph>{edges}</graph></graphml>".encode()).friendships == 1


def test_errors_and_uncomputed_formulas_in_a_workbook_are_reported():
    rows = [["from", "to"], ["Ann", "Bo"], ["Bo", "#REF!"], ["Cy", "=A2"]]
    network, report = read_sources([Source("file", workbook({"S": rows}))])
    assert network.names.to_list() == ["Ann", "Bo", "Cy"]
    assert report.notes[:2] == [
        "Read 1 cell with an error as empty (B3).",
        "Read 1 cell with a formula that was never computed as empty (B4).",
    ]


def test_two_sheets_that_each_hold_a_network_raise_a_question():
    pairs = [["from", "to"], ["Al", "Bo"], ["Bo", "Cy"]]
    data = workbook({"Dislikes": pairs, "Likes": [*pairs, ["Cy", "Di"]]})
    with pytest.raises(fof.UnclearError, match="“Dislikes” and “Likes” each hold") as raised:
        read(data)
    assert [read(data, reading=c.reading).friendships for c in raised.value.choices] == [2, 3]


def test_a_sheet_of_dislikes_is_asked_about_even_if_it_is_the_only_network():
    data = workbook({"Dislikes": [["from", "to"], ["Al", "Bo"], ["Bo", "Cy"]], "Notes": [["7A"]]})
    with pytest.raises(fof.UnclearError, match="“Dislikes” may hold something other") as raised:
        read(data)
    assert read(data, reading=raised.value.choices[0].reading).friendships == 2


def test_a_sheet_that_raises_a_question_is_a_rival_too():
    pairs = [["from", "to", "vote"], ["Al", "Bo", 1], ["Bo", "Cy", 1]]
    with pytest.raises(fof.UnclearError, match="“7a” and “7b” each hold"):
        read(workbook({"7a": pairs, "7b": [*pairs, ["Cy", "Di", -1]]}))


NODES_AND_EDGES = {
    "Nodes": [["Id", "Label", "Nick"], *([n, f"P {'abcd'[n]}", f"n{n}"] for n in range(4))],
    "Edges": [["Source", "Target"], [0, 1], [1, 2]],
}


def test_a_sheet_of_nodes_is_the_table_of_people():
    source = Source("book", workbook(NODES_AND_EDGES))
    network, report = read_sources([source])
    assert lists_in(network) == {"P a": {"P b"}, "P b": {"P c"}, "P c": set(), "P d": set()}
    for again in (
        read_sources([source], report.files[0].reading),
        read_sources([source], people=source),
    ):
        assert again[0].fingerprint == network.fingerprint


def test_where_sheets_are_only_numbered_the_titles_show_the_table_of_people():
    people = [["id", "name"], *([n, f"P {'abcd'[n]}"] for n in range(4))]
    network = read(workbook({"Sheet1": people, "Sheet2": NODES_AND_EDGES["Edges"]}))
    assert network.names.to_list() == ["P a", "P b", "P c", "P d"]


def test_a_ranking_of_the_whole_class_is_asked_about():
    rows = [["ID", "Name", "Rank your friends"]]
    rows += [[n, own, ";".join(set(CLASS) - {own})] for n, own in enumerate(CLASS, 1)]
    with pytest.raises(fof.UnclearError, match="friends with everybody"):
        read(workbook({"Form": rows}))


def test_a_sheet_with_friendships_of_its_own_is_a_rival_and_no_table_of_people():
    lists = [["Name", "Friend 1", "Friend 2"], [0, 1, 2], [1, 0, 9], [2, 9, 0], [9, 1, 2]]
    data = workbook({"Advice": NODES_AND_EDGES["Edges"], "Lists": lists})
    with pytest.raises(fof.UnclearError, match="each hold"):
        read(data)
    assert read(data, reading=fof.Reading(sheet="Advice")).people == 3


@pytest.mark.parametrize(
    "roster",
    [
        [["First name", "Last name"], ["Al", "Wu"], ["Bo", "Ng"], ["Cy", "Li"]],
        [["user_id", "username"], *([name, name] for name in ("Al Wu", "Bo Ng", "Cy Li"))],
    ],
)
def test_a_roster_adds_those_without_ties(roster):
    network = read(workbook({"Class list": roster, "Ties": [["from", "to"], ["Al Wu", "Bo Ng"]]}))
    assert (network.names.to_list(), network.friendships) == (["Al Wu", "Bo Ng", "Cy Li"], 1)


CLASS = nx.relabel_nodes(nx.gnp_random_graph(14, 0.2, 3), lambda n: f"Pupil {'ABCDEFGHIJKLMN'[n]}x")


def grid_survey(title, yes, no):
    rows = [["ID", "Timestamp", "Your name", *map(title.format, CLASS)]]
    for n, person in enumerate(reversed([*CLASS])):
        marks = (yes if CLASS.has_edge(person, other) else no for other in CLASS)
        rows.append([str(n), "2024-03-28 10:41:56", person, *marks])
    return "\n".join(map(",".join, rows)).encode()


@pytest.mark.parametrize(
    "form",
    [
        ("Friends [{}]", "Friend", ""),
        ("Who are your friends? (choice={})", "Checked", "Unchecked"),
        ("Your friends - {}", "1", "0"),
        ("{}", "Yes", "No"),
    ],
)
def test_a_form_with_a_column_for_each_person(form):
    network, report = read_sources([Source("file", data := grid_survey(*form))])
    assert friendships_in(network) == set(map(frozenset, CLASS.edges))
    assert set(network.names) == set(CLASS)
    assert read(data, reading=report.files[0].reading).fingerprint == network.fingerprint


@pytest.mark.parametrize(
    ("form", "cause"),
    [
        (("{}", "Like", "Neutral"), "“Neutral” may or may not"),
        (("Whom do you avoid? [{}]", "x", ""), "may not be about friends"),
        (("{}", "1", "99"), "“99” could be a code"),
        (("{}", "1", "2"), "friends with everybody"),
    ],
)
def test_a_grid_whose_answers_may_not_mean_friends(form, cause):
    with pytest.raises(fof.UnclearError, match=cause) as raised:
        read(grid_survey(*form))
    network = read(grid_survey(*form), reading=raised.value.choices[0].reading)
    assert friendships_in(network) >= set(map(frozenset, CLASS.edges))
    assert set(network.names) == set(CLASS)


@pytest.mark.parametrize("seed", range(6))
def test_a_cross_table_goes_by_its_labels(seed):
    graph = nx.relabel_nodes(nx.gnp_random_graph(14, 0.3, seed), dict(enumerate(CLASS)))
    pairs = nx.to_pandas_edgelist(graph)
    data = pd.crosstab(pairs["source"], pairs["target"], margins=seed > 3).to_csv().encode()
    with pytest.raises(fof.UnclearError, match="a row, but no column") as raised:
        read(data)
    network = read(data, reading=raised.value.choices[0].reading)
    assert friendships_in(network) == set(map(frozenset, graph.edges))


def test_the_roles_of_a_grid_are_shown_as_they_are_and_obeyed():
    source = Source("file", grid_survey("Friends [{}]", "x", ""))
    preview = read_sources([source])[1].files[0].preview
    assert preview.roles == ["ignored", "ignored", "person", *["friend"] * 14]
    first = next(iter(CLASS))
    stated = fof.Reading(layout="matrix", friend_columns=(f"Friends [{first}]",))
    assert read_sources([source], stated)[0].friendships == CLASS.degree[first]


def test_a_row_of_sums_under_any_title_can_be_skipped():
    frame = nx.to_pandas_adjacency(CLASS, dtype=int)
    frame.loc["Times chosen"] = frame.sum()
    with pytest.raises(fof.UnclearError, match="“Times chosen”") as raised:
        read(data := frame.to_csv().encode())
    assert set(read(data, reading=raised.value.choices[1].reading).names) == set(CLASS)


def test_sums_on_both_sides_under_any_titles_are_no_person():
    frame = nx.to_pandas_adjacency(CLASS, dtype=int)
    frame["Given"] = frame.sum()
    frame.loc["Received"] = frame.sum()
    with pytest.raises(fof.UnclearError, match="“Received”") as raised:
        read(data := frame.to_csv().encode())
    network = read(data, reading=raised.value.choices[1].reading)
    assert (set(network.names), network.friendships) == (set(CLASS), len(CLASS.edges))


def test_a_square_may_misspell_a_label():
    frame = nx.to_pandas_adjacency(CLASS, dtype=int).rename(columns={"Pupil Nx": "Pupil N."})
    assert friendships_in(read(frame.to_csv().encode())) == set(map(frozenset, CLASS.edges))


def test_a_square_does_not_merge_a_row_with_a_column_of_somebody_else():
    data = b"Name,Ann,Bo,Cy,Di,Gus\n" + b"".join(
        name + b",0,0,0,0,1\n" for name in b"Ann Bo Cy Di Hal".split()
    )
    with pytest.raises(fof.UnclearError, match="no column, for “Hal”") as raised:
        read(data)
    assert lists_in(read(data, reading=raised.value.choices[0].reading))["Hal"] == {"Gus"}


def test_rows_and_columns_said_to_be_the_same_people_go_by_their_places():
    data = b"Name,Ann,Rob,Bill\nAnn,0,1,0\nBob,0,0,1\nWilliam,0,0,0"
    with pytest.raises(fof.UnclearError, match="different labels") as raised:
        read(data)
    network = read(data, reading=raised.value.choices[0].reading)
    assert lists_in(network) == {"Ann": {"Bob"}, "Bob": {"William"}, "William": set()}


def test_a_matrix_of_r_in_which_the_first_person_has_no_row():
    network = read(b"Ann,Bo,Cy,Di\nBo,1,0,1,0\nCy,0,1,0,1\nDi,0,0,1,0")
    assert friendships_in(network) == set(map(frozenset, pairwise(["Ann", "Bo", "Cy", "Di"])))


def test_a_last_column_without_a_title_moves_no_label():
    frame = nx.to_pandas_adjacency(CLASS, dtype=int)
    frame[""] = frame.sum()
    network = read(frame.to_csv(index_label="Name").encode())
    assert friendships_in(network) == set(map(frozenset, CLASS.edges))


def test_rows_numbered_from_0_under_columns_from_1_go_by_their_places():
    frame = pd.DataFrame(nx.to_numpy_array(CLASS, dtype=int), columns=range(1, 15))
    network = read(frame.to_csv(index_label="id").encode())
    assert (network.people, network.friendships) == (14, len(CLASS.edges))


def test_somebody_without_a_row_stays_in_a_valued_matrix():
    names = [*CLASS][:8]
    frame = pd.DataFrame(
        [[abs(a - b) * (a + 11) for b in range(8)] for a in range(7)], columns=names
    )
    assert read(frame.set_axis(names[:7]).to_csv().encode()).people == 8


@pytest.mark.parametrize(
    "sheet",
    [
        {"Posts": [["id", "title"], *([n, f"Hello {n}"] for n in range(6))]},
        {"Pivot": [["Row Labels", "Count"], [0, 1], [1, 1], [2, 0], ["(blank)", 0]]},
    ],
)
def test_a_sheet_of_other_things_with_the_same_ids_names_nobody(sheet):
    network = read(workbook(sheet | {"Edges": NODES_AND_EDGES["Edges"]}))
    assert network.names.to_list() == ["0", "1", "2"]


def test_the_parts_that_spark_wrote_are_one_network():
    parts = {"out/_SUCCESS": "", "out/part-0": "from,to\nA,B", "out/part-1": "from,to\nB,C"}
    assert read(zipped(parts)).friendships == 2


@pytest.mark.parametrize(
    "sheets", [NODES_AND_EDGES, {"All": [["id", "Nick", "friend"], [0, "n0", 1], [1, "n1", 2]]}]
)
def test_a_label_column_is_found_on_either_sheet(fof, tmp_path, sheets):
    (path := tmp_path / "book.xlsx").write_bytes(workbook(sheets))
    assert "\nn0,1," in fof("suggest", path, "--label-column", "Nick").out


def test_a_valued_matrix_whose_columns_are_only_numbered():
    rows = [range(1, 13), *([(a * b + a) % 5 for b in range(12)] for a in range(12))]
    ties = {frozenset((a, b)) for a in range(12) for b in range(12) if (a * b + a) % 5 and a != b}
    network = read("\n".join(",".join(map(str, row)) for row in rows).encode())
    assert (network.people, network.friendships) == (12, len(ties))


@pytest.mark.parametrize("other", ["expected_output.txt", "messages.txt"])
def test_an_archive_is_not_joined_with_a_file_of_something_else(other):
    files = {"friends.txt": b"Al: Bo\nBo: Cy", other: b"Al: Cy"}
    with pytest.raises(fof.InputError, match=f"{other} may hold something other"):
        read(zipped(files))
    assert read_sources([Source(*file) for file in files.items()])[0].friendships == 3


@pytest.mark.parametrize(
    ("friends", "other"),
    [
        ("friends.txt", "enemies.txt"),
        ("friends.txt", "rivals.txt"),
        ("7a.txt", "7a_dislikes.txt"),
        ("status=accepted/part-0", "status=pending/part-0"),
        ("not cleaned/likes/a.txt", "not cleaned/dislikes/a.txt"),
    ],
)
def test_a_file_or_folder_that_is_named_against_friendship_is_not_joined(friends, other):
    files = {friends: b"Al: Bo\nBo: Cy", other: b"Al: Cy"}
    for sources in [Source("all.zip", zipped(files))], [Source(*file) for file in files.items()]:
        with pytest.raises(fof.InputError, match=f"{other} may hold something other"):
            read_sources(sources)


@pytest.mark.parametrize(
    "names", [("a", "Block A/b"), ("a", "Survey results/b"), ("rejected/a", "rejected/b")]
)
def test_a_folder_with_a_plain_name_or_with_all_the_files_stops_nothing(names):
    files = dict(zip(names, [b"Al: Bo\nBo: Cy", b"Al: Cy"], strict=True))
    assert read(zipped(files)).friendships == 3


def test_a_file_that_has_options_of_its_own_is_joined_whatever_its_name():
    sources = [Source("friends", b"Al: Bo\nBo: Cy"), Source("rival school", b"Al: Cy")]
    assert read_sources(sources, by_file={"rival school": fof.Reading()})[0].friendships == 3


def test_gml_whose_keys_start_with_an_underscore():
    nodes = "".join(f'node [\n id {n}\n _pos "0.5, {n}"\n]\n' for n in range(3))
    assert read(f"graph [\n{nodes}edge [ source 0 target 2 ]\n]".encode()).people == 3


def test_a_graph_of_people_and_things_is_asked_about():
    two_modes = b"*Vertices 4 2\n*Edges\n1 3\n2 3\n2 4\n"
    with pytest.raises(fof.UnclearError, match="two modes") as caught:
        read(two_modes)
    assert caught.value.preview.file == "file"  # without it, the Data page has no buttons
    assert read(two_modes, reading=caught.value.choices[0].reading).friendships == 3
    edge = '<edge source="A" target="{}" label="{}"/>'
    edges = edge.format("B", "knows") + edge.format("app", "created")
    with pytest.raises(fof.UnclearError, match="“created”"):
        read(f"<graphml><graph>{edges}</graph></graphml>".encode())


def test_bare_names_among_lists_of_ids_are_asked_about():
    with pytest.raises(fof.UnclearError, match="“Al”, “Bo” and “Cy”"):
        read(b"10\nAl\n20, 30\n\n20\nBo\n10, 30\n\n30\nCy\n20, 10\n")


def test_each_of_two_files_with_one_name_has_its_own_options():
    rated = Source("ties.csv", b"from,to,weight\nAl,Bo,1\nBo,Cy,-3")
    other = Source("ties.csv", b"from;to;weight\nDi;Ed;-1")
    by_file = {"ties.csv": fof.Reading(separator="semicolon", weight_column="")}
    network, report = read_sources([rated, other, other], by_file=by_file)
    assert [file.name for file in report.files] == ["ties (1).csv", "ties.csv"]
    assert friendships_in(network) == {frozenset(["Al", "Bo"]), frozenset(["Di", "Ed"])}


def test_what_lies_beside_the_friendships_is_skipped_unless_it_may_be_more_of_them():
    files = {"a.csv": b"Al,Bo\nBo,Cy", "plot.png": b"\x89PNG\0", "_SUCCESS": b""}
    notes = b"This is a list of the people in the club\nand of what they do\nfor the club."
    assert read_sources([Source(*file) for file in files.items()])[0].people == 3
    assert read(zipped(files | {"citations.csv": b"Cy,Di\nDi,Al"})).people == 4
    assert read(zipped(files | {"notes.txt": notes})).people == 3
    assert read(zipped({"friends.txt": b"Al,Bo\nBo,Cy", "notes.txt": notes})).people == 3
    with pytest.raises(fof.UnclearError, match="may mean “Di Wu”"):
        read(zipped(files | {"b.csv": b"Name,Friend\nDi Wu,Ed\nEd Ng,Flo\nFlo Li,Di"}))


def test_of_several_sheets_of_people_the_one_with_their_labels_is_taken():
    sheets = {
        "Other students": [["id", "name"], [3, "Zed"], [8, "Yan"]],
        "Student marks": [["id", "mark"], [1, 50], [2, 60], [3, 70]],
        "Students": [["id", "name"], [1, "Al"], [2, "Bo"], [3, "Cy"]],
    }
    pairs, book = Source("pairs", b"1 2\n2 3"), Source("book", workbook(sheets))
    assert read_sources([pairs], people=book)[0].names.to_list() == ["Al", "Bo", "Cy"]
    ties = {"Ties": [["from", "to"], [1, 2], [2, 3]]}
    assert read(workbook(ties | sheets)).names.to_list() == ["Al", "Bo", "Cy"]


def test_merged_cells_away_from_the_corner():
    book = openpyxl.Workbook()
    for place, text in {
        "C3": "Name",
        "D3": "Friend",
        "C4": "Ann",
        "D4": "Bo",
        "D5": "Cy",
        "C6": "Bo",
        "D6": "Cy",
    }.items():
        book.active[place] = text
    book.active.merge_cells("C4:C5")
    assert lists_in(read(written(book.save))) == {"Ann": {"Bo", "Cy"}, "Bo": {"Cy"}, "Cy": set()}


def test_a_guessed_encoding_shows_a_name_and_offers_the_others():
    data = "from,to\nChloé,Niño\nNiño,Bo".encode("cp1252")
    report = read_sources([Source("file", data)])[1]
    assert report.notes == ["Read as Windows-1252: “Chloé” and “Niño”."]
    assert "Nińo" in [read(data, reading=d.reading).names[-1] for d in report.doubts]


def test_frames_and_mappings_keep_every_value_as_what_it_is():
    club = nx.karate_club_graph()
    assert friendships_in(fof.read(pd.DataFrame(list(club.edges)))) == friendships_in(
        fof.read(club)
    )
    assert lists_in(fof.read({"Ann": "Bo", "Cy": None, "Di": [None, 7]})) == {
        "Ann": {"Bo"},
        "Bo": set(),
        "Cy": set(),
        "Di": {"7"},
        "7": set(),
    }
    mixed = pd.DataFrame({"from": [1, "a", 2], "to": ["a", None, 1]})
    assert friendships_in(fof.read(mixed)) == {frozenset("1a"), frozenset("12")}


def test_the_one_person_with_several_friends_is_no_table():
    lists = {"Al": ["Bo"], "Bo": ["Al", "Cy"], "Cy": []}
    users = {p: {"friends": dict.fromkeys(own, True), "about": {}} for p, own in lists.items()}
    assert lists_in(read(json.dumps(users).encode())) == {p: set(own) for p, own in lists.items()}


def test_numbers_in_a_workbook_are_names():
    assert lists_in(
        read(workbook({"S": [["id", "friend 1", "friend 2"], [1, 2.0, "007"], [2, 1, None]]}))
    ) == {"1": {"2", "007"}, "2": {"1"}, "007": set()}


@pytest.mark.parametrize(
    "data",
    [
        GRAPH,
        nx.to_dict_of_lists(GRAPH),
        nx.to_pandas_edgelist(GRAPH),
        nx.to_pandas_adjacency(GRAPH),
        pd.DataFrame(list(GRAPH.edges)),
        pl.DataFrame(list(GRAPH.edges), orient="row"),
    ],
)
def test_the_api_takes_frames_graphs_and_mappings(data):
    assert friendships_in(fof.read(data)) == FRIENDSHIPS


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "is empty"),
        (b" \n,,\n", "is empty"),
        (b"# only a comment\n", "is empty"),
        (b"source,target\n", "no rows below"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not text"),
        (b"<!DOCTYPE html><html><body>Sign in", "web page"),
        (FILES["gzip"][:-9], "not valid gzip"),
        (FILES["xlsx"][:300], "not valid zip or xlsx"),
        (zipped({"xl/workbook.xml": "<broken"}), "workbook"),
        (zipped({}), "archive is empty"),
        (FILES["parquet"][:-20], "not valid Parquet"),
        (FILES["write_gexf"][:-40], "not valid GEXF"),
        (b'{"Ann": ["Bo",\n', "not valid JSON.*line 2"),
        (b'a,b\nb,c\nc,"d\nd,e\n', "line 3: a quote"),
        (b"a b\nb " + b"c" * 1001, r"longer than 1,000 characters \(line 2\)"),
        (b"Name,Friend 1,Friend 2\n,A,B\n,B,C", "column “Name” is empty"),
        (b"id,age\nAnn,12\nBo,13\n", "seems to hold friends"),
        (b"source,target\n,Bo\n,Cy\n", "names no person"),
        (
            b"%%MatrixMarket matrix coordinate pattern general\n999999999 999999999 1\n1 2\n",
            "size line",
        ),
        (b'*Vertices 2\n*Arcs :1 "likes"\n1 2\n*Arcs :2 "dislikes"\n2 1', "may not be friendship"),
        (b"digraph G {\n graph [ layout=neato ]\n a -> b }", "DOT graph. Convert it"),
        (b"INSERT INTO ties VALUES (1,2);\nINSERT INTO ties VALUES (2,3);", "SQL script"),
        (b'{"1": [[2, 5], [3, 1]], "2": [[1, 5]]}', "holds a table"),
        (b'{"Ann": [{"who": "Bo"}], "Bo": [{"who": "Ann"}]}', "holds a table"),
        (b"DL N=2\nFORMAT=FULLMATRIX\nDATA:\n0 1\n1 0", "UCINET DL file. Open it in Gephi"),
        (b"nodedef>name VARCHAR\na\nedgedef>node1,node2\na,b", "GDF graph. Open it in Gephi"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input_names_its_cause(data, message):
    with pytest.raises(fof.FofError, match=message):
        read(data)


@pytest.mark.parametrize(
    "data",
    [
        b"a b\n" * 30_000,
        gzip.compress(b"a b\n" * 30_000),
        zipped({"1": b"a b\n" * 15_000, "2": b"a b\n" * 15_000}),
        zipped({"1.gz": gzip.compress(b"a b\n" * 30_000)}),
        written(pl.DataFrame({"from": ["a"] * 30_000, "to": ["b"] * 30_000}).write_parquet),
    ],
    ids=["plain", "gzip", "zip", "nested", "parquet"],
)
def test_the_size_limit_counts_after_decompression(data):
    with pytest.raises(fof.LimitError, match="limit of 100 kB"):
        read(data, limit=100_000)
    assert read(data, limit=1_000_000).friendships == 1


PIECES = [
    *'\n\n\n,,;:\t "|-#%[]{}()',
    "->",
    "A",
    "B",
    "Ann",
    "0",
    "1",
    "1",
    "2",
    "name",
    "friends",
    "from",
    "to",
    "é",
    "NA",
]
damaged_files = st.builds(
    lambda data, at, patch: data[: at % len(data)] + patch + data[at % len(data) + len(patch) :],
    st.sampled_from([data for _, data in sorted(FILES.items())]),
    st.integers(0, 10_000),
    st.binary(min_size=1, max_size=4),
)
json_values = st.recursive(
    st.none() | st.integers(0, 2) | st.sampled_from(["A", "B", ""]),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["A", "nodes", "links", "source", "id", ""]), inner)
    ),
    max_leaves=8,
)


@settings(max_examples=600)
@given(
    st.binary(max_size=60)
    | st.lists(st.sampled_from(PIECES), max_size=30).map(lambda pieces: "".join(pieces).encode())
    | json_values.map(lambda value: json.dumps(value).encode())
    | damaged_files
)
def test_any_bytes_give_a_network_or_our_own_error(data):
    try:
        network = read(data)
    except fof.FofError:
        return
    assert all(name and name == name.strip() for name in network.names)
    assert network.friendships == len(friendships_in(network))


def test_the_0_that_stands_for_an_uncomputed_formula_is_no_value_and_hidden_rows_are_told_of():
    def write(buffer):
        with xlsxwriter.Workbook(buffer) as book:
            sheet = book.add_worksheet()
            rows = [("from", "to", "weight"), (1, 2, "=1+1"), (2, 3, 0), (3, "=B2", 3), (3, 1, 2)]
            rows.append((1, 3, 4))
            for line, row in enumerate(rows):
                sheet.write_row(line, 1, row)
            sheet.set_row(4, options={"hidden": True})

    network, report = read_sources([Source("file", written(write))])
    assert lists_in(network) == {"1": {"2", "3"}, "2": set(), "3": {"1"}}
    assert report.notes[:2] == [
        "Read 2 cells with a formula that was never computed as empty (D2 and C4).",
        "Read 1 hidden row like the others (line 5).",
    ]


def test_a_formula_may_have_0_as_its_result():
    def write(buffer):
        with xlsxwriter.Workbook(buffer) as book:
            sheet = book.add_worksheet()
            sheet.write_row(0, 0, ["from", "to", "weight"])
            for line, weight in enumerate([2, 0], 1):
                sheet.write_row(line, 0, [line, line + 1])
                sheet.write_formula(line, 2, f"={weight}*1", value=weight)

    assert lists_in(read(written(write))) == {"1": {"2"}, "2": set(), "3": set()}


@pytest.mark.parametrize("empty", [b"", b"from,to\n"])
def test_a_part_without_rows_is_skipped(empty):
    network, report = read_sources([Source("part-0", empty), Source("part-1", CSV.encode())])
    assert friendships_in(network) == FRIENDSHIPS
    assert "Skipped part-0, which holds no friendships." in report.notes


@pytest.mark.parametrize("empty", [b"", b"name,friend\n"])
def test_any_other_file_without_rows_stops_the_reading(empty):
    with pytest.raises(fof.InputError, match=r"7b\.csv"):
        read_sources([Source("7a.csv", CSV.encode()), Source("7b.csv", empty)])


@pytest.mark.parametrize("other", ["X,A,B\nY,C,D,E\n", "Collected by A\nSpring 2024\n"])
def test_lists_in_an_archive_whose_owners_nobody_lists_are_not_joined(other):
    lists = "A: B, C\nB: A\nC: D, E\nD: E\n"
    assert read(zipped({"a.txt": lists, "b.txt": "E: A\nF: A, E\n"})).people == 6
    with pytest.raises(fof.InputError, match=r"b\.txt, so it may hold something other"):
        read(zipped({"a.txt": lists, "b.txt": other}))


def test_only_a_word_that_sets_a_file_apart_speaks_against_it():
    def study(*names):
        return read_sources([Source(f"conflict_{name}.csv", CSV.encode()) for name in names])[0]

    assert friendships_in(study("7a", "7b")) == FRIENDSHIPS
    with pytest.raises(fof.InputError, match=r"conflict_enemies\.csv may hold something other"):
        study("friends", "enemies")


def test_options_for_a_file_in_an_archive_vouch_for_it():
    archive = zipped({"friends.csv": CSV, "enemies.csv": "from,to\nAl,Cy\n"})
    assert "Al" in read(archive, by_file={"file/enemies.csv": fof.Reading()}).names


def test_a_note_in_an_archive_adds_no_people():
    note = "Die Datei enthält die Freundschaften der Klasse 7b.\nErhoben im Mai, von Frau Müller."
    with pytest.raises(fof.InputError, match=r"LIESMICH\.txt, so it may hold something other"):
        read(zipped({"kanten.csv": CSV, "LIESMICH.txt": note}))


@pytest.mark.parametrize("name", ["gprops.csv", "codebook.txt"])
def test_a_description_of_the_data_is_skipped(name):
    archive = zipped({"edges.csv": CSV, name: "name,karate\ndescription,A club"})
    assert friendships_in(read(archive)) == friendships_in(read(CSV.encode()))


def test_a_lesson_is_named_as_one():
    with pytest.raises(fof.InputError, match="is a lesson"):
        read(lessons.to_file(lessons.Lesson(lists="person,friend")))


@pytest.mark.parametrize(
    "other", [[["About"], ["Collected in March"]], [["Name", "Friend"], ["Al", "Bo"], ["Bo", "Cy"]]]
)
@pytest.mark.parametrize("titles", [["Student", "Study partner"], ["Name", "Partner"]])
def test_a_sheet_of_partners_is_a_network(other, titles):
    partners = [titles, *pairwise(["Jo", "Kit", "Lu", "Mo", "Jo"])]
    with pytest.raises(fof.UnclearError, match="each hold a network"):
        read(workbook({"First": other, "Students": partners}))


def test_files_of_an_archive_need_not_share_a_name():
    files = {"a.csv": "source,target\n1,2\n2,3\n3,1", "b.csv": "source,target\n5,6\n5,7"}
    assert read(zipped(files)).friendships == 5


def test_a_name_with_particles_makes_no_note_of_a_file():
    egos = {"al.csv": "from,to\nAl,Bo\nAl,Cy", "di.csv": "from,to\nDi,Jan van der Berg\nDi,Ed"}
    assert read(zipped(egos)).friendships == 4


def test_a_box_around_people_in_yed_is_nobody():
    inner = '<graph><node id="a"/><node id="b"/></graph>'
    nodes = f'<node id="box" yfiles.foldertype="group">{inner}</node>'
    text = f'<graphml><graph>{nodes}<edge source="a" target="b"/></graph></graphml>'
    assert set(read(text.encode()).names) == {"a", "b"}


def test_a_short_sheet_under_the_same_titles_is_a_network_too():
    titles = ["Name", "Friend 1", "Friend 2"]
    first = [titles, ["Al", "Bo", "Cy"], ["Bo", "Al", "Cy"], ["Cy", "Al", "Bo"]]
    with pytest.raises(fof.UnclearError, match="each hold a network"):
        read(workbook({"7A": first, "7B": [titles, ["Di", "Al", "Bo"]]}))


@pytest.mark.parametrize(("other", "rows"), [("Teachers", 4), ("Coaches", 2), ("Parents", 4)])
def test_other_people_with_the_same_ids_name_no_pupil(other, rows):
    def table(word, rows):
        return [["id", "first name", "last name"], *([n, word, "abcd"[n]] for n in range(rows))]

    sheets = {"Edges": NODES_AND_EDGES["Edges"], other: table("Mr", rows)}
    assert not read(workbook(sheets)).names.str.starts_with("Mr").any()
    sheets |= {"Marks": table("Old", 4), "Students": table("Pupil", 4)}
    assert read(workbook(sheets)).names.str.starts_with("Pupil").all()


@pytest.mark.parametrize(
    "text",
    [
        "Ann,Bo\nBo,Cy\nCy,Ann\nDi,Ann",
        "source;target\n1;2\n2;3\n3;1",
        "Name;Friend 1;Friend 2\nAnn;Bo;Cy\nBo;Ann;Di\nCy;Ann;Bo",
        "Ann: Bo, Cy\nBo: Ann, Di\nCy: Ann, Bo",
    ],
)
def test_a_text_that_was_saved_as_one_column_of_a_sheet_is_the_same_network(text):
    saved = workbook({"Sheet1": [[line] for line in text.split("\n")]})
    assert read(saved).fingerprint == read(text.encode()).fingerprint


@pytest.mark.parametrize("cell", ["{} {}", "{}, {}"])
def test_cells_that_could_each_be_one_name_are_cut_on_request(cell):
    pairs = nx.cycle_graph(["Lee", "James", "Kim", "Ray", "Scott"]).edges
    saved = workbook({"Sheet1": [[cell.format(*pair)] for pair in pairs]})
    with pytest.raises(fof.UnclearError, match="no friendships") as asked:
        read(saved)
    cut, whole = (read(saved, reading=choice.reading) for choice in asked.value.choices)
    assert (cut.friendships, whole.friendships) == (5, 0)


def test_a_question_names_the_sheet_that_it_is_about():
    rows = [["Wer", "Wen"], *nx.cycle_graph(["Ann", "Bo", "Cy", "Di"]).edges]
    with pytest.raises(fof.UnclearError, match="Sheet “Klasse”: Line 1"):
        read(workbook({"Klasse": rows, "Info": [["Mai"]]}))


def test_a_graph_whose_people_are_linked_only_to_clubs_is_asked_about():
    graph = nx.Graph([("Ann", "gym"), ("Bo", "gym"), ("Bo", "choir")])
    nx.set_node_attributes(graph, {n: "club" if n.islower() else "person" for n in graph}, "type")
    clubs = written(partial(nx.write_gml, graph))
    with pytest.raises(fof.UnclearError, match="other nodes are of the type “club”") as asked:
        read(clubs)
    assert read(clubs, reading=asked.value.choices[0].reading).friendships == 3
    assert read(clubs, reading=fof.Reading(friend_columns=("target",))).friendships == 3
    nx.set_node_attributes(graph, {"gym": "user", "choir": "user"}, "type")
    assert read(written(partial(nx.write_gml, graph))).friendships == 3


def test_labels_that_go_unused_are_told_of():
    nodes = [{"key": key, "attributes": {"label": f"Mr {key}"}} for key in "ab"]
    graph = json.dumps({"nodes": nodes, "edges": [{"source": "a", "target": "b"}]})
    assert "have “label”" in " ".join(read_sources([Source("graph", graph.encode())])[1].notes)


def test_a_sheet_of_notes_is_not_cut_into_people():
    notes = [["Collected in May; ask Ms Hill"], ["Scale: 1 low, 5 high"], ["Absent: Ann, Bo"]]
    pairs = [*nx.cycle_graph(["Ann", "Bo", "Cy", "Di"]).edges]
    assert read(workbook({"Notes": notes, "Data": pairs})).friendships == 4


@pytest.mark.parametrize("cells", [["Ann,Cy,Ed", "Bo,Di,Flo"], ["Absent: Ann, Bo, Cy"]])
def test_teams_or_a_note_in_one_column_join_no_network(cells):
    book = Source("other", workbook({"Sheet1": [[cell] for cell in cells]}))
    with pytest.raises(fof.InputError, match="other"):
        read_sources([Source("pairs", CSV.encode()), book])
