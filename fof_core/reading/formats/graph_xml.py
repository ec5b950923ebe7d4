"""GraphML and GEXF, in any namespace, with nested graphs and mixed directions."""

import re
from collections.abc import Iterator
from typing import Any
from xml.etree.ElementTree import Element, fromstring

from fof_core.errors import InputError
from fof_core.phrases import counted
from fof_core.reading.graph import Attributes, Graph, Link, graph_of
from fof_core.reading.weights import weight_among

_DIRECTIONS = ("directed", "undirected", "mutual")
_BOX = "yfiles.foldertype"
_DECLARED = ".//attributes[@class='{}']/attribute"


def graphml(text: str) -> Graph:
    root = _root(text)
    if root.find(".//hyperedge") is not None:
        raise InputError("This GraphML graph has hyperedges. Export it with plain edges only.")
    titles = {
        key.get("id"): key.get("attr.name", key.get("id", "")).lower() for key in root.iter("key")
    }

    def details(element: Element) -> dict[str, str]:
        return {
            titles.get(d.get("key"), d.get("key", "")): d.text or ""
            for d in element.findall("data")
        }

    def links(graph: Element) -> Iterator[Link]:
        usual = str(graph.get("edgedefault") == "directed").lower()
        for edge in graph.findall("edge"):
            kind = edge.findtext("data//EdgeLabel", edge.get("label"))
            own = {"weight": edge.get("weight"), "label": kind}
            own = usual_details | {k: v for k, v in own.items() if v} | details(edge)
            yield _link(edge, own, is_mutual=edge.get("directed", usual) != "true")

    usual_facts, usual_details = (
        _defaults(root.iterfind(f"key[@for='{kind}']"), titles) for kind in ("node", "edge")
    )
    linked = {edge.get(end) for edge in root.iter("edge") for end in ("source", "target")}
    labels, facts = {}, {}
    # In yEd, a box around several people is a node too.
    for node in (n for n in root.iter("node") if not n.get(_BOX) or n.get("id") in linked):
        key, own = node.attrib["id"], details(node)
        labels[key] = own.get("label") or own.get("name") or node.findtext("data//NodeLabel") or ""
        facts[key] = usual_facts | own
    all_links = (link for graph in root.iter("graph") for link in links(graph))
    return graph_of(labels, all_links, "a GraphML graph", facts=facts)


def gexf(text: str) -> Graph:
    root = _root(text)
    of_edges, of_nodes = (_gexf_titles(root, kind) for kind in ("edge", "node"))
    usual = next(root.iter("graph")).get("defaultedgetype", "undirected")
    usual_details = _defaults(root.iterfind(_DECLARED.format("edge")), of_edges)
    links, suggested = [], 0
    for edge in root.iter("edge"):
        details = usual_details | _gexf_values(edge, of_edges)
        if details.get("kind") == "suggestion":
            suggested += 1
        else:
            details |= {key: edge.get(key) for key in ("weight", "label", "kind") if edge.get(key)}
            direction = edge.get("type", usual)
            if direction.lower() not in _DIRECTIONS:  # NetworkX puts an attribute of that name here
                details["type"], direction = direction, usual
            links.append(_link(edge, details, is_mutual=direction != "directed"))
    notes = [f"Skipped {counted(suggested, 'link')} marked as suggestions."] * bool(suggested)
    labels = {node.attrib["id"]: node.get("label", "") for node in root.iter("node")}
    usual_facts = _defaults(root.iterfind(_DECLARED.format("node")), of_nodes)
    facts = {n.attrib["id"]: usual_facts | _gexf_values(n, of_nodes) for n in root.iter("node")}
    return graph_of(labels, links, "a GEXF graph", notes, facts)


def _gexf_titles(root: Element, kind: str) -> dict[str | None, str]:
    declared = root.iterfind(_DECLARED.format(kind))
    return {attribute.get("id"): attribute.get("title", "").lower() for attribute in declared}


def _gexf_values(element: Element, titles: dict[str | None, str]) -> dict[Any, str | None]:
    values = element.iterfind("attvalues/attvalue")
    return {titles.get(value.get("for", value.get("id"))): value.get("value") for value in values}


def _defaults(declared: Iterator[Element], titles: dict[str | None, str]) -> dict[Any, Any]:
    """Programs declare 0 or false for what was not measured, so that ends no friendship."""
    found = ((titles[each.get("id")], each.findtext("default")) for each in declared)
    return {title: text for title, text in found if text and weight_among({title: text}) != 0}


def _root(text: str) -> Element:
    # The text is decoded already, so the declaration's encoding no longer holds.
    root = fromstring(re.sub(r"\A\s*<\?xml[^>]*\?>", "", text))
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
    return root


def _link(edge: Element, details: Attributes, *, is_mutual: bool) -> Link:
    return Link(edge.attrib["source"], edge.attrib["target"], details, is_mutual)
