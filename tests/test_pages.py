"""Every view, without a browser, on networks that have next to nothing to show."""

from dataclasses import replace

import pytest
from streamlit.testing.v1 import AppTest

from fof_core.options import PIPELINE_NAMES
from fof_core.teaching.lessons import Lesson
from fof_core.teaching.mistakes import MISTAKES
from fof_core.ui import datasets
from fof_core.ui.workspace import Workspace

VIEWS = {
    "home": [{}],
    "data": [{"data_view": "Edit"}],
    "mapreduce": [{"mapreduce_view": view} for view in ("Watch", "Tables", "Cost")],
    "suggestions": [
        {"suggestions_view": view} for view in ("One person", "Everybody", "Strongest")
    ],
    "common_friends": [{"common_view": view} for view in ("Two people", "All pairs")],
    "network": [{}],
    "accuracy": [{}],
    "practice": [{"question": number} for number in (1, 2, 3)],
}
SCRIPT = """
import streamlit as st
from app import PAGES, page_path, shell
pages = [st.Page(page_path(name), default=name == st.session_state.page) for name in PAGES]
shell.run(st.navigation(pages))
"""


def shown(space, page, state):
    app = AppTest.from_string(SCRIPT, default_timeout=120)
    for key, value in {"workspace": space, "page": page, **state}.items():
        app.session_state[key] = value
    app.run()
    assert not app.exception, (page, state, app.exception[0].stack_trace)
    return " ".join(element.proto.body for element in app.get("html"))


@pytest.mark.parametrize("lists", ["Ann", "Ann Bo", "A B C\nB C", "A: B\nC: D\nE:"])
@pytest.mark.parametrize(
    ("mode", "pipeline"),
    list(zip(["mutual", "reciprocal", "as-written"], PIPELINE_NAMES, strict=True)),
)
def test_every_view_copes_with_a_bare_network(lists, mode, pipeline):
    space = Workspace(
        datasets.from_text("Bare lists", lists).counting(mode), lesson=Lesson(pipeline=pipeline)
    )
    for page, states in VIEWS.items():
        for state in states:
            assert "Bare lists" in shown(space, page, state)
    space.lesson = replace(space.lesson, person=space.chosen)
    assert "Only the records" in shown(space, "mapreduce", {})


@pytest.mark.parametrize("name", MISTAKES)
def test_each_mistake_is_shown_with_its_cause(name):
    mistake = MISTAKES[name]
    space = Workspace(
        datasets.from_sample(mistake.sample), lesson=Lesson(pipeline=mistake.pipeline, mistake=name)
    )
    for state in VIEWS["mapreduce"]:
        assert mistake.title.lower() in shown(space, "mapreduce", state)
    page = shown(space, "mapreduce", {"mapreduce_view": "Right and wrong"})
    assert (mistake.title in page, "<mark>" in page) == (True, True)
