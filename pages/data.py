import streamlit as st

from fof_core.ui import controls, shell
from fof_core.ui.views import editor, loading, reading

VIEWS = {
    "Upload": loading.upload,
    "Paste": loading.paste,
    "Samples": loading.samples,
    "Edit": editor.show,
}

shell.heading("Data")
left, right = st.columns(2, gap="large")
with left:
    with st.container(horizontal=True):
        view = controls.view_switch("data_view", list(VIEWS))
        st.space("stretch")
        controls.undo_and_redo()
    VIEWS[view]()
with right:
    reading.show()
