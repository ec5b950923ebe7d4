import streamlit as st

from fof_core.options import PAIRS
from fof_core.ui import shell
from fof_core.ui.views import everybody, pair
from fof_core.ui.widgets import controls

shell.heading("Common friends", "common friends")
with st.container(horizontal=True, vertical_alignment="bottom"):
    view = controls.view_switch("common_view", {"pair": "Two people", "all": "All pairs"})
    if view == "pair":
        a, b = pair.pick()
    else:
        pairs = controls.word_switch("Which pairs", PAIRS, "all", key="pairs")
    controls.filters("common friends")
with st.container():
    controls.filters_in_force("common friends")
if view == "pair":
    pair.show(a, b)
else:
    everybody.show_common_friends(pairs)
