"""Joining a tab to its work: from the server's store if it is there, or else from the browser.

`web/storage.js` is the other side. A new connection is asked for the tab's secret and then, if the
store does not know it, for the browser's copy. From then on each run sends the manifest, and the
browser asks for the files that it lacks.
"""

import base64
import uuid
from dataclasses import dataclass, field
from typing import Any, Literal

import streamlit as st

from fof_core.saving import saved_work
from fof_core.saving.saved_work import SavedWork
from fof_core.ui.state import datasets, saving
from fof_core.ui.state.store import HEARTBEAT_SECONDS, key_of, store
from fof_core.ui.state.workspace import workspace
from fof_core.ui.widgets.components import mount

_COOKIE = "fof_kept"


@dataclass
class _Tab:
    secret: str
    asks_for: Literal["secret", "work"] | None
    token: str = field(default_factory=lambda: uuid.uuid4().hex)
    wanted_files: list[str] = field(default_factory=list)
    is_page_stale: bool = False
    has_told_secret: bool = False
    has_forgotten: bool = False


def is_joined() -> bool:
    return _tab().asks_for is None


@st.fragment
def keep() -> None:
    """A fragment, so that talking to the browser reruns no page."""
    tab, space = _tab(), workspace()
    if tab.is_page_stale:
        tab.is_page_stale = False
        st.rerun()
    first = datasets.first_dataset().recipe.upload.sources[0].fingerprint[1]
    data: dict[str, Any] = {
        "run": uuid.uuid4().hex,
        "token": tab.token,
        "asksFor": tab.asks_for,
        "hasForgotten": tab.has_forgotten,
        "cookie": _COOKIE,
        "heartbeat": HEARTBEAT_SECONDS,
        "served": first if datasets.opening.dataset else "",
    }
    if not tab.asks_for:
        work = saving.for_browser(space)
        files = work.files if work else {}
        data |= {
            "secret": tab.secret,
            "key": key_of(tab.secret),
            "title": space.dataset.full_title
            + (f", and a question on {space.waiting.upload.title}" if space.waiting else ""),
            "isOwn": space.holds_own_work,
            "manifest": work and saved_work.to_manifest(work),
            "digests": list(files),
            "files": {
                d: base64.b64encode(files[d]).decode() for d in files if d in tab.wanted_files
            },
        }
        tab.wanted_files = []
    secret = mount("storage", data, key="storage", on_event=_on_event)
    if tab.asks_for == "secret" and secret:  # back after a break, with the page still standing
        _join(tab, str(secret))


def _tab() -> _Tab:
    tab: _Tab | None = st.session_state.get("tab")
    if tab and store.get(tab.secret):
        return tab
    # The cookie only says that there may be something to ask for.
    is_known = tab is not None or st.context.cookies.get(_COOKIE) == "1"
    space = st.session_state.setdefault("workspace", saving.new_workspace())
    new = _Tab(store.add(space), "secret" if is_known else None, is_page_stale=tab is not None)
    st.session_state["tab"] = new
    return new


def _on_event(event: dict[str, Any]) -> None:
    tab = _tab()
    if "forget" in event:
        store.forget([key_of(tab.secret), *map(str, event["forget"])])
        st.session_state.clear()
        _tab().has_forgotten = True
    elif event.get("token") != tab.token:
        return
    elif "need" in event:
        tab.wanted_files = list(event["need"])
    elif "secret" in event and not tab.has_told_secret:
        tab.asks_for, tab.has_told_secret = "work", True
        tab.is_page_stale = _join(tab, str(event["secret"]))
        workspace().draft = str(event.get("draft") or "")
    elif "work" in event and tab.asks_for == "work":
        _restore(event)
        tab.asks_for, tab.is_page_stale = None, True
    elif "open" in event:
        _open(event["open"])
        tab.is_page_stale = True


def _join(tab: _Tab, secret: str) -> bool:
    if secret == tab.secret or not (space := store.get(secret)):
        return False
    store.forget([key_of(tab.secret)])
    space.opened_lesson = None  # or the player would go back to the lesson's step
    st.session_state["workspace"] = space
    tab.secret, tab.asks_for, tab.has_told_secret = secret, None, True
    return True


def _restore(event: dict[str, Any]) -> None:
    space = workspace()
    with space.attempting():
        if event["work"]:
            saving.restore(space, _received(event["work"]))
        elif event.get("version1"):
            work, lost = saving.from_version_1(event["version1"], event.get("choices"))
            saving.restore(space, work)
            for sentence in lost:
                space.tell("warning", f"{sentence} Upload it again.")
    if title := event.get("behind"):
        space.tell(
            "warning",
            f"This browser could not keep your latest work on {title}, and the server no longer "
            "has it. This is the last that was kept.",
        )


def _open(sent: dict[str, Any]) -> None:
    """Another tab's work, as a step that can be undone."""
    space = workspace()
    with space.attempting():
        work = _received(sent)
        steps = [step for step in work.steps if step and datasets.is_own(step)]
        present = work.steps[work.present] or datasets.first_dataset().recipe
        if steps and not datasets.is_own(present):  # Undo then leads to that tab's own data
            space.load(datasets.made(steps[-1]))
        space.load(datasets.made(present))
        saving.take_the_rest(space, work)


def _received(sent: dict[str, Any]) -> SavedWork:
    files = sent["files"]
    store.require_room({id(file): len(file) for file in files.values()})
    return saved_work.from_manifest(
        sent["manifest"], lambda digest: base64.b64decode(files[digest]), saving.KEPT
    )
