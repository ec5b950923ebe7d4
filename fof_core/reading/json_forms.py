"""JSON and JSON Lines → a grid."""

import ast
import json
import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

import polars as pl

from fof_core.errors import InputError, LimitError
from fof_core.reading import titles
from fof_core.reading.grid import Grid, tidy
from fof_core.reading.report import FileReport
from fof_core.reading.sources import reading_as

# Numbers are names, so they keep their spelling.
_DECODER = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=lambda _: None)
_START = re.compile(
    r'\s*(\{\s*("|\}|$)|\[\s*([\[{"\]]|$|-?\d+\s*,)|("([^"\\\n]|\\.)*"|\d+)\t\[("|\d|\]))'
)
_PYTHON_START = re.compile(r"\s*(\[\s*\(|\[\s*[\[{]\s*'|\{\s*('|\d+\s*:))")
_LONGEST_PYTHON = 5_000_000  # its parser takes many times the text in memory
_GAP = re.compile(r"[\s,]*")

_Item = tuple[int, Any]
"""A value, and the number by which messages call it."""


def is_json(text: str) -> bool:
    return bool(_START.match(text))


def python_as_json(text: str, report: FileReport) -> str:
    """What Python prints for a list of pairs or a dict of lists. It is parsed, never run."""
    if not _PYTHON_START.match(text):
        return text
    if len(text) > _LONGEST_PYTHON:
        raise LimitError(
            f"{report.name} is a Python list or dict of more than 5 MB. Save it as JSON."
        )
    with reading_as("as a Python list or dict", report.name, "Save it as JSON."):
        return json.dumps(ast.literal_eval(text.strip()), default=sorted)


def json_grid(text: str, report: FileReport) -> Grid:
    with reading_as("JSON", report.name, "Mend it there, or save it again."):
        values = list(_values(text))
        if isinstance(values[0][1], str):  # mrjob's output: a key, a tab, a value
            pairs = zip(values[::2], values[1::2], strict=True)
            return _rows(
                [(line, [key, friends]) for (line, key), (_, friends) in pairs], marked=True
            )
        if len(values) == 1:
            return _document(values[0][1], report)
        return _items(values, report)


def _values(text: str) -> Iterator[_Item]:
    """Each top-level value, with its line."""
    line, end = 1, 0
    start = 0
    while (gap := _GAP.match(text, end)) and gap.end() < len(text):
        line += text.count("\n", start, gap.end())
        start = gap.end()
        value, end = _DECODER.raw_decode(text, start)
        yield line, value


def _document(value: Any, report: FileReport) -> Grid:
    if isinstance(value, list):
        is_one_row = bool(value) and not isinstance(value[0], list | dict)
        return _items(list(enumerate([value] if is_one_row else value, 1)), report)
    links = value.get("links", value.get("edges"))
    if "nodes" in value and "adjacency" in value:
        lists = zip(value["nodes"], value["adjacency"], strict=True)
        links = [[node["id"], f["id"], f.get("weight")] for node, friends in lists for f in friends]
    if (
        isinstance(links, list)
        and all(isinstance(link, list | dict) for link in links)
        and (links or "nodes" in value)
    ):
        return _node_link(value.get("nodes", []), links, value.get("directed") is False)
    if _are_columns(value):
        columns = (list(c.values()) if isinstance(c, dict) else c for c in value.values())
        records = (dict(zip(value, row, strict=True)) for row in zip(*columns, strict=True))
        return _items(list(enumerate(records, 1)), report)
    if len(value) == 1:
        (inner,) = value.values()
        members = list(inner.values()) if isinstance(inner, dict) else inner
        if (
            isinstance(members, list)
            and members
            and all(isinstance(m, list | dict) and m for m in members[:1])
        ):
            return _document(inner, report)
    return _mapping(list(enumerate(value.items(), 1)))


def _are_columns(value: dict[str, Any]) -> bool:
    """As pandas writes a table: {"source": {"0": "Ann"}, "target": {"0": "Bo"}}."""
    is_table = (
        all(isinstance(c, list | dict) for c in value.values())
        and len({len(c) for c in value.values()}) == 1
    )
    is_titled = {"person", "friend"} <= {
        titles.role(key) for key in islice(value, 20) if not key[-1:].isdigit()
    }
    has_row_numbers = all(
        isinstance(c, dict) and isinstance(c.get("0"), str) for c in value.values()
    )
    return is_table and len(value) > 1 and (is_titled or has_row_numbers)


def _items(items: list[_Item], report: FileReport) -> Grid:
    if all(isinstance(item, list) for _, item in items):
        return _rows(items, marked=any(isinstance(cell, list) for _, row in items for cell in row))
    if not all(isinstance(item, dict) for _, item in items):
        raise InputError(
            f"{report.name} mixes kinds of JSON values. Use all pairs, or all objects."
        )
    if all(len(item) == 1 for _, item in items):
        return _mapping([(line, item.popitem()) for line, item in items])
    keys = {key: n for n, key in enumerate(dict.fromkeys(k for _, item in items for k in item))}
    cells = [(1, column, key) for key, column in keys.items()]
    cells += [
        (line + 1, keys[k], text)
        for line, item in items
        for k, v in item.items()
        for text in _texts(v)
    ]
    return Grid(_cells(cells), header=1)


def _mapping(items: list[tuple[int, tuple[str, Any]]]) -> Grid:
    """Each key is a person. Their friends are a list, the keys of an object, or its "friends"."""

    def friends(value: Any) -> Any:
        return value.get("friends", list(value)) if isinstance(value, dict) else value

    return _rows([(line, [person, friends(value)]) for line, (person, value) in items], marked=True)


def _node_link(nodes: list[Any], links: list[Any], both_ways: bool) -> Grid:
    """As NetworkX and D3 write it. Links give ids or, where nodes have none, their places."""
    nodes = [node if isinstance(node, dict) else {"id": node} for node in nodes]
    names = {str(place): node.get("name") for place, node in enumerate(nodes) if "id" not in node}
    rows = [[node.get("id", node.get("name"))] for node in nodes]
    for link in links:
        if isinstance(link, dict):
            link = [
                link.get("source", link.get("from")),
                link.get("target", link.get("to")),
                link.get("weight"),
            ]
        a, b = (names.get(end, end) for end in link[:2])
        rows += [[a, b, *link[2:3]], *([[b, a, *link[2:3]]] if both_ways else [])]
    return Grid(_rows([(1, ["source", "target", "weight"]), *enumerate(rows, 2)]).cells, header=1)


def _rows(rows: list[_Item], *, marked: bool = False) -> Grid:
    cells = [
        (line, n, text) for line, row in rows for n, cell in enumerate(row) for text in _texts(cell)
    ]
    return Grid(_cells(cells), header=0 if marked else None, lists_are_marked=marked)


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, list):
        for member in value:
            yield from _texts(member)
    elif isinstance(value, dict):
        yield from _texts(value.get("name", value.get("id")))
    elif value is not None:
        yield value if isinstance(value, str) else json.dumps(value)


def _cells(cells: list[tuple[int, int, str]]) -> pl.DataFrame:
    schema = {"line": pl.UInt32, "column": pl.UInt32, "text": pl.String}
    return tidy(pl.DataFrame(cells, schema, orient="row"))
