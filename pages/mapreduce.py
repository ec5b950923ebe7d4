import streamlit as st

from fof_core.pipelines import PIPELINES
from fof_core.teaching.mistakes import MISTAKES
from fof_core.ui import controls, text
from fof_core.ui.views import comparison, cost, lesson, stage_tables
from fof_core.ui.workspace import workspace

space = workspace()
mistake = space.lesson.mistake
views = {"Watch": lesson.watch, "Tables": stage_tables.show, "Cost": cost.show}
if mistake:
    views[lesson.COMPARISON] = comparison.show

# No heading: on a projector, the picture needs the height.
with st.container(horizontal=True, vertical_alignment="center"):
    view = controls.view_switch("mapreduce_view", list(views))
    lesson.settings()
    text.aside(space.dataset.title + " (edited)" * space.dataset.is_edited)
    controls.one_way_switch(PIPELINES[space.lesson.pipeline].question)
with st.container():
    run = lesson.run()
    if mistake and view != lesson.COMPARISON:
        text.notice("error", f"Broken on purpose: {MISTAKES[mistake].title.lower()}.")
views[view](run)
