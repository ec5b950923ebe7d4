"""Random networks, and random ways to write them down."""

import csv
import io

import networkx as nx

FIRST = "Ann Bo Cy Di Ed Flo Gus Hal Ivy Jo Kai Lea Max Nia".split()
FIRST += "Oz Pia Rex Sue Tom Uma Vic Wes Zoë José".split()
LAST = "Lee Wu Ng Fox Ray Poe Kim Diaz Khan Berg O'Neil Sato-Hall".split()
PAIR_TITLES = [
    "source|target",
    "from|to",
    "Person|Friend",
    "id_1|id_2",
    "Wer|Wen",
    "speaker|listener",
    "V1|V2",
    "Caller|Person called",
    "姓名|好友",
]
LIST_TITLES = [
    "Name|Friend {}",
    "id|nomination{}",
    "Child|Plays with {}",
    "Schüler|Wahl {}",
    "Pupil|Best friend in class {}",
]
WEIGHT_TITLES = ["weight", "rating", "Anzahl", "calls"]


def names_for(chance, count):
    styles = [
        lambda: [str(n) for n in range(count)],
        lambda: [str(n + 1) for n in range(count)],
        lambda: [str(n) for n in chance.sample(range(1, 10**6), count)],
        lambda: [f"user{n}" for n in range(count)],
        lambda: [f"p{n}@example.org" for n in range(count)],
        lambda: chance.sample([f"{a} {b}" for a in FIRST for b in LAST], count),
        lambda: chance.sample([f"{b}, {a}" for a in FIRST for b in LAST], count),
        lambda: chance.sample(
            FIRST if count <= len(FIRST) else [a + b.lower() for a in FIRST for b in LAST[:10]],
            count,
        ),
    ]
    names = chance.choice(styles)()
    if chance.random() < 0.5:
        chance.shuffle(names)
    return names


def network_for(chance):
    count, seed = chance.choice([5, 7, 10, 15, 24, 60, 150]), chance.randrange(10**6)
    graph = chance.choice(
        [
            lambda: nx.gnm_random_graph(count, 2 * count - 3, seed=seed),
            lambda: nx.powerlaw_cluster_graph(count, 2, 0.5, seed=seed),
            lambda: nx.connected_watts_strogatz_graph(count, 4, 0.3, seed=seed),
            lambda: nx.random_labeled_tree(count, seed=seed),
        ]
    )()
    return nx.relabel_nodes(graph, dict(enumerate(names_for(chance, count))))


def extra_column(chance):
    """A title, and what makes a cell from the row's number."""
    return chance.choice(
        [
            (chance.choice(WEIGHT_TITLES), lambda _: chance.randint(1, 5)),
            (chance.choice(WEIGHT_TITLES), lambda _: round(chance.uniform(0.1, 3), 2)),
            ("time", lambda row: 1_600_000_000 + 977 * row),
            ("Beginn", lambda _: f"2021-03-{chance.randint(10, 28)}"),
            ("Art", lambda _: chance.choice(["school", "work"])),
            ("type", lambda _: "Undirected"),
        ]
    )


def pair_rows(chance, graph):
    pairs = [list(pair) for pair in graph.edges]
    pairs += [pair[::-1] for pair in pairs] * (chance.random() < 0.3)
    if chance.random() < 0.5:
        chance.shuffle(pairs)
    extras = dict(extra_column(chance) for _ in range(chance.choice([0, 0, 1, 1, 2])))
    gaps = chance.choice([0, 0, 0.05, 0.3])
    titles = [*chance.choice(PAIR_TITLES).split("|"), *extras]
    rows = [
        [*pair, *(make(n) for make in extras.values())][
            : -1 if extras and chance.random() < gaps else None
        ]
        for n, pair in enumerate(pairs)
    ]
    return titles, rows


def list_rows(chance, graph, in_one_cell):
    people = list(graph)
    chance.choice([chance.shuffle, lambda rows: rows.sort(key=graph.degree), lambda _: None])(
        people
    )
    person, friend = chance.choice(LIST_TITLES).split("|")
    if in_one_cell:
        return [person, "friends"], [[p, in_one_cell.join(graph[p])] for p in people]
    widest, padding = max(map(graph.degree, graph)), chance.choice([None, "", "NA"])
    rows = [
        [p, *graph[p], *[padding] * (widest - graph.degree[p]) * (padding is not None)]
        for p in people
    ]
    return [person, *(friend.format(n + 1) for n in range(widest))], rows


def text_for(chance, graph):
    """The file, and the people that it shows."""
    has_commas, has_spaces = (any(mark in name for name in graph) for mark in ", ")
    layout = chance.choice(["pairs"] * 5 + ["rows", "rows", "cell", "typed", "matrix"])
    between = ";" if has_commas else chance.choice([",", ", ", ";", "|"])
    if layout == "typed":
        mark = chance.choice([": ", ":", " -> ", "\t"])
        return "".join(f"{p}{mark}{between.join(graph[p])}\n" for p in graph), set(graph)
    people = set(graph)
    if layout == "pairs":
        titles, rows = pair_rows(chance, graph)
        people -= set(nx.isolates(graph))
    elif layout == "matrix":
        heaviest = chance.choice([1, 9])
        titles = ["", *graph]
        rows = [
            [p, *(chance.randint(1, heaviest) * graph.has_edge(p, q) for q in graph)] for p in graph
        ]
    else:
        titles, rows = list_rows(chance, graph, layout == "cell" and between)
    has_titles = layout == "matrix" or chance.random() < 0.6
    if has_titles and layout == "pairs" and chance.random() < 0.2:
        index = chance.choice(["", "id", "Nr"])
        titles, rows = [index, *titles], [[n, *row] for n, row in enumerate(rows, index != "")]
    is_plain = (
        not has_spaces
        and layout in ("pairs", "rows")
        and not (has_titles and " " in "".join(titles))
    )
    file = io.StringIO()
    file.write(
        chance.choice(["", "", "", "# a comment\n", "Friends of the spring term\n\n" * has_titles])
    )
    writer = csv.writer(file, delimiter=chance.choice(",,;\t|" + "  " * is_plain))
    writer.writerows([titles] * has_titles + rows)
    return file.getvalue(), people


def written(chance, rows, marks=",,;\t"):
    file = io.StringIO()
    csv.writer(file, delimiter=chance.choice(marks)).writerows(rows)
    return file.getvalue()


def log_for(chance, graph):
    """Pairs among other columns, some of which come in twos as well."""
    team = {p: chance.choice(["Sales", "Legal", "Design", "Support"]) for p in graph}
    floor = {p: chance.randint(1, 4) for p in graph}
    pairs = [pair[:: chance.choice([1, -1])] for pair in graph.edges]
    pairs += chance.choices(pairs, k=chance.choice([0, 0, len(pairs)]))
    before = chance.choice(
        [
            ([], lambda *_: []),
            (["Zeit"], lambda n, *_: [f"2021-03-04 10:{n // 60 % 60:02}:{n % 60:02}"]),
            (["t"], lambda n, *_: [1_600_000_000 + 20 * n]),
            (["Nr"], lambda n, *_: [n + 1]),
            (["code"], lambda n, *_: [f"E{n:04}"]),
        ]
    )
    between = chance.choice([[], [], [], ["knows"]])
    after = chance.choice(
        [
            ([], lambda *_: []),
            (["from_team", "to_team"], lambda _, a, b: [team[a], team[b]]),
            (["Etage1", "Etage2"], lambda _, a, b: [floor[a], floor[b]]),
            (["from_home", "to_all"], lambda *_: chance.choices([0, 1], k=2)),
            (["Anzahl", "Ort"], lambda *_: [chance.randint(1, 9), chance.choice(FIRST) + "ville"]),
        ]
    )
    a, b = chance.choice(PAIR_TITLES).split("|")
    titles = [*before[0], a, *["relation"] * len(between), b, *after[0]]
    rows = [
        [*before[1](n, a, b), a, *between, b, *after[1](n, a, b)] for n, (a, b) in enumerate(pairs)
    ]
    return written(chance, [titles] * (chance.random() < 0.7) + rows), set(graph) - {
        *nx.isolates(graph)
    }


def survey_for(chance, graph):
    """Each friendship is named by one side or both, among other answers. Some did not answer."""
    chosen = {person: [] for person in graph}
    for pair in graph.edges:
        for a, b in chance.choice([[pair], [pair[::-1]], [pair, pair[::-1]]]):
            chosen[a].append(b)
    people = [p for p in graph if chosen[p] or not graph[p] or chance.random() < 0.7]
    others = {
        "Timestamp": lambda n: f"9/1/2026 10:{n // 60 % 60:02}:{n % 60:02}",
        "Email": lambda n: f"pupil{n}@school.example",
        "Leeftijd": lambda _: chance.randint(11, 13),
        "Hobby": lambda _: chance.choice(["chess", "football, tennis", "art", ""]),
        "Do you like school?": lambda _: chance.choice(["Yes", "No"]),
    }
    asked = chance.sample(sorted(others), chance.randint(0, 3))
    cut, (person, friend) = chance.randint(0, len(asked)), chance.choice(LIST_TITLES).split("|")
    widest, padding = max(map(len, chosen.values())), chance.choice(["", "", "-", "n/a"])
    mark = "; " if "," in people[0] else chance.choice([", ", ";", "|"])
    if chance.random() < 0.5:
        titles = [chance.choice(["Who are your friends?", "amigos", "Sits with"])]
        answers = {p: [mark.join(chosen[p])] for p in people}
    else:
        titles = [friend.format(n + 1) for n in range(widest)]
        answers = {p: [*chosen[p], *[padding] * (widest - len(chosen[p]))] for p in people}
    rows = [[*asked[:cut], person, *titles, *asked[cut:]]]
    for n, p in enumerate(people):
        facts = [others[title](n) for title in asked]
        rows.append([*facts[:cut], p, *answers[p], *facts[cut:]])
    return written(chance, rows), set(graph)


def exercise_for(chance, graph):
    """Text as homework gives it, or as two files that were joined."""
    graph = nx.Graph(graph.edges)
    has_commas, has_spaces = (any(mark in name for name in graph) for mark in ", ")
    marks = ["\t", ";", *[","] * (not has_commas), *[" "] * (not has_spaces)]
    first, second = chance.sample(marks, 2)
    pairs = list(graph.edges)
    lines = chance.choice(
        [
            [f"{a}{first}{b}" for a, b in pairs[::2]] + [f"{a}{second}{b}" for a, b in pairs[1::2]],
            [str(chance.choice([len(graph), len(pairs)])), *map(first.join, pairs)],
            [p + first + second.join(graph[p]) for p in graph],
            [first.join([p, str(len(graph[p])), *graph[p]]) for p in graph],
            [f"from{first}to", *map(first.join, pairs), f"Total{first}{len(pairs)}"],
        ]
    )
    return "\n".join(lines), set(graph)


WRITERS = [text_for, log_for, survey_for, exercise_for]
