import csv
import heapq
import sys
from collections import Counter
from itertools import chain, islice

import networkx as nx

file, form, output = sys.argv[1:]
graph: "nx.Graph[int]" = nx.Graph()
with open(file) as lines:
    if form == "lists":
        rows = (list(map(int, line.replace(",", " ").split())) for line in lines)
        graph.add_edges_from((row[0], friend) for row in rows for friend in row[1:])
    else:
        cells = (line.split(form[0]) for line in islice(lines, int(form[1:]), None))
        graph.add_edges_from((int(a), int(b)) for a, b in cells)
graph.remove_edges_from(list(nx.selfloop_edges(graph)))
friends = {person: list(others) for person, others in graph.adjacency()}

with open(output, "w", newline="") as sink:
    writer = csv.writer(sink)
    writer.writerow(["person", "rank", "suggestion", "mutual_friends"])
    for person in sorted(friends):
        counts = Counter(chain.from_iterable(friends[friend] for friend in friends[person]))
        for known in (person, *friends[person]):
            counts.pop(known, None)
        best = heapq.nsmallest(10, [(-count, other) for other, count in counts.items()])
        writer.writerows(
            (person, rank, other, -count) for rank, (count, other) in enumerate(best, 1)
        )
