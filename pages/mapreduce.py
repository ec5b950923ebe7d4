import streamlit as st

from fof_core.pipelines import PIPELINES
from fof_core.ui import controls, text
from fof_core.ui.views import cost, lesson, stage_tables
from fof_core.ui.workspace import workspace

VIEWS = {"Watch": lesson.watch, "Tables": stage_tables.show, "Cost": cost.show}

# No heading: on a projector, the picture needs the height.
with st.container(horizontal=True, vertical_alignment="center"):
    view = controls.view_switch("mapreduce_view", list(VIEWS))
    lesson.settings()
    text.aside(workspace().dataset.title + " (edited)" * workspace().dataset.is_edited)
    controls.one_way_switch(PIPELINES[workspace().lesson.pipeline].question)
with st.container():
    run = lesson.run()
    lesson.show_mistake(run)
VIEWS[view](run)
