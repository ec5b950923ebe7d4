"""A mistake's wrong output, set against the right one."""

from dataclasses import replace
from html import escape

import streamlit as st

from fof_core.phrases import counted
from fof_core.samples import SAMPLES
from fof_core.teaching.mistakes import MISTAKES, compare
from fof_core.ui import datasets, memory, text
from fof_core.ui.views.lesson import Run, change, trace_of
from fof_core.ui.workspace import workspace

_PEOPLE_SHOWN = 50
_ITEMS_SHOWN = 20


def show(run: Run) -> None:
    mistake, space = MISTAKES[run.lesson.mistake or ""], workspace()
    right = trace_of(replace(run.lesson, mistake=None))
    differences = memory.remember(
        space.network, ("compared", run.lesson), lambda: compare(right, run.trace)
    )
    text.notice("error", f"{mistake.title}. {mistake.cause}")
    if differences.is_empty():
        text.say("With this data and these settings, the mistake happens not to show.")

        def load_example() -> None:
            space.load(datasets.from_sample(mistake.sample))
            change(maps=3, reducers=3)

        example = SAMPLES[mistake.sample].title
        st.button(f"Show it on “{example}”", on_click=load_example, type="primary")
        return
    rows = "".join(
        f"<tr><th>{escape(person)}</th>"
        f"<td>{_marked(good, bad)}</td><td>{_marked(bad, good)}</td></tr>"
        for person, good, bad in differences.head(_PEOPLE_SHOWN).iter_rows()
    )
    st.html(
        f'<table class="fof-compared"><tr><th></th><th>Right</th><th>Wrong</th></tr>{rows}</table>'
    )
    some = f" The first {_PEOPLE_SHOWN} are shown." * (differences.height > _PEOPLE_SHOWN)
    text.aside(
        f"It shows for {counted(differences.height, 'person')}.{some} Watch steps through the "
        "broken job."
    )


def _marked(items: list[str], others: list[str]) -> str:
    """Marks what the other side lacks or, if only the order differs, what is out of place."""
    other = set(others)
    is_reordered = sorted(items) == sorted(others)
    spans = []
    for place, item in enumerate(items[:_ITEMS_SHOWN]):
        tag = "mark" if item not in other or (is_reordered and others[place] != item) else "span"
        spans.append(f"<{tag}>{escape(item)}</{tag}>")
    return " ".join(spans) + " …" * (len(items) > _ITEMS_SHOWN) or "nobody"
