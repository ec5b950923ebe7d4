"""Mounting the scripts in `web/`."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import streamlit as st

_WEB = Path(__file__).with_name("web")


@cache
def web_text(*names: str) -> str:
    """Scripts that are named together share one module scope."""
    return "\n".join((_WEB / name).read_text(encoding="utf-8") for name in names)


def mount(
    name: str,
    data: object,
    *,
    key: str,
    needs: tuple[str, ...] = (),
    on_event: Callable[[Any], None] | None = None,
) -> None:
    """Show `name`.js, styled by `name`.css. `on_event` gets its trigger "event"."""
    style = web_text("common.css", f"{name}.css") if (_WEB / f"{name}.css").exists() else None
    component = st.components.v2.component(
        f"fof_{name}", js=web_text("dom.js", *needs, f"{name}.js"), css=style
    )

    def handle() -> None:
        if on_event and (event := st.session_state[key].get("event")) is not None:
            on_event(event)

    component(data=data, key=key, on_event_change=handle)
