"""Nodes and links in JSON, as NetworkX, D3, vis, sigma and Cytoscape write them."""

from collections import Counter
from dataclasses import replace
from functools import lru_cache
from typing import Any

from fof_core.errors import InputError
from fof_core.phrases import listed, quoted
from fof_core.reading import title_words
from fof_core.reading.graph import Graph, Link, graph_of
from fof_core.reading.grid import is_number
from fof_core.reading.weights import WORDS_FOR

_NODES = ("nodes", "vertices", "users", "people", "persons", "students", "members")
_LINKS = ("links", "edges", "relationships", "friendships", "connections", "relations", "friends")
_ID_ENDINGS = ("id", "key", "name")
_LINKS_JUDGED = 1_000


def graph_in(document: Any) -> Graph | None:
    """None unless the document has both nodes and links, or is a mapping of details."""
    are_elements = isinstance(document, list) and all(map(_is_wrapped, document))
    if are_elements and any({"id", "source"} & each["data"].keys() for each in document):
        document = {"elements": document}
    if isinstance(document, list) and document and all(map(_is_pair_with_details, document)):
        return _graph([], document, is_mutual=False)
    if not isinstance(document, dict):
        return None
    graph = _flat(document)
    for wrapper in ("elements", "graph"):
        inner = graph.get(wrapper)
        if isinstance(inner, list) and inner and all(map(_is_wrapped, inner)):
            edges = [each for each in inner if "source" in each["data"]]
            inner = {
                "nodes": [each for each in inner if "source" not in each["data"]],
                "links": edges,
            }
        graph |= _flat(inner) if isinstance(inner, dict) else {}
    nodes, links = (
        next((graph[key] for key in keys if key in graph), None) for keys in (_NODES, _LINKS)
    )
    if nodes is not None and "adjacency" in graph:
        lists = zip(nodes, graph["adjacency"], strict=True)
        links = [[node["id"], f.pop("id"), f] for node, friends in lists for f in friends]
    if nodes is None or links is None:
        return _names_and_pairs(document) or detailed_mapping(document)
    nodes, links = (_records(each) for each in (nodes, links))
    if not all(isinstance(link, list | dict) for link in links) or any(map(_has_friends, nodes)):
        return None
    return _graph(nodes, links, is_mutual=graph.get("directed") is False)


def _names_and_pairs(document: dict[str, Any]) -> Graph | None:
    """Friendships, in any language, beside a list that has all whom they name."""
    parts = {key: own for key, own in document.items() if isinstance(own, list | dict)}
    keys = sorted(parts, key=title_words.means_friendship)
    if [*map(title_words.means_friendship, keys)] != [False, True]:
        return None
    names, pairs = (parts[key] for key in keys)
    known = {name for name in names if isinstance(name, str)} if isinstance(names, list) else set()
    are_pairs = all(isinstance(pair, list) and len(pair) == 2 for pair in pairs)
    is_closed = are_pairs and all(str(end) in known for pair in pairs for end in pair)
    return _graph(list(names), list(pairs), is_mutual=False) if pairs and is_closed else None


def detailed_mapping(mapping: dict[Any, Any]) -> Graph | None:
    """Each person has {"Bo": 2}, {"Bo": {"weight": 2}} or [["Bo", 2]]. Some friend is a key too."""
    if not all(isinstance(own, dict) or _are_weighted(own) for own in mapping.values()):
        return None
    ties = [
        (str(person), str(friend), each)
        for person, friends in mapping.items()
        for friend, tie in (friends.items() if isinstance(friends, dict) else friends)
        for each in _parallel(tie)
    ]
    links = [Link(person, friend, _details([tie]), False) for person, friend, tie in ties]
    people = dict.fromkeys(map(str, mapping), "")
    has_details = any(value is not None for link in links for value in link.attributes.values())
    others = [t for *_, t in ties if not (isinstance(t, dict | bool | None) or is_number(str(t)))]
    are_ties = not others or _name_relations(others, mapping)
    if not (has_details and are_ties and any(friend in people for _, friend, _ in ties)):
        return None
    return replace(graph_of(people, links, "lists with details of each tie"), is_lists=True)


def _are_weighted(friends: Any) -> bool:
    """Each a name and a number. Two numbers could as well be a pair."""
    return isinstance(friends, list) and all(
        isinstance(tie, list) and [is_number(str(each)) for each in tie] == [False, True]
        for tie in friends
    )


def _name_relations(words: list[Any], mapping: dict[Any, Any]) -> bool:
    """In a table, whose columns all have the same rows, words are names."""
    is_table = len({tuple(friends) for friends in mapping.values()}) == 1
    return not is_table and any(str(word).lower() in WORDS_FOR for word in words)


def _parallel(tie: Any) -> list[Any]:
    """A multigraph has the details of each link between two people under a key of its own."""
    inner = list(tie.values()) if isinstance(tie, dict) else []
    return inner if inner and all(isinstance(each, dict) for each in inner) else [tie]


def _graph(nodes: list[Any], links: list[Any], *, is_mutual: bool) -> Graph:
    pluses = (key for link in links if isinstance(link, dict) for key in link if link[key] == "+")
    if sign := next(pluses, None):
        links = [link | {"sign": link.get(sign)} for link in links]
    records = [_flat(node) if isinstance(node, dict) else {"id": node} for node in nodes]
    holding_ids = _keys_that_hold_ids(links, records)
    ends = [_ends(link, holding_ids) for link in links]
    named = {end for a, b, _ in ends for end in (a, b)}
    id_key = _id_key(records, named)
    labels: dict[str, str] = {}
    facts = {}
    for place, (node, fields) in enumerate(zip(nodes, records, strict=True)):
        label = str(fields.get("name") or fields.get("label") or "")
        key = fields.get(id_key)
        # An id is the name, except in Cytoscape, which makes its own.
        node_id = str((label or place) if key is None else key)
        node_id = f"{node_id} ({place})" if node_id in labels and key is None else node_id
        labels[node_id], facts[node_id] = label * _is_wrapped(node), fields
    by_place = {str(place): node for place, node in enumerate(labels)}
    if not named <= labels.keys() and named <= by_place.keys():
        ends = [(by_place[a], by_place[b], own) for a, b, own in ends]
    elif labels and named and named.isdisjoint(labels):
        raise InputError(f"No node has an id that the links name, such as {quoted(min(named))}.")
    return graph_of(labels, (Link(*end, is_mutual) for end in ends), "nodes and links", (), facts)


def _id_key(nodes: list[dict[str, Any]], named: set[str]) -> str:
    """The key that tells the nodes apart, and has all that the links name."""
    keys = [key for node in nodes[:1] for key in node if key.endswith(_ID_ENDINGS)]
    for key in sorted(keys, key=lambda key: key != "id"):
        values = {str(node.get(key)) for node in nodes}
        if len(values) == len(nodes) and named <= values:
            return key
    return "key" if "key" in keys and "id" not in keys else "id"


def _has_friends(node: Any) -> bool:
    fields = node.items() if isinstance(node, dict) else ()
    return any(v and isinstance(v, list) and title_words.hint(k) == "friend" for k, v in fields)


def _keys_that_hold_ids(links: list[Any], nodes: list[dict[str, Any]]) -> tuple[str, ...]:
    """They are the ends, where no key is called so."""
    first = [_flat(link) for link in links[:_LINKS_JUDGED] if isinstance(link, dict)]
    ids = {str(node[key]) for node in nodes for key in node if key.endswith(_ID_ENDINGS)}
    known = Counter(key for link in first for key in link if str(link[key]) in ids)
    hints = {key: title_words.hint(key) for key, count in known.items() if count * 2 > len(first)}
    hints.pop("weight", None)
    if "friend" not in hints.values():  # then an id is the link's own number
        hints.pop("id", None)
    # A small measure looks like an id, and the real ends may be in a list.
    has_measure = any(hints[key] in ("weight", "time", "detail") for key in hints if key != "t")
    if has_measure or any(isinstance(value, list) for link in first for value in link.values()):
        return ()
    return tuple(sorted(hints, key=lambda key: hints[key] == "friend" or key.endswith("to")))


def _ends(
    link: list[Any] | dict[str, Any], holding_ids: tuple[str, ...]
) -> tuple[str, str, dict[str, Any]]:
    if isinstance(link, list):
        return str(link[0]), str(link[1]), _details(link[2:])
    fields = _flat(link)
    a, b = (
        end.get("id", end.get("name")) if isinstance(end, dict) else end
        for end in map(fields.pop, _keys_of_ends(tuple(fields), holding_ids))
    )
    return str(a), str(b), fields


@lru_cache(100)
def _keys_of_ends(fields: tuple[str, ...], holding_ids: tuple[str, ...]) -> list[str]:
    longest_first = sorted(fields, key=len, reverse=True)
    hints = {title_words.hint(key.removesuffix("id")): key for key in longest_first}
    twins = [key for key in fields if title_words.names_people(key) and key != "id"]
    owner = hints.get("origin", hints.get("person"))
    keys = [owner, hints["friend"]] if owner and "friend" in hints else twins
    keys = keys if len(keys) == 2 else [key for key in holding_ids if key in fields]
    if len(keys) != 2:
        raise InputError(
            f"A link has the keys {listed(list(map(quoted, fields)))}. "
            "Call its ends source and target."
        )
    return keys


def _details(rest: list[Any]) -> dict[str, Any]:
    """What follows the two ends: a weight, a word for the relation, or attributes."""
    tie = next(iter(rest), None)
    return tie if isinstance(tie, dict) else {"weight": tie}


def _records(value: Any) -> list[Any]:
    """A list, or an object whose keys are the ids."""
    if not isinstance(value, dict):
        return list(value)
    return [{"id": key, **_fields_of(each)} for key, each in value.items()]


def _fields_of(value: Any) -> dict[str, Any]:
    if isinstance(value, str):
        return {"name": value}
    return value if isinstance(value, dict) else {}


def _is_pair_with_details(link: Any) -> bool:
    return isinstance(link, list) and [type(part) for part in link] == [str, str, dict]


def _is_wrapped(element: Any) -> bool:
    """As in Cytoscape, where all that names a node or a link is within `data`."""
    is_record = isinstance(element, dict) and isinstance(element.get("data"), dict)
    return is_record and not any(map(title_words.names_people, element))


def _flat(record: dict[str, Any]) -> dict[str, Any]:
    """With keys in lower case, and the fields of `data` or `attributes` brought up."""
    inner = record.get("data", record.get("attributes"))
    fields = inner if isinstance(inner, dict) else {}
    fields = {f"inner {key}" if key in record else key: own for key, own in fields.items()} | record
    return {key.lower(): value for key, value in fields.items()}
