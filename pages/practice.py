from fof_core.ui import controls, shell
from fof_core.ui.views import homework, quiz

VIEWS = {"Predict, then reveal": quiz.show, "Check my output": homework.show}

shell.heading("Practice")
VIEWS[controls.view_switch("practice_view", list(VIEWS))]()
