"""JSON and JSON Lines → a grid, or a graph."""

import ast
import json
import re
import sys
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

from fof_core.errors import InputError, LimitError
from fof_core.reading import title_words
from fof_core.reading.formats import keyed_tables, namesakes, node_link
from fof_core.reading.formats.mappings import is_title, mapping_grid, require_only_people
from fof_core.reading.formats.nested_values import Item, grid_of_rows, require_plain_names, texts_in
from fof_core.reading.formats.text_markup import without_numpy
from fof_core.reading.graph import Graph
from fof_core.reading.grid import Grid, cells_of_triples, is_number
from fof_core.reading.sources import reading_as

# Numbers are names, so they keep their spelling.
_DECODER = json.JSONDecoder(parse_int=sys.intern, parse_float=str, parse_constant=lambda _: None)
_START = re.compile(
    r'\s*(\{\s*("|\}|$)|\[\s*([\[{"\]]|$|-?\d+\s*,)|("([^"\\\n]|\\.)*"|\d+)\t\[("|\d|\]))'
)
_PYTHON_LINES = re.compile(r"""\s*\(u?['"\d][^(\[\n]*, [\[{]""")
_PRINTED_LIST = re.compile(r'(?m)^([^\s\[\]{(,"][^\[\n,;|]*?)(?::| -+>?)?[ \t]+(\[.*\])[ \t\r]*$')
_APOSTROPHE_IN_LIST = re.compile(r"""(\[|, )"[^"\n]*'[^"\n]*"[,\]]""")
_PYTHON_START = re.compile(
    r"""\s*(\[\s*\(|\[\s*[\[{]\s*('|np\.)|\{\s*(\(?'|np\.|\d+\s*:)"""
    r"""|[\[{][\s\[{]*+("[^"\\]*"[\s:,\[\]{}]*+){1,20}')"""  # a first name such as "D'Arcy"
)
_LONGEST_PYTHON = 5_000_000  # its parser takes many times the text in memory
_MOST_TABLES = 20
_GAP = re.compile(r"[\s,]*")

_Content = Grid | Graph | dict[str, Grid]


def is_json(text: str) -> bool:
    """Lists that Python has printed after each id may start just as mrjob's output does."""
    return bool(_START.match(text)) and "\t['" not in text


def python_as_json(text: str, name: str) -> str:
    """What Python prints for a list of pairs or a dict of lists. It is parsed, never run."""
    has_quotes = _PRINTED_LIST.match(text) and "['" in text and _APOSTROPHE_IN_LIST.search(text)
    if has_quotes and not _PRINTED_LIST.sub("", text).strip():
        # Only then does print(person, friends) write quotes, which would pass for those of CSV.
        text = _PRINTED_LIST.sub(lambda line: f"({line[1]!r}, {line[2]})", text)
    if _PYTHON_LINES.match(text):  # as PySpark saves them
        text = "[" + re.sub(r"(?m)\)\s*$", "),", text) + "]"
    if not _PYTHON_START.match(text):
        return text
    if len(text) > _LONGEST_PYTHON:
        raise LimitError(f"{name} is a Python list or dict of more than 5 MB. Save it as JSON.")
    with reading_as("as a Python list or dict", name, "Save it as JSON."):
        return json.dumps(ast.literal_eval(without_numpy(text).strip()), default=sorted)


def content_of(text: str, name: str, *, as_people: bool) -> _Content:
    with reading_as("JSON", name, "Mend it there, or save it again."):
        values = list(_values(text))
        if isinstance(values[0][1], str):  # mrjob's output: a key, a tab, a value
            pairs = zip(values[::2], values[1::2], strict=True)
            return grid_of_rows(
                [(line, [key, friends]) for (line, key), (_, friends) in pairs], marked=True
            )
        if len(values) == 1:
            whole = values[0][1]
            return document(_with_keys_as_fields(whole) if as_people else whole, name)
        return _items(values, name)


def _with_keys_as_fields(value: Any) -> Any:
    """{"7": {"name": "Ann"}, …} has a record for each person, whose key may be their id."""
    if not isinstance(value, dict) or keyed_tables.rectangle_in(value):
        return value
    if table := keyed_tables.records_in(value, as_people=True):
        return table
    records = [*value.values()]
    are_records = records[1:] and all(isinstance(record, dict) for record in records)
    if not are_records or records[0].keys().isdisjoint(records[1]):
        return value
    return keyed_tables.with_keys(keyed_tables.RECORD_KEY, value, records)


def _values(text: str) -> Iterator[Item]:
    """Each top-level value, with its line."""
    line, end = 1, 0
    start = 0
    while (gap := _GAP.match(text, end)) and gap.end() < len(text):
        line += text.count("\n", start, gap.end())
        start = gap.end()
        value, end = _DECODER.raw_decode(text, start)
        yield line, value


def document(value: Any, name: str) -> _Content:
    if isinstance(value, list) and _are_items(value):
        value = dict(value)
    if isinstance(value, dict) and (grid := keyed_tables.rectangle_in(value)):
        return grid
    if graph := node_link.graph_in(value):
        return graph
    if isinstance(value, list) and (dumped := _dumped_tables(value)):
        return _tables(dumped, name)
    if isinstance(value, list):
        is_one_row = bool(value) and not isinstance(value[0], list | dict)
        return _items(list(enumerate([value] if is_one_row else value, 1)), name)
    if "fof_lesson" in value:
        raise InputError(f"{name} is a lesson. Open it on the page MapReduce, under Settings.")
    if {"columns", "data"} <= set(value):  # pandas's orient="split"
        return keyed_tables.titled_grid(value["columns"], value.get("index") or [], value["data"])
    if {"schema", "data"} == set(value):  # orient="table"
        return document(value["data"], name)
    if records := keyed_tables.records_in(value):
        return _items(list(enumerate(records, 1)), name)
    tables = [inner for inner in value.values() if _is_table(inner)]
    if len(tables) == 1 and not any(_is_peer(inner, tables[0]) for inner in value.values()):
        return document(tables[0], name)  # under a key such as "people", beside a title or so
    if named := _named_tables(value):
        return _tables(named, name)
    require_only_people(value)
    return mapping_grid(list(enumerate(value.items(), 1)))


def _are_items(rows: list[Any]) -> bool:
    """Those of a mapping of objects, as G.adjacency() gives them."""
    are_keyed = all(isinstance(row, list) and [*map(type, row)] == [str, dict] for row in rows)
    return are_keyed and len(dict(rows)) == len(rows) > 0


def _is_counted_pair(row: list[Any]) -> bool:
    return [*map(type, row)] == [list, str] and is_number(row[1])


def _named_tables(value: dict[str, Any]) -> dict[str, Any]:
    """Lists of records with keys of their own are tables, as users and pages are."""
    tables = {
        key: rows
        for key, rows in value.items()
        if isinstance(rows, list) and rows and isinstance(rows[0], dict)
    }
    fields = [{*rows[0]} for rows in tables.values()]
    if not 1 < len(tables) <= _MOST_TABLES:
        return {}
    has_ties = sum("friend" in map(title_words.hint, own) for own in fields) == 1
    if all(_lists_friends(rows[0]) for rows in tables.values()):  # unless the keys are people
        has_ties |= tables.keys().isdisjoint(texts_in([*tables.values()]))
    return tables if has_ties or set.intersection(*fields) not in fields else {}


def _lists_friends(record: Any) -> bool:
    fields = record.items() if isinstance(record, dict) else ()
    return any(isinstance(own, list) and title_words.hint(key) == "friend" for key, own in fields)


def _unbatched(items: list[Item], name: str) -> list[Item]:
    """Rows may come in pages, in snapshots or by person."""
    if not all(isinstance(rows, list) for _, rows in items) or not any(r[2:] for _, r in items):
        return items
    inner = (row for _, rows in items for row in rows)
    if not all(row[1:] if isinstance(row, list) else _lists_friends(row) for row in inner):
        return items
    rows = [*enumerate((row for _, own in items for row in own), 1)]
    if all(isinstance(row, list) and is_number(str(row[1])) for _, row in rows):
        raise InputError(
            f"{name} holds lists of pairs, which could be friendships, or each a friend and a "
            "weight. Save one list of pairs of people."
        )
    return rows


def _dumped_tables(items: list[Any]) -> dict[str, Any]:
    """As phpMyAdmin exports a database."""
    records = (item for item in items[:_MOST_TABLES] if isinstance(item, dict))
    return {r["name"]: r["data"] for r in records if r.get("type") == "table" and r.get("data")}


def _tables(tables: dict[str, Any], name: str) -> dict[str, Grid]:
    return {key: _items(list(enumerate(rows, 1)), name) for key, rows in tables.items()}


def _is_peer(value: Any, table: Any) -> bool:
    """Then the two are people's, and the one is no table that the rest only wraps."""
    shares_keys = isinstance(value, dict) and isinstance(table, dict) and value.keys() & table
    return value is not table and bool(isinstance(value, list) or shares_keys)


def _is_table(value: Any) -> bool:
    """Whether it holds rows, and is not one person's friends."""
    rows = list(value.values()) if isinstance(value, dict) else value
    if not isinstance(rows, list) or not rows or not isinstance(rows[0], list | dict):
        return False
    return (
        isinstance(rows[0], list)
        or len(rows[0]) > 1
        or any(isinstance(v, list) for v in rows[0].values())
        or (isinstance(value, dict) and not value.keys().isdisjoint(_keys_within(rows)))
    )


def _keys_within(values: Iterable[Any]) -> Iterator[str]:
    for value in (value for value in values if isinstance(value, dict)):
        yield from value
        yield from _keys_within(value.values())


def _items(items: list[Item], name: str) -> Grid:
    items = _unbatched(items, name)
    namesakes.tell_apart(items)
    if all(isinstance(item, list) for _, item in items):
        if all(_is_counted_pair(row) for _, row in items):
            items = [(line, [*row[0], *row[1:]]) for line, row in items]
        return grid_of_rows(
            items, marked=any(isinstance(cell, list) for _, row in items for cell in row)
        )
    if not all(isinstance(item, dict) for _, item in items):
        raise InputError(f"{name} mixes kinds of JSON values. Use all pairs, or all objects.")
    keys = {key: n for n, key in enumerate(dict.fromkeys(k for _, item in items for k in item))}
    if all(len(item) == 1 for _, item in items):
        inner = [(line, own) for line, item in items for own in item.values()]
        if len(keys) == 1 < len(items) and all(isinstance(own, dict) for _, own in inner):
            return _items(inner, name)  # each under one key, such as "Item"
        if len(keys) < min(len(items), 3) and all(map(is_title, keys)):
            return grid_of_rows([(line, [*texts_in([*item.values()])]) for line, item in items])
        return mapping_grid([(line, item.popitem()) for line, item in items])
    for key in (key for key in keys if title_words.hint(key) == "friend"):
        for _, item in items:
            require_plain_names(key, item.get(key))
    cells = (
        (line + 1, keys[k], text)
        for line, item in items
        for k, v in item.items()
        for text in texts_in(v)
    )
    return Grid(
        cells_of_triples(chain(((1, column, key) for key, column in keys.items()), cells)), header=1
    )
